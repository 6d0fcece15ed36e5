"""Brings a question file up to date with its FAQ, and keeps what people edited."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ragcheck.cases.building import Draft, asks_back, with_criteria
from ragcheck.cases.criteria import write_criteria
from ragcheck.cases.file import QuestionFile, case_to_json
from ragcheck.cases.origin import Marks, Origin
from ragcheck.cases.staleness import is_outdated, may_be_true_now
from ragcheck.core.criteria import Condition, Criteria, Keyword
from ragcheck.core.messages import message
from ragcheck.core.model import Case
from ragcheck.files.names import squeeze

REVIEW_KEY = "needs_review"
RETIRED_KEY = "retired"


@dataclass
class Update:
    """The questions after an update, and the ids of those that it touched."""

    cases: list[Case] = field(default_factory=list)
    marks: dict[str, Marks] = field(default_factory=dict)
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)  # the answer changed
    flagged: list[str] = field(default_factory=list)  # and a person had edited its criteria
    retired: list[dict[str, Any]] = field(default_factory=list)


def describe_changes(stored: QuestionFile, origin: Origin | None, drafts: Sequence[Draft]) -> list[str]:
    """How the FAQ differs from the one that the file was made from; empty if it does not."""
    before = _marks_before(stored, origin)
    matched = _match(before, drafts)
    pairs = [(before[name], Marks.of(draft.case)) for name, draft in matched.items()]
    counts = {
        "faq_change.answers": sum(old.expected != new.expected for old, new in pairs),
        "faq_change.questions": sum(old.question != new.question for old, new in pairs),
        # Without a record, these may as well be the user's own additions and deletions.
        "faq_change.added": len(drafts) - len(matched) if origin else 0,
        "faq_change.removed": len(before) - len(matched) if origin else 0,
    }
    return [message(key, n=number) for key, number in counts.items() if number]


def update_questions(stored: QuestionFile, origin: Origin | None, drafts: Sequence[Draft]) -> Update:
    before = _marks_before(stored, origin)
    matched = _match(before, drafts)
    update = Update()
    for case in stored.cases:
        if case.id in matched:
            update.cases.append(_merge(case, before[case.id], matched[case.id], update))
        elif origin and case.id in before:
            update.retired.append(case_to_json(case))
        else:
            update.cases.append(case)  # a person added it
    for name, draft in matched.items():  # those that a person deleted stay deleted
        update.marks.setdefault(name, Marks.of(draft.case))
    taken = {id(draft) for draft in matched.values()}
    used = {case.id for case in update.cases} | update.marks.keys()
    for draft in drafts:
        if id(draft) not in taken:
            case = with_criteria(draft.case, draft.hints)
            while case.id in used:
                case = replace(case, id=f"{case.id}-new")
            used.add(case.id)
            update.cases.append(case)
            update.marks[case.id] = Marks.of(case)
            update.added.append(case.id)
    return update


def _marks_before(stored: QuestionFile, origin: Origin | None) -> dict[str, Marks]:
    if origin:
        present = {case.id for case in stored.cases}
        # A question that a person gave another id is known by its wording.
        renamed = {Marks.of(case).question: case.id for case in stored.cases if case.id not in origin.marks}
        return {
            name if name in present else renamed.pop(marks.question, name): marks
            for name, marks in origin.marks.items()
        }
    # With no record, any criterion may be a person's.
    return {case.id: Marks.of(case)._replace(criteria="?", paraphrases="?") for case in stored.cases}


def _match(before: dict[str, Marks], drafts: Sequence[Draft]) -> dict[str, Draft]:
    """The draft that each earlier question has become. Wording comes before ids, which get renumbered."""
    keys: tuple[Callable[[str, Marks], object], ...] = (
        lambda _, marks: (marks.question, marks.topic),
        lambda _, marks: marks.question,
        lambda _, marks: marks.expected,
        lambda name, _: name,
    )
    matched: dict[str, Draft] = {}
    waiting = {draft.case.id: (draft, Marks.of(draft.case)) for draft in drafts}
    for key in keys:
        old = dict(_unique([(key(n, marks), n) for n, marks in before.items() if n not in matched]))
        for value, name in _unique([(key(n, marks), n) for n, (_, marks) in waiting.items()]):
            if value in old:
                matched[old[value]] = waiting.pop(name)[0]
    return matched


def _unique(pairs: list[tuple[object, str]]) -> Iterator[tuple[object, str]]:
    uses = Counter(value for value, _ in pairs)
    return (pair for pair in pairs if uses[pair[0]] == 1)


def _merge(case: Case, before: Marks, draft: Draft, update: Update) -> Case:
    """Each part follows the FAQ unless a person changed it. A changed answer is always taken."""
    new, mine, theirs = draft.case, Marks.of(case), Marks.of(draft.case)
    if mine.question == before.question:
        case = replace(case, question=new.question)
    if mine.topic == before.topic and new.topic not in ("", case.topic):
        by_topic = case.should_ask == asks_back(case.topic)
        case = replace(case, topic=new.topic, should_ask=new.should_ask if by_topic else case.should_ask)
    if mine.paraphrases == before.paraphrases:
        case = replace(case, paraphrases=new.paraphrases)
    if new.frequency is not None:
        case = replace(case, frequency=new.frequency)
    if theirs.expected == before.expected:
        update.marks[case.id] = theirs._replace(criteria=before.criteria)
        return case
    new = with_criteria(new, draft.hints)
    update.marks[case.id] = Marks.of(new)
    update.changed.append(case.id)
    own_criteria = mine.criteria != before.criteria and bool(case.criteria)
    if not own_criteria and mine.expected == before.expected and not case.forbidden:
        return replace(case, expected=new.expected, references=new.references, criteria=new.criteria)
    update.flagged.append(case.id)
    return _flag(case, new, own_criteria=own_criteria)


def _flag(case: Case, new: Case, *, own_criteria: bool) -> Case:
    """Set aside, unscored, whatever would fail a bot that knows the new answer."""
    own = case.criteria if own_criteria else Criteria()
    keywords = [k for k in own.keywords if is_outdated(k, case.expected, new.expected)]
    conditions = [c for c in own.conditions if is_outdated(c, case.expected, new.expected)]
    forbidden = [claim for claim in case.forbidden if may_be_true_now(claim, case.expected, new.expected)]
    kept = replace(
        own,
        keywords=tuple(k for k in own.keywords if k not in keywords),
        conditions=tuple(c for c in own.conditions if c not in conditions),
    )
    set_aside = write_criteria(Criteria(tuple(keywords), tuple(conditions))) | {
        "forbidden": forbidden,
        "references": [text for text in case.references if text not in new.references],
    }
    review = {
        "previous_expected": case.expected,
        "set_aside": {key: items for key, items in set_aside.items() if items},
    }
    if earlier := case.extra.get(REVIEW_KEY):
        review["earlier"] = earlier
    return replace(
        case,
        expected=new.expected,
        references=new.references,
        criteria=_filled_up(kept, new.criteria, case.expected),
        forbidden=tuple(claim for claim in case.forbidden if claim not in forbidden),
        extra={**case.extra, REVIEW_KEY: review},
    )


def _filled_up(kept: Criteria, generated: Criteria, old_answer: str) -> Criteria:
    """A person's criteria, and the generated ones for what the answer newly says."""
    if not kept:
        return generated
    old = squeeze(old_answer)
    covered = {k.label for k in kept.keywords} | {c.label for c in kept.conditions}

    def is_new(item: Keyword | Condition) -> bool:
        return item.label not in covered and squeeze(item.fact or item.label) not in old

    return Criteria(
        (*kept.keywords, *filter(is_new, generated.keywords)),
        (*kept.conditions, *filter(is_new, generated.conditions)),
    )
