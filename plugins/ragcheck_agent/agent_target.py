"""The `agent` target: the RAG agent, in this process."""

import asyncio
import threading
import time
from concurrent.futures import Future

from ragcheck import Cause, Chat, Context, InputError, Reply, Target
from ragcheck_agent.agent import CHAT_MODEL, MIN_SCORE, Answerer, Embedder, RAGAgent
from ragcheck_agent.knowledge import documents_for


class AgentTarget(Target):
    built_from_faq = True

    def __init__(
        self,
        context: Context,
        documents: str | None = None,
        k: int = 4,
        min_score: float = MIN_SCORE,
        embedder: Embedder = "auto",
        embedding_model: str | None = None,
        answerer: Answerer = "auto",
        chat_model: str = CHAT_MODEL,
    ) -> None:
        if k < 1:
            raise InputError(f"target.k must be at least 1, not {k}.")
        self._context = context
        self._documents = documents
        self._k = k
        self._agent = RAGAgent(
            embedder=embedder,
            embedding_model=embedding_model,
            answerer=answerer,
            chat_model=chat_model,
            min_score=min_score,
        )

    async def open(self, chats: int) -> None:
        documents = documents_for(self._context, self._documents)
        if chats:  # with OpenAI, indexing costs money
            self._agent.add_documents(documents)

    async def ask(self, chat: Chat) -> Reply:
        said: list[str] = []
        answers: list[str] = []
        seconds = 0.0
        for message in (chat.question, *chat.turns):
            said.append(message)
            started = time.monotonic()
            try:
                answer = await asyncio.wait_for(self._converse(tuple(said)), chat.timeout)
            except TimeoutError:
                detail = f"The agent did not answer in {chat.timeout:g} s. Raise timeout=."
                return Reply(error=Cause.NO_REPLY, detail=detail, earlier=tuple(answers))
            if not answer:
                return Reply(
                    error=Cause.NO_REPLY, detail="The model's answer is empty.", earlier=tuple(answers)
                )
            seconds = time.monotonic() - started
            answers.append(answer)
        return Reply(
            answers[-1],
            ended_by="returned",
            first_text_seconds=seconds,
            total_seconds=seconds,
            earlier=tuple(answers[:-1]),
        )

    def _converse(self, messages: tuple[str, ...]) -> asyncio.Future[str]:
        """In a daemon thread, so that a model that hangs delays neither the timeout nor Ctrl-C."""
        future: Future[str] = Future()

        def work() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._agent.converse(messages, self._k))
                except Exception as error:
                    future.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return asyncio.wrap_future(future)
