"""Which column holds what: by setting, else by name, else by content."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import reduce
from statistics import mean

from ragcheck.core.errors import InputError
from ragcheck.core.messages import message
from ragcheck.core.wording import listed
from ragcheck.faq.cleaning import QUESTION_MARKER
from ragcheck.faq.names import PARTIAL, WEAK, meaning, name_a_pair
from ragcheck.faq.options import ReadOptions
from ragcheck.faq.tables.records import ITEM_MARK, Records
from ragcheck.faq.titles import asks
from ragcheck.faq.words import language_code

_NOT_PROSE = re.compile(r"[\W\d_TZ]*|https?://\S+|(?=.*[\d_-])[a-z\d_.-]+|true|false|\{.*\}", re.IGNORECASE)
_SINGLE_ROLES = ("topic", "subtopic", "id", "keywords", "frequency", "language")
Roles = dict[str, list[str]]  # a role has several columns where rows spell its name differently


class NoFaqError(InputError):
    """Nothing here looks like questions and answers."""


@dataclass(frozen=True)
class Columns:
    """The columns that were taken for each role, such as "question" or "topic"."""

    roles: Roles
    named: bool  # the names leave no doubt that these are questions and answers
    guessed: bool

    def __getitem__(self, role: str) -> list[str]:
        return self.roles.get(role, [])

    def describe(self) -> str:
        shown = ("question", "answer", "paraphrases", *_SINGLE_ROLES)
        names = {role: listed([repr(name) for name in self[role]], 3) for role in shown if self[role]}
        parts = [message(f"taken.{role}", names=text) for role, text in names.items()]
        taken = reduce(lambda first, second: message("taken.pair", first=first, second=second), parts)
        return message("taken.guessed", columns=taken) if self.guessed else taken


def asking_share(values: list[str]) -> float:
    titles = [value.split(ITEM_MARK)[0].strip() for value in values]
    asking = sum(
        asks(title) or asks(title.partition("\n")[0]) or bool(QUESTION_MARKER.match(title))
        for title in titles
    )
    return asking / len(titles) if titles else 0


def mostly_ask(texts: list[str]) -> bool:
    """Whether enough of `texts` ask for all to be questions. An FAQ has plain titles too."""
    return asking_share(texts) >= 0.4


def choose_columns(records: Records, options: ReadOptions) -> Columns:
    roles = _by_setting(records, options)
    candidates = defaultdict(list)
    for name in _free(records, roles):
        candidates[meaning(name).role].append(name)
    roles |= {role: candidates[role] for role in ("paraphrases", "draft", "state")}
    if not options.answer:
        roles["answer"] = _by_name(records, "answer", candidates["answer"], options)
    if not options.question:
        # On a board with title, content and answer, the content is the question.
        spare = [name for name in candidates["answer"] if name not in roles["answer"]]
        asking = [n for n in spare if meaning(n).strength <= WEAK and not _asks_little(records, n)]
        roles["question"] = _by_name(records, "question", candidates["question"] + asking, options)
    for role in _SINGLE_ROLES:
        if role not in roles and not (role == "subtopic" and options.topic):
            roles[role] = _with_other_spellings(records, sorted(records.filled(candidates[role]), key=_rank))
    _add_paraphrases(records, roles, candidates["question"], options)
    if not (roles["question"] and roles["answer"]):
        _by_content(records, roles, options)
        return Columns(roles, named=False, guessed=True)
    question = PARTIAL if options.question else max(meaning(name).strength for name in roles["question"])
    answer = PARTIAL if options.answer else max(meaning(name).strength for name in roles["answer"])
    return Columns(roles, named=name_a_pair(question, answer), guessed=False)


def _by_setting(records: Records, options: ReadOptions) -> Roles:
    roles = {}
    for role in ("question", "answer", "topic", "id"):
        if wanted := getattr(options, role):
            is_off = wanted.lower() == "none" and role in ("topic", "id")
            roles[role] = [] if is_off else [records.require(wanted, role)]
    if roles.get("question") and roles["question"] == roles.get("answer"):
        raise InputError(f"adapter.question and adapter.answer both name the column '{roles['answer'][0]}'.")
    return roles


def _free(records: Records, roles: Roles) -> list[str]:
    taken = {name for names in roles.values() for name in names}
    return [name for name in records.names if name not in taken]


def _rank(name: str) -> tuple[int, int, bool, int]:
    found = meaning(name)
    return -found.strength, found.position, bool(found.language), found.number


def _by_name(records: Records, role: str, names: list[str], options: ReadOptions) -> list[str]:
    if options.language:
        names = [name for name in names if meaning(name).language == language_code(options.language)] or names
    filled = records.filled(names)
    strong = [name for name in names if meaning(name).strength >= PARTIAL]
    names = sorted([name for name in strong if name in filled] or strong or filled, key=_rank)
    if not names:
        return []
    if role == "question" and not any(meaning(name).language or meaning(name).number for name in names):
        # Of "question title" and "question text", the one that asks.
        names.sort(key=lambda name: (_rank(name)[:2] if strong else (), _asks_little(records, name)))
    chosen = _with_other_spellings(records, names + [name for name in filled if name not in names])
    first = names[0]
    for rival in names[1:]:
        if rival in chosen or records.values(rival) == records.values(first):
            continue
        if role == "question":  # question1 and question2 are wordings of one question
            told_apart = _asks_little(records, rival) and not _asks_little(records, first)
            tied = _rank(rival) == _rank(first) and (not told_apart or bool(meaning(first).language))
        else:
            tied = _rank(rival)[:3] == _rank(first)[:3]
        if tied:
            language = meaning(first).language
            setting = f"adapter.language={language}" if language else f"adapter.{role}='{first}'"
            raise InputError(
                f"{records.place}: both '{first}' and '{rival}' could hold the {role}s. Set {setting}."
            )
    return chosen


def _asks_little(records: Records, name: str) -> bool:
    return asking_share(records.values(name)) < 0.3


def _with_other_spellings(records: Records, names: list[str]) -> list[str]:
    """The first name, and those that only ever stand in its place, as "q" may for "question"."""
    chosen = names[:1]
    if records.tabular:
        return chosen
    for name in names[1:]:
        if not any(name in row.cells and row.first(chosen) for row in records.rows):
            chosen.append(name)
    return chosen


def _add_paraphrases(records: Records, roles: Roles, others: list[str], options: ReadOptions) -> None:
    main = meaning(roles["question"][0]) if roles["question"] else None
    if main and (main.strength >= PARTIAL or options.question):
        roles["paraphrases"] += [
            name
            for name in others
            if name not in roles["question"]
            and (found := meaning(name)).strength >= PARTIAL
            and found.language == main.language
            and (found.number > main.number or name.lower() == "questions")
        ]
    elif roles["paraphrases"] and (not main or _asks_little(records, roles["question"][0])):
        roles["question"] = roles["paraphrases"][:1]


def _by_content(records: Records, roles: Roles, options: ReadOptions) -> None:
    values = {
        name: records.values(name) for name in _free(records, roles) if meaning(name).strength < PARTIAL
    }
    rows = max(map(len, values.values()), default=0)
    prose = [name for name in values if len(values[name]) > rows / 4 and _is_prose(values[name])]
    length = {name: mean(map(len, values[name])) for name in prose}
    labels = [n for n in prose if len(set(values[n])) <= len(values[n]) * 0.7 and length[n] < 30]
    if not roles["question"]:
        # Counted over all rows: a column of remarks may ask in each of its few cells.
        shares = {name: asking_share(values[name]) * len(values[name]) / rows for name in prose}
        ranked = sorted(prose, key=lambda name: -shares[name])
        texts = [name for name in prose if name not in labels]
        if ranked and not _asks_little(records, ranked[0]):
            if len(ranked) > 1 and shares[ranked[1]] > 0.75 * shares[ranked[0]]:
                raise _undecided(records, "question", ranked[:2])
            roles["question"] = ranked[:1]
        elif roles["answer"] and len(texts) == 1:
            roles["question"] = texts
        elif len(texts) == 2 and length[texts[1]] > 1.3 * length[texts[0]]:
            roles["question"] = texts[:1]
    if roles["question"] and not roles["answer"]:
        rest = sorted((name for name in prose if name not in roles["question"]), key=lambda n: -length[n])
        if len(rest) > 1 and length[rest[1]] > 0.6 * length[rest[0]] and rest[1] not in labels:
            raise _undecided(records, "answer", rest[:2])
        roles["answer"] = rest[:1]
    if not roles["question"] or not roles["answer"]:
        missing = "answers" if roles["question"] else "questions"
        raise NoFaqError(
            f"{records.place}: no column of {missing} was found among {listed(records.names, 12) or 'none'}. "
            "Name the columns, such as adapter.question=B adapter.answer=C"
            + ("; if all stand in one, set adapter.separator." if len(records.names) == 1 else ".")
        )
    if not options.question:
        spare = [name for name in _free(records, roles) if name in prose]
        roles["question"] += _asking_in_gaps(records, roles["question"], spare)
    if not roles["topic"] and not options.topic:
        unnamed = [name for name in _free(records, roles) if name in labels and name.startswith("column ")]
        roles["topic"] = [name for name in unnamed if len(set(values[name])) > 1][:1]


def _asking_in_gaps(records: Records, question: list[str], spare: list[str]) -> list[str]:
    """On a board, some people put the whole question into the subject and leave the text empty."""
    gaps = [row for row in records.rows if not row.first(question)]
    return [name for name in spare if asking_share([row.first([name]) for row in gaps]) > 0.5][:1]


def _is_prose(values: list[str]) -> bool:
    return sum(not _NOT_PROSE.fullmatch(value) for value in values) > len(values) / 2


def _undecided(records: Records, role: str, names: list[str]) -> InputError:
    examples = " and ".join(f"'{name}' ({records.values(name)[0][:30]!r})" for name in names)
    return InputError(
        f"{records.place}: both {examples} could hold the {role}s. Choose with adapter.{role}='{names[0]}'."
    )
