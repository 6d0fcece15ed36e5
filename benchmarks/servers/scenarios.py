"""What is asked of each server, and what ragcheck must make of the response."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from benchmarks.servers import model

Result = dict[str, Any]
KEY = "loopback-key-0123456789"


@dataclass(frozen=True)
class Scenario:
    name: str
    chats: tuple[tuple[str, ...], ...]  # each a question and its further turns
    fault: Callable[[list[Result]], str]  # says what is wrong with the results, if anything
    key: str | None = "{right}"  # what to send, where {right} is the endpoint's own key


@dataclass(frozen=True)
class Endpoint:
    """One way to reach a running server, with the scenarios that its responses can show."""

    name: str
    target: str
    url: str
    scenarios: tuple[Scenario, ...]
    settings: tuple[str, ...] = ()
    key: str = KEY


def _answers(
    *texts: str, reasoning: str = "", sources: tuple[str, ...] = ()
) -> Callable[[list[Result]], str]:
    def fault(results: list[Result]) -> str:
        for result, text in zip(results, texts, strict=True):
            parts = result["parts"]
            if result["verdict"] == "ERROR":
                return f"ERROR: {result['reason']}"
            if parts["answer"] != text:
                return f"the answer is {parts['answer']!r}"
            if parts["reasoning"] != reasoning:
                return f"the reasoning is {parts['reasoning']!r}"
            plain = [found for found in parts["sources"] if "{" not in found]  # and not left as JSON
            if not all(any(source in found for found in plain) for source in sources):
                return f"the sources are {parts['sources']!r}"
        return ""

    return fault


def _has_every_line(results: list[Result]) -> str:
    answer = results[0]["parts"]["answer"]
    same = answer.replace("\n\n", "\n") == model.ANSWER.replace("\n\n", "\n")
    return "" if same else f"the answer is {answer!r}"


def _keeps_steps_apart(results: list[Result]) -> str:
    """What the model said before its search may stay, but must not run into the answer."""
    answer = results[0]["parts"]["answer"]
    rest = answer.removeprefix(f"{model.ANNOUNCEMENT} ").removeprefix(f"{model.ANNOUNCEMENT}\n")
    return "" if rest.strip() == model.CITED_ANSWER else f"the answer is {answer!r}"


def _is_error(results: list[Result]) -> str:
    (result,) = results
    return "" if result["verdict"] == "ERROR" else f"graded {result['verdict']}: {result['answer']!r}"


_ORDERS = "ORDER-1111", "ORDER-2222"

PLAIN = Scenario("plain answer", ((model.PLAIN,),), _answers(model.ANSWER))
TWO_MESSAGES = Scenario("two messages", ((model.PLAIN,),), _has_every_line)
# The model lists every order that it was shown. The last chat names none, so it must hear of none.
CONVERSATION = Scenario(
    "conversation",
    (*((f"I have a question about {order}.", model.RECALL) for order in _ORDERS), (model.RECALL,)),
    _answers(*map(model.recalled, _ORDERS), model.recalled()),
)
SOURCES = Scenario("sources", ((model.CITE,),), _answers(model.CITED_ANSWER, sources=model.DOCUMENTS))
SEARCHES = Scenario("words before a tool", ((model.ANNOUNCE,),), _keeps_steps_apart)
THINK_TAGS = Scenario(
    "reasoning in tags", ((model.THINK_ALOUD,),), _answers(model.THOUGHT_ANSWER, reasoning=model.THOUGHT)
)
NO_ANSWER = Scenario("receipt, no answer", ((model.PLAIN,),), _is_error)
REASONING = Scenario("reasoning", ((model.THINK,),), _answers(model.THOUGHT_ANSWER, reasoning=model.THOUGHT))
FAILS_BEFORE = Scenario("model fails before", ((model.REFUSE,),), _is_error)
FAILS_MIDWAY = Scenario("model fails midway", ((model.BREAK,),), _is_error)
DROPS_MIDWAY = Scenario("model drops midway", ((model.DROP,),), _is_error)
TOKEN_LIMIT = Scenario("token limit", ((model.CUT,),), _is_error)
WRONG_KEY = Scenario("wrong key", ((model.PLAIN,),), _is_error, key="wrong-key-0123456789")
MISSING_KEY = Scenario("missing key", ((model.PLAIN,),), _is_error, key=None)

BASICS = PLAIN, CONVERSATION, FAILS_BEFORE
MIDWAY = FAILS_MIDWAY, DROPS_MIDWAY
KEYS = WRONG_KEY, MISSING_KEY
