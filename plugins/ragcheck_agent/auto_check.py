"""Asks an agent one question, and compares its answer with the expected one."""

import unicodedata
from collections.abc import Mapping
from typing import Protocol, TypedDict

from ragcheck import Verdict, embed
from ragcheck_agent.agent import RAGAgent, resolved

# Each embedder has its own scale: shared words give lower cosines than a model does.
THRESHOLDS = {"offline": 0.7, "local": 0.8, "openai": 0.8}


class Answering(Protocol):
    """Anything that answers a question, as `RAGAgent` does."""

    def query(self, query: str, /) -> str: ...


class AutoCheck(TypedDict):
    """What `auto_check_graph` returns."""

    verdict_row: str
    answer: str
    expected: str | None


def auto_check_graph(
    user_query: str, rag_agent: Answering, ground_truth: Mapping[str, str], *, threshold: float | None = None
) -> AutoCheck:
    """UNKNOWN if `ground_truth` lacks the question; PASS if the answer equals or is near the expected one."""
    answer = rag_agent.query(user_query)
    expected = ground_truth.get(user_query)
    if expected is None:
        verdict = Verdict.UNKNOWN
    elif _folded(answer) == _folded(expected) or _is_near(answer, expected, rag_agent, threshold):
        verdict = Verdict.PASS
    else:
        verdict = Verdict.FAIL
    return {"verdict_row": verdict.value, "answer": answer, "expected": expected}


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()


def _is_near(answer: str, expected: str, agent: Answering, threshold: float | None) -> bool:
    if not answer.strip() or not expected.strip():
        return False
    embedder, model = (
        (agent.embedder, agent.embedding_model) if isinstance(agent, RAGAgent) else (resolved("auto"), None)
    )
    first, second = embed([answer, expected], embedder, model)
    return round(float(first @ second), 6) >= (THRESHOLDS[embedder] if threshold is None else threshold)
