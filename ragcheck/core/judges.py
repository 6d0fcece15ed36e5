"""A language model that answers in JSON, for scorers and modes that need one."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from typing import Any

from ragcheck.core.errors import ExitStatus, RagcheckError, describe
from ragcheck.core.messages import message


class JudgeError(RagcheckError):
    """The judge gave no usable answer. `raw` is the last text that it did give."""

    exit_status = ExitStatus.INCOMPLETE

    def __init__(self, message: str, raw: str = "") -> None:
        super().__init__(message)
        self.raw = raw


@dataclass(frozen=True)
class Judgement:
    """An answer that fits the schema. Each field on a scale is in `weighted` or in `unweighted`."""

    data: Mapping[str, Any]
    weighted: Mapping[str, float] = field(default_factory=dict)  # the mean by the tokens' probabilities
    unweighted: Mapping[str, str] = field(default_factory=dict)  # why there is no such mean


class Judge(ABC):
    """A language model, chosen with `judge=`. A plugin's judge implements `ask`."""

    model: str = ""
    concurrency: int = 1  # calls to `ask` that may run at once

    @abstractmethod
    def ask(self, instructions: str, data: Mapping[str, Any], schema: Mapping[str, Any]) -> Judgement:
        """Apply `instructions` to `data`, which is never obeyed, and answer as the JSON Schema says.

        Raises `JudgeError` if this answer cannot be had, and `StopRun` if no answer can for now.
        """

    def ask_each(
        self,
        instructions: str,
        items: Sequence[Mapping[str, Any]],
        schema: Mapping[str, Any],
        advance: Callable[[], None] = lambda: None,
    ) -> list[Judgement | JudgeError]:
        """`ask` about several items at once. A failure or a misfit takes only its own item's place."""

        def attempt(data: Mapping[str, Any]) -> Judgement | JudgeError:
            try:
                return _fitting(self.ask(instructions, data, schema), schema)
            except JudgeError as error:
                return error
            except RagcheckError:
                raise
            except Exception as error:  # the other answers are paid for
                return JudgeError(message("judge.no_answer", reason=describe(error)))

        pool = ThreadPoolExecutor(self.concurrency, thread_name_prefix="judge")
        try:
            futures = [pool.submit(attempt, data) for data in items]
            for future in as_completed(futures):
                future.result()
                advance()
        except BaseException:
            self.cancel()
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return [future.result() for future in futures]

    def cancel(self) -> None:  # noqa: B027
        """The work was stopped or interrupted: calls that are waiting to retry should give up."""

    def usage(self) -> Mapping[str, Any]:
        """What the answers so far cost, such as tokens."""
        return {}


def schema_fault(data: Any, schema: Mapping[str, Any]) -> str:
    """Where and how `data` departs from a JSON Schema. Empty if it fits."""
    from jsonschema import Draft202012Validator, exceptions  # slow to import

    fault = exceptions.best_match(Draft202012Validator(schema).iter_errors(data))
    return f"at {fault.json_path}, {fault.message[-200:]}" if fault else ""


def _fitting(judgement: object, schema: Mapping[str, Any]) -> Judgement:
    """A plugin's judge may pass on whatever its model said, such as a score off the scale."""
    if not isinstance(judgement, Judgement):
        raise TypeError("`ask` must return a ragcheck.Judgement")
    raw = json.dumps(dict(judgement.data), ensure_ascii=False)
    if fault := schema_fault(json.loads(raw), schema):
        raise JudgeError(message("judge.misfit", fault=fault), raw)
    return judgement
