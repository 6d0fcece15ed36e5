"""Draws training examples: a window for the model, and what it should say of it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from labelled import INCOMPLETE, OWN_DATA, WRONG_FACTS, Row, read_rows
from production_rows import is_for_tuning, read_production, whole_faq
from sets import public_rows

from finetuning import faults
from finetuning.marked import Marked
from ragcheck.facts.model.inputs import Input, input_of
from ragcheck.facts.model.lines import Line, LineCutter
from ragcheck.facts.model.shape import OfToken, OfWindow
from ragcheck.facts.model.windows import Framer, Window
from ragcheck.facts.retrieval import DocumentIndex
from ragcheck.text.normal import Span, overlap
from ragcheck.text.parts import parts_of

# How often each kind of example is drawn. A pair of close-ups teaches a fault at the least cost.
MIX = {
    "close_up": 150,
    "written": 62,
    "needs": 44,
    "copied": 5,
    "short": 22,
    "kdic_ko": 5,
    "course_faq_en": 3,
    "financebench_en": 1.5,
    "nq301": 8,
    "klue_nli": 8,
    "terra_ru": 2,
}
OTHER_LINE = 0.4  # how often a close-up's right line is another one, as when the model suspects it wrongly


@dataclass(frozen=True)
class Example:
    """The targets are 0, 1, or NaN for not known."""

    input: Input
    of_tokens: np.ndarray
    of_window: np.ndarray
    is_complete: bool | None = None
    is_right: bool | None = None


class Examples:
    """An endless, seeded supply. Each kind goes through all its rows before it repeats one."""

    def __init__(self, shared: Path, cutter: LineCutter, seed: int) -> None:
        self._faqs, self._cutter, self._random = shared / "faq", cutter, Random(seed)
        written = [row for row in read_production("train", self._faqs) if not is_for_tuning(row)]
        questions = [row for row in read_production("needs", self._faqs) if not is_for_tuning(row)]
        self._rows = {
            "written": written,
            "close_up": [row for row in written if row["faults"]]
            + [{**row, "swaps": [swap]} for row in written for swap in row["swaps"]],
            "needs": list({(row["group"], row["question"]): row for row in written + questions}.values()),
            "copied": [row for row in written if row["needs"]],
            "short": [row for file in sorted(OWN_DATA.glob("train_*")) for row in read_rows(file)],
        }
        for name in MIX.keys() - self._rows.keys():
            self._rows[name] = public_rows(shared, name, "training")
        self._left: dict[str, list[Row]] = defaultdict(list)
        self._inventions: dict[str, list[str]] = defaultdict(list)
        for row in written:
            self._inventions[row["faq"]] += faults.invented_sentences(row)
        self._framer = cache(self._new_framer)

    def draw(self) -> list[Example]:
        """One example, or a pair that differs in its fault alone; none where a row yields nothing."""
        [kind] = self._random.choices(list(MIX), list(MIX.values()))
        if not self._left[kind]:
            self._left[kind] = self._random.sample(self._rows[kind], len(self._rows[kind]))
        row = self._left[kind].pop()
        if kind == "close_up":
            return self._close_ups(row)
        if kind == "needs":
            return self._needs(row)
        if kind == "written":
            marked = self._varied(row)
        elif kind == "copied":
            marked = faults.copied(row, self._random)
        else:
            marked = _short(row) if kind == "short" else _public(row, self._random)
        windows = self._framer(marked.faq).windows(marked.question, marked.expected, marked.reply)
        return [_example(marked, windows[0])] if len(windows) == 1 else []

    def _new_framer(self, faq: str) -> Framer:
        documents = whole_faq(faq, self._faqs).knowledge.documents if faq else ()
        return Framer(self._cutter, DocumentIndex(documents))

    def _varied(self, row: Row) -> Marked:
        random, marked = self._random, Marked.of(row)
        if row["swaps"] and random.random() < 0.5:
            marked = faults.swapped(row, random.choice((1, 1, 2, 3)), random)
        elif row["faults"] and marked.is_complete and random.random() < 0.15:
            marked = faults.mended(row)
        if marked.is_complete and random.random() < 0.25:
            marked = faults.without_a_need(marked, random)
        elif random.random() < 0.25:
            marked = faults.without_asides(marked, random)
        if random.random() < 0.05:
            marked = faults.with_invention(marked, self._inventions[row["faq"]], random)
        return replace(marked, faq="") if random.random() < 0.12 else marked

    def _needs(self, row: Row) -> list[Example]:
        needs = list(map(tuple, row["needs"]))
        [window, *_] = self._framer("").windows(row["question"], row["reference"], row["question"], needs)
        given = input_of(window.without_reply())
        of_tokens = np.full((len(given.ids), len(OfToken)), np.nan, np.float32)
        for line, place in given.expected.items():
            of_tokens[place, OfToken.NEEDED] = _covered(line, needs)
        return [Example(given, of_tokens, np.full(len(OfWindow), np.nan, np.float32))]

    def _close_ups(self, row: Row) -> list[Example]:
        if row["swaps"]:
            wrong, right = faults.swapped(row, 1, self._random), Marked.of(row)
        else:
            wrong, right = Marked.of(row), faults.mended(row)
        marks = wrong.tagged("contradicts", "invented")
        if not marks:
            return []
        mark = self._random.choice(marks)
        place = (mark.span[0], mark.span[0] + 2)
        wanted = [mark.source] if mark.source else []
        framer = self._framer(row["faq"])
        examples = []
        for marked, is_anywhere in ((wrong, False), (right, self._random.random() < OTHER_LINE)):
            for window in framer.windows(marked.question, marked.expected, marked.reply)[:1]:
                lines = [line for line in window.reply if is_anywhere or line.overlaps(place)]
                for line in self._random.choices(lines, [len(line.ids) for line in lines]) if lines else ():
                    stated = [m.source for m in marked.tagged("states") if line.overlaps(m.span)]
                    close_up = framer.close_up(window, line, stated if is_anywhere else wanted + stated)
                    examples.append(_example(marked, close_up, is_whole=False))
        return examples


def _short(row: Row) -> Marked:
    marked = Marked(row["question"], row["reference"], row["answer"])
    if row["verdict"] == "PASS":
        return replace(marked, is_complete=True, contradicts=False)
    if row["kind"] in WRONG_FACTS:
        return replace(marked, contradicts=True)
    if row["kind"] in INCOMPLETE:
        return replace(marked, is_complete=False, contradicts=None if row["kind"] == "other_entry" else False)
    return replace(marked, is_right=False)


def _public(row: Row, random: Random) -> Marked:
    marked = Marked(row["question"], row["reference"], parts_of(row["answer"]).answer)
    if row["correct"] and len(row.get("references", ())) > 1:  # it may be right by another one
        holding = [text for text in row["references"] if text.lower() in row["answer"].lower()]
        marked = replace(marked, expected=random.choice(holding or row["references"]))
    return replace(marked, is_right=bool(row["correct"]))


def _example(marked: Marked, window: Window, is_whole: bool = True) -> Example:
    given = input_of(window)
    of_tokens = np.full((len(given.ids), len(OfToken)), np.nan, np.float32)
    of_window = np.full(len(OfWindow), np.nan, np.float32)
    if marked.needs is None:
        of_window[OfWindow.CONTRADICTS] = marked.contradicts
        if marked.contradicts is False or marked.is_right:
            for place in given.reply.values():
                of_tokens[place, OfToken.CONTRADICTS] = 0
    else:
        _label_reply(marked, window, given, of_tokens)
        of_window[OfWindow.CONTRADICTS] = (of_tokens[:, OfToken.CONTRADICTS] == 1).any()
        of_window[OfWindow.INVENTS] = (of_tokens[:, OfToken.INVENTED] == 1).any()
        if is_whole:
            _label_expected(marked, given, of_tokens)
    return Example(given, of_tokens, of_window, marked.is_complete if is_whole else None, marked.is_right)


def _label_reply(marked: Marked, window: Window, given: Input, targets: np.ndarray) -> None:
    for line, place in given.reply.items():
        wrong, invented = (_inside(line, marked.tagged(tag)) for tag in ("contradicts", "invented"))
        targets[place, OfToken.CONTRADICTS], targets[place, OfToken.INVENTED] = wrong, invented
        # A true remark whose entry was not found cannot be told from an invention, nor a changed one from it.
        is_found = any(excerpt.found_for is line for excerpt in window.excerpts)
        if any(line.overlaps(mark.span) for mark in marked.tagged("other")) and not is_found:
            targets[place, OfToken.INVENTED] = np.nan if not invented.any() else invented
            targets[place, OfToken.CONTRADICTS] = np.nan if wrong.any() else 0
        elif wrong.any():
            targets[place, OfToken.INVENTED] = np.where(wrong, np.nan, invented)


def _label_expected(marked: Marked, given: Input, targets: np.ndarray) -> None:
    stated = [mark.source for mark in marked.tagged("states")]
    against = [mark.source for mark in marked.tagged("contradicts")]
    for line, place in given.expected.items():
        needed, said = _covered(line, marked.needs), _covered(line, stated)
        targets[place, OfToken.NEEDED] = needed
        # A reply that is complete may state a need in words that nobody marked.
        targets[place, OfToken.MISSING] = needed & ~said & (not marked.is_complete)
        targets[place, OfToken.STATED] = np.where(said | needed | marked.says_no_more, said, np.nan)
        if None not in against:
            targets[place, OfToken.DISPUTED] = _covered(line, against)


def _inside(line: Line, marks: Sequence) -> np.ndarray:
    return _covered(line, [mark.span for mark in marks])


def _covered(line: Line, spans: Sequence[Span]) -> np.ndarray:
    return np.array([any(overlap(token, span) for span in spans) for token in line.spans])
