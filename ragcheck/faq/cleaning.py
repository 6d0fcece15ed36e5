"""Questions and answers as plain NFC text, free of markers and of what exports and crawlers add."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ragcheck.core.errors import InputError
from ragcheck.core.model import Entry, Faq
from ragcheck.core.wording import noted
from ragcheck.faq.markup import without_html
from ragcheck.faq.titles import asks
from ragcheck.files.limits import MAX_ROWS, MAX_TEXT, past_limit

_NUMBER = r"(?:\s?[-.№#]?\s?\d{1,5}(?:[-.]\d{1,3})*)?"


def _marker(names: str, dot: str, more: str = "") -> re.Pattern[str]:
    name = rf"(?:{names}){_NUMBER}"
    bracketed, bold = rf"[\[(【<]{name}[\])】>][.:]?", rf"(?:\*\*|__){name}(?:\*\*|__)[.:：)]?"
    forms = rf"{bracketed}|{bold}|{name}\s?(?:[:：)）．]|{dot}){more}"
    return re.compile(rf"(?:[^\w\s\[(【<*]{{1,5}}\s*)?(?:{forms})\s*")


# "A.I." and "Q1 sales" are no markers.
QUESTION_MARKER = _marker(
    "[QqＱВ]|(?i:question|вопрос)|질문|질의|문|[質问問][問题]?",
    r"\.(?![A-Z]\.)",
    r"|Q\d{1,4}\s+(?=[A-ZА-Я가-힣])|FAQ(?:[-_]\d{1,5}|\d{1,3})(?:\s?[—–:.·)-])?\s",
)
ANSWER_MARKER = _marker("[AＡОO]|(?i:answer|ans|ответ)|답변|답|回?答", r"\.(?![A-Z]\b)", r"|A\d{0,4}\s*\n")
NUMBERING = re.compile(
    r"(\d{1,4})(?:[-.]\d{1,3})*(?:\\?[.)]\s+|[.)](?=[^\W\d])|(?<=\.\d)\s+(?=[A-ZА-Я][a-zа-я]))"
    r"|[①-⑳]\s*"
)
_LEADING_SIGNS = re.compile(r"\A[•⌚-⏿■-◿☀-➿\U0001f300-\U0001faff\u200d\ufe0f]+\s*")
_SECOND_ITEM = re.compile(r"(?:^|\s)[B][.):]\s")
_EMPHASIS = re.compile(r"(\*\*|__)(?=\S)(.+?)\1|^[*_]([^*_]+)[*_]$")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff]")
_LINE_END = re.compile("_x000D_\n?|\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_ESCAPED_LINE_END = re.compile(r"(\b[A-Za-z]:\\[\w\\.]+|`[^`]*`)|(?:\\r)?\\n")
_TRAINING_MARK = re.compile(r"#{2,}|.{0,30}->")
_MISREAD_UTF8 = re.compile("[ÐÑ][^\0-\x7f][ÐÑ]|[ê-í][^\0-\x7f]{2}[ê-í]|â€")


def normal(text: str) -> str:
    """NFC, with plain line ends and spaces, and nothing invisible."""
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text)).replace("\xa0", " ").replace("\u202f", " ")
    return unicodedata.normalize("NFC", text).strip()


def without_marker(text: str, marker: re.Pattern[str]) -> str | None:
    """What follows the marker that `text` opens with, in bold or not; None if there is no marker."""
    if found := marker.match(text):
        return text[found.end() :]
    if text.startswith(("**", "__")) and (found := marker.match(text, 2)):
        rest = text[found.end() :]
        return rest[2:].lstrip() if rest.startswith(text[:2]) else text[:2] + rest
    return None


def clean_question(text: str, place: object = "") -> str:
    text = _EMPHASIS.sub(lambda match: match[2] or match[3], normal(without_html(text, place)))
    text = re.sub(r"\[([^\[\]]+)\]\([^()]*\)", r"\1", text)
    text = _LEADING_SIGNS.sub("", text) or text
    for _ in range(2):  # "1. Q: …" and "Q. 1. …"
        if number := NUMBERING.match(text):
            text = text[number.end() :] or text
        text = without_marker(text, QUESTION_MARKER) or text
    return "\n".join(" ".join(line.split()) for line in text.split("\n") if line.strip())


def clean_answer(text: str, place: object = "") -> str:
    if "\\n" in text and "\n" not in text.strip():
        text = _ESCAPED_LINE_END.sub(lambda match: match[1] or "\n", text)
    text = normal(without_html(text, place))
    rest = without_marker(text, ANSWER_MARKER)
    if rest is not None and not _SECOND_ITEM.search(text):
        text = rest
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in text.split("\n")))


def clean_faq(faq: Faq, path: Path) -> Faq:
    """What every adapter's entries go through, a plugin's too."""
    if len(faq.entries) > MAX_ROWS:
        raise past_limit(path, f"it has more than {MAX_ROWS:,} entries")
    entries, doubled, unasked, repaired = [], [], [], []
    for number, read in enumerate(faq.entries, 1):
        entry = _repaired(read if read.place else replace(read, place=f"entry {number}"), path)
        if (entry.question, entry.answer) != (read.question, read.answer):
            repaired.append(entry.place)
        entry = _cleaned(entry, f"{path}, {entry.place},")
        if (single := _without_repeat(entry.answer)) != entry.answer:
            entry = replace(entry, answer=single)
            doubled.append(entry.place)
        if entry.question:
            entries.append(entry)
        else:
            unasked.append(entry.place)
    _refuse_lost_text(entries, path)
    unmarked = _without_training_marks(entries)
    final = _with_topics_from_titles(unmarked)
    notes = [
        *noted("read.no_question", unasked),
        *noted("cleaned.repaired", repaired),
        *noted("cleaned.doubled", doubled),
        *noted("cleaned.training_mark", _changed(entries, unmarked)),
        *noted("cleaned.topic_in_title", _changed(unmarked, final)),
        *noted("cleaned.damaged", [e.place for e in final if "\ufffd" in e.question + e.answer]),
    ]
    return Faq(tuple(final), (*faq.notes, *notes))


def _changed(before: Sequence[Entry], after: Sequence[Entry]) -> list[str]:
    return [new.place for old, new in zip(before, after, strict=True) if new != old]


def _repaired(entry: Entry, path: Path) -> Entry:
    if max(map(len, (entry.question, entry.answer, *entry.paraphrases))) > MAX_TEXT:
        raise past_limit(f"{path}, {entry.place},", f"it has a text of more than {MAX_TEXT:,} characters")

    def repair(text: str) -> str:
        with suppress(UnicodeError):
            return b"".join(c.encode("latin-1" if c < "\u0100" else "cp1252") for c in text).decode("utf-8")
        return text

    if not _MISREAD_UTF8.search(entry.question + entry.answer[:300]):
        return entry
    return replace(
        entry, question=repair(entry.question), answer=repair(entry.answer), topic=repair(entry.topic)
    )


def _cleaned(entry: Entry, place: str) -> Entry:
    question, answer = clean_question(entry.question, place), clean_answer(entry.answer, place)
    if re.match(r"Q\s", question) and re.match(r"A\s", answer):  # markers with no punctuation come in pairs
        question, answer = question[2:], answer[2:].lstrip()
    paraphrases = (clean_question(text, place) for text in entry.paraphrases)
    return replace(
        entry,
        question=question,
        answer=answer,
        id=normal(entry.id),
        topic=re.sub(r"^\[([^\[\]]+)\]$", r"\1", " ".join(normal(without_html(entry.topic, place)).split())),
        paraphrases=tuple(text for text in dict.fromkeys(paraphrases) if text and text != question),
        keywords=tuple(filter(None, map(normal, entry.keywords))),
    )


def _without_repeat(answer: str) -> str:
    """Crawlers take both the desktop and the mobile copy of an answer. A later one may lack a table."""
    first, _, rest = answer.partition("\n")
    start = rest.find(first)
    if len(first) < 10 or start < 0 or (start and rest[start - 1] != "\n"):
        return answer
    kept = answer[: len(first) + 1 + start]
    squeezed, position = "".join(kept.split()), 0
    for line in rest[start:].split("\n"):
        position = squeezed.find("".join(line.split()), 0 if line == first else position)
        if position < 0:
            return answer
    return kept.rstrip()


def _refuse_lost_text(entries: Sequence[Entry], path: Path) -> None:
    lost = [e for e in entries if len(re.findall("[?\ufffd]", e.question)) > max(3, len(e.question) / 2)]
    if len(lost) > len(entries) / 2:
        raise InputError(
            f"{path}, {lost[0].place}: the text is lost ({lost[0].question[:30]!r}), because the file "
            "was saved in an encoding that lacks its letters. Save the original as .xlsx or as CSV UTF-8."
        )


def _without_training_marks(entries: list[Entry]) -> list[Entry]:
    """Fine-tuning files end every prompt, or every completion, with the same line of "->" or "###"."""
    if mark := _shared_mark([entry.question for entry in entries]):
        entries = [replace(e, question=e.question.removesuffix(mark).rstrip()) for e in entries]
    if mark := _shared_mark([entry.answer for entry in entries]):
        entries = [replace(e, answer=e.answer.removesuffix(mark).rstrip()) for e in entries]
    return entries


def _shared_mark(texts: list[str]) -> str:
    mark = texts[0].rpartition("\n")[2] if len(texts) > 1 else ""
    return mark if _TRAINING_MARK.fullmatch(mark) and all(t.endswith(f"\n{mark}") for t in texts) else ""


def _with_topics_from_titles(entries: list[Entry]) -> list[Entry]:
    """A label on a line of its own, or in brackets, is a category if the file does that throughout."""
    labels = [None if entry.topic else _label(entry.question) for entry in entries]
    uses = Counter(label[0] for label in labels if label)
    if uses.total() < max(2, len(entries) / 4) or (max(uses.values()) < 2 and uses.total() < len(entries)):
        return entries
    pairs = zip(entries, labels, strict=True)
    return [replace(entry, topic=label[0], question=label[1]) if label else entry for entry, label in pairs]


def _label(question: str) -> tuple[str, str] | None:
    lines = question.split("\n")
    if len(lines) == 2:
        label, title = sorted(lines, key=lambda line: (asks(line), len(line)))
        if len(label) <= 20 and not asks(label) and not label.endswith((".", ",", ")", "!", ":")):
            return label.strip("[]"), clean_question(title)
    bracketed = re.match(r"\[([^\[\]]{1,20})\]\s*\S", question)
    return (bracketed[1].strip(), question) if bracketed else None
