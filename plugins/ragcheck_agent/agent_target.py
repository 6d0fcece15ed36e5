"""The `agent` target: the RAG agent, in this process."""

import asyncio
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass

from ragcheck import Cause, Chat, Context, InputError, Reply, Target, message
from ragcheck_agent.agent import CHAT_MODEL, MIN_SCORE, NEAREST, Answerer, Embedder, RAGAgent
from ragcheck_agent.documents import Hit, as_sources
from ragcheck_agent.knowledge import documents_for


@dataclass(eq=False)
class AgentTarget(Target):
    """Asks a `RAGAgent`, whose defaults it shares. conf/target/agent.yaml says what each option means."""

    built_from_faq = True

    context: Context
    documents: str | None = None
    k: int = NEAREST
    min_score: float = MIN_SCORE
    embedder: Embedder = "auto"
    embedding_model: str | None = None
    answerer: Answerer = "auto"
    chat_model: str = CHAT_MODEL

    def __post_init__(self) -> None:
        if self.k < 1:
            raise InputError(f"target.k must be at least 1, not {self.k}.")
        self._agent = RAGAgent(
            embedder=self.embedder,
            embedding_model=self.embedding_model,
            answerer=self.answerer,
            chat_model=self.chat_model,
            min_score=self.min_score,
        )

    async def open(self, chats: int) -> None:
        documents = documents_for(self.context, self.documents)
        if chats:  # with OpenAI, indexing costs money
            self._agent.add_documents(documents)

    async def ask(self, chat: Chat) -> Reply:
        said = (chat.question, *chat.turns)
        answers: tuple[str, ...] = ()
        for count in range(1, len(said) + 1):
            started = time.monotonic()
            try:
                answer, hits = await asyncio.wait_for(self._converse(said[:count]), chat.timeout)
            except TimeoutError:
                detail = message("agent.timed_out", seconds=f"{chat.timeout:g}")
                return Reply(error=Cause.NO_REPLY, detail=detail, earlier=answers)
            if not answer:
                return Reply(error=Cause.NO_REPLY, detail=message("agent.empty"), earlier=answers)
            answers += (answer,)
        seconds = time.monotonic() - started
        return Reply(
            answer,
            ended_by="returned",
            first_text_seconds=seconds,
            total_seconds=seconds,
            earlier=answers[:-1],
            sources=as_sources(hits),
        )

    def _converse(self, messages: tuple[str, ...]) -> asyncio.Future[tuple[str, list[Hit]]]:
        """In a daemon thread, so that a model that hangs delays neither the timeout nor Ctrl-C."""
        future: Future[tuple[str, list[Hit]]] = Future()

        def work() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    hits = self._agent.retrieve(messages, self.k)
                    future.set_result((self._agent.answer(messages, hits), hits))
                except Exception as error:
                    future.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return asyncio.wrap_future(future)
