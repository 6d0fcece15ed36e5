"""An FAQ's entries as questions to ask."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ragcheck.core.criteria import Criteria
from ragcheck.core.model import Case, Entry
from ragcheck.core.parallel import map_in_parallel
from ragcheck.core.wording import noted
from ragcheck.faq.titles import is_only_image, is_placeholder, needs_topic, question_key, with_topic


@dataclass(frozen=True)
class Draft:
    """A question that has no criteria yet, with the FAQ's own keywords as hints."""

    case: Case
    hints: tuple[str, ...] = ()


def fingerprint(*texts: str) -> str:
    """A short digest that ignores spacing and letter case."""
    joined = "\n".join("".join(text.casefold().split()) for text in texts)
    return hashlib.sha256(joined.encode("utf-8", "replace")).hexdigest()[:10]


def question_id(question: str, topic: str = "") -> str:
    """Depends on no other entry and on no position, so it survives reordering and other edits."""
    return f"q-{fingerprint(topic, question_key(question))}"


def asks_back(topic: str) -> bool:
    """Troubleshooting topics are those where the bot should ask for more information."""
    return topic.upper().startswith("TS_")


def with_criteria(case: Case, hints: Sequence[str] = ()) -> Case:
    """`case`, with generated criteria if it has an expected answer and none of its own."""
    return finished([Draft(case, tuple(hints))])[0]


def finished(drafts: Sequence[Draft]) -> list[Case]:
    """`with_criteria` for many."""
    cases = [draft.case for draft in drafts]
    lacking = [
        i for i, case in enumerate(cases) if case.expected.strip() and not (case.criteria or case.expect)
    ]
    texts = [(cases[i].question, cases[i].expected, drafts[i].hints) for i in lacking]
    for index, criteria in zip(lacking, map_in_parallel(_criteria, texts), strict=True):
        cases[index] = replace(cases[index], criteria=criteria)
    return cases


def _criteria(texts: tuple[str, str, tuple[str, ...]]) -> Criteria:
    from ragcheck.facts.rules.generate import generate_criteria

    return generate_criteria(*texts)


def draft_questions(entries: Sequence[Entry]) -> tuple[list[Draft], list[str]]:
    """One draft for each distinct question that has an answer, and notes on what was changed or left out."""
    answered = [entry for entry in entries if _has_answer(entry)]
    by_question = defaultdict(list)
    for entry in answered:
        by_question[question_key(entry.question)].append(entry)
    groups = [group for same in by_question.values() for group in _split_by_topic(same)]
    position = {id(entry): index for index, entry in enumerate(answered)}
    groups.sort(key=lambda group: position[id(group[0])])
    wordings = Counter(question_key(group[0].question) for group in groups)
    drafts = [_draft(group, shared=wordings[question_key(group[0].question)] > 1) for group in groups]
    uses = Counter(draft.case.id for draft in drafts)
    drafts = [_told_apart(draft) if uses[draft.case.id] > 1 else draft for draft in drafts]

    firsts = [(group[0], draft.case) for group, draft in zip(groups, drafts, strict=True)]
    repeated = [entry.place for entry, case in firsts if case.references]
    unclear = [entry.place for entry, case in firsts if case.question != entry.question]
    return drafts, [
        *noted("generated.unanswered", [entry.place for entry in entries if not _has_answer(entry)]),
        *noted("generated.merged", [entry.place for group in groups for entry in group[1:]]),
        *noted("generated.several_answers", repeated, "generated.repeated_questions"),
        *noted("generated.unclear_title", unclear, "generated.titles"),
    ]


def _has_answer(entry: Entry) -> bool:
    return not (is_placeholder(entry.answer) or is_only_image(entry.answer))


def _split_by_topic(same: list[Entry]) -> list[list[Entry]]:
    """One wording is one question, unless its answer depends on the topic."""
    if len(same) == 1 or len({fingerprint(entry.answer) for entry in same}) == 1:
        return [same]
    topic_of_answer = {fingerprint(entry.answer): entry.topic for entry in same if entry.topic}
    by_topic = defaultdict(list)
    for entry in same:
        by_topic[entry.topic or topic_of_answer.get(fingerprint(entry.answer), "")].append(entry)
    return list(by_topic.values())


def _draft(group: list[Entry], *, shared: bool) -> Draft:
    first = group[0]
    # The least, not the first, so that the order of duplicates does not move the id.
    topic = min((entry.topic for entry in group if entry.topic), default="")
    own_id = min((entry.id for entry in group if entry.id), default="")
    answers = (
        [first.answer] if len(group) == 1 else [*{fingerprint(e.answer): e.answer for e in group}.values()]
    )
    unclear = shared or needs_topic(first.question)
    question = with_topic(first.question, topic) if unclear else first.question
    case = Case(
        id=own_id or question_id(question),
        question=question,
        expected=answers[0],
        topic=topic,
        should_ask=asks_back(topic),
        references=tuple(answers[1:]),
        paraphrases=tuple(dict.fromkeys(text for entry in group for text in entry.paraphrases)),
        frequency=first.frequency,
    )
    return Draft(case, first.keywords)


def _told_apart(draft: Draft) -> Draft:
    case = draft.case
    return replace(draft, case=replace(case, id=f"{case.id}-{fingerprint(case.topic, case.question)}"))
