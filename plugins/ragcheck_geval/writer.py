"""Has the judge write criteria and paraphrases for `mode=generate`."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from ragcheck import Case, Condition, Context, Criteria, Generator, JudgeError, Keyword
from ragcheck_geval.judge import chosen_judge

_OPENING = "You prepare a test of a support chatbot from one FAQ entry. Write in the entry's language."
_CRITERIA_TASK = (
    "`keywords`: the one to five facts that a right reply to `question` cannot lack. Each `term` is a few "
    "words copied exactly from `answer`; its `variants` are other ways to say the very same thing.\n"
    "`conditions`: one for each case that `answer` treats differently, if there are any. `description` "
    "names the case; `check_phrases` are short wordings of what then holds, the first copied from `answer`."
)
_PARAPHRASE_TASK = (
    "`paraphrases`: {count} ways in which real customers might type `question` into a chat: casual, terse or "
    "roundabout. Each must stand alone, have the same answer, and not give that answer away."
)
_TEXTS = {"type": "array", "items": {"type": "string"}}


@dataclass
class QuestionWriter(Generator):
    """Writes `criteria` in place of the offline ones, and adds this many `paraphrases` to each question."""

    context: Context
    criteria: bool = True
    paraphrases: Annotated[int, Field(ge=0, le=20)] = 3

    def refine(self, cases: Sequence[Case]) -> Sequence[Case]:
        chosen = [index for index, case in enumerate(cases) if case.expected and case.expect is None]
        if not chosen or not (self.criteria or self.paraphrases):
            return cases
        judge, terminal = chosen_judge(self.context, "The generator 'geval'"), self.context.terminal
        entries = [{"question": cases[index].question, "answer": cases[index].expected} for index in chosen]
        instructions, schema = self._task()
        with terminal.progress("Writing", len(entries)) as advance:
            answers = judge.ask_each(instructions, entries, schema, advance)
        refined = list(cases)
        for index, answer in zip(chosen, answers, strict=True):
            if isinstance(answer, JudgeError):
                terminal.warn(f"Question '{cases[index].id}' is left as generated offline. {answer}")
            else:
                refined[index] = self._rewritten(cases[index], answer.data, judge.model)
        terminal.say("Judge: " + ", ".join(f"{name} {value}" for name, value in judge.usage().items()))
        return refined

    def _task(self) -> tuple[str, dict[str, Any]]:
        lines: list[str] = [_OPENING]
        fields: dict[str, Any] = {}
        if self.criteria:
            lines.append(_CRITERIA_TASK)
            fields["keywords"] = _list_of("term", "variants")
            fields["conditions"] = _list_of("description", "check_phrases")
        if self.paraphrases:
            lines.append(_PARAPHRASE_TASK.format(count=self.paraphrases))
            fields["paraphrases"] = _TEXTS
        return "\n".join(lines), {"type": "object", "properties": fields, "required": list(fields)}

    def _rewritten(self, case: Case, written: Mapping[str, Any], model: str) -> Case:
        mark: dict[str, Any] = {}
        if self.criteria and (criteria := _grounded_criteria(written, case.expected)):
            case, mark["criteria"] = replace(case, criteria=criteria), True
        offered = written["paraphrases"] if self.paraphrases else ()
        if added := _distinct(offered, case.question, *case.paraphrases)[: self.paraphrases]:
            case, mark["paraphrases"] = replace(case, paraphrases=(*case.paraphrases, *added)), list(added)
        return (
            replace(case, extra={**case.extra, "model_written": {"model": model, **mark}}) if mark else case
        )


def _list_of(text: str, texts: str) -> dict[str, Any]:
    fields = {text: {"type": "string"}, texts: _TEXTS}
    return {"type": "array", "items": {"type": "object", "properties": fields, "required": [text, texts]}}


def _grounded_criteria(written: Mapping[str, Any], answer: str) -> Criteria:
    """Only what the FAQ's answer itself meets: an invented criterion would fail right replies."""
    variants = {item["term"].strip(): item["variants"] for item in written["keywords"]}
    keywords = tuple(
        Keyword(term, _faithful(_distinct(variants[term], term), term))
        for term in _distinct(variants)
        if _folded(term) in _folded(answer)
    )
    conditions = []
    for item in written["conditions"]:
        phrases = _distinct(item["check_phrases"])
        quoted = [phrase for phrase in phrases if _folded(phrase) in _folded(answer)]
        if quoted and item["description"].strip():
            conditions.append(Condition(item["description"].strip(), _faithful(phrases, " ".join(quoted))))
    return Criteria(keywords, tuple(conditions))


def _faithful(wordings: Iterable[str], original: str) -> tuple[str, ...]:
    """Without the wordings that bring in another number, which would let a wrong reply pass."""
    return tuple(wording for wording in wordings if _numbers(wording) <= _numbers(original))


def _numbers(text: str) -> set[str]:
    return set(re.findall(r"\d+", text.replace(",", "")))


def _distinct(texts: Iterable[str], *known: str) -> tuple[str, ...]:
    first = dict.fromkeys(map(_folded, ("", *known)), "")
    for text in texts:
        first.setdefault(_folded(text), text.strip())
    return tuple(text for text in first.values() if text)


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).strip("?!. ")
