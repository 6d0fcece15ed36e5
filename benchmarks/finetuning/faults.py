"""Multiplies the written replies: puts faults in, takes them out, and copies entries as real bots do."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from labelled import Row

from finetuning.marked import Mark, Marked
from ragcheck.text.layout import split_sentences
from ragcheck.text.normal import Span, fold, overlap

_FIGURE = re.compile(r"(?<![\w.,:/-])\d{1,4}(?![\d.)/])")
_OPPOSITES = [
    pair.split("/")
    for pair in [
        "가능합니다/불가합니다",
        "있습니다/없습니다",
        "됩니다/되지 않습니다",
        " 이상/ 이하",
        " 이내/ 이후",
        " 전에/ 후에",
        "무료/유료",
        "포함/제외",
        "자동/수동",
        "상단/하단",
        "있어요/없어요",
        " can / cannot ",
        " will / will not ",
        " before / after ",
        " is / is not ",
        "enable/disable",
        " top / bottom ",
        " at least / at most ",
        "можно/нельзя",
        " до / после ",
        " будет / не будет ",
        "бесплатно/платно",
        " можете / не можете ",
    ]
]


def sentence_spans(text: str) -> list[Span]:
    return [(sentence.start, sentence.end) for sentence in split_sentences(text, fold(text))]


def mended(row: Row) -> Marked:
    """A wrong reply with its faults fixed: the nearest right reply that there is."""
    marked = Marked.of(row)
    for fault in sorted(row["faults"], key=lambda fault: fault["span"], reverse=True):
        marked = marked.edited(tuple(fault["span"]), fault["fix"])
    return replace(marked, marks=tuple(marked.tagged("states", "other")))


def swapped(row: Row, count: int, random: Random) -> Marked:
    """A right reply with some of its `swaps`, each in another sentence."""
    marked, sentences = Marked.of(row), sentence_spans(row["answer"])
    by_sentence = {
        next((span for span in sentences if overlap(span, swap["span"])), None): swap
        for swap in random.sample(row["swaps"], len(row["swaps"]))
    }
    last_start = len(row["answer"])
    for swap in sorted(list(by_sentence.values())[:count], key=lambda swap: swap["span"], reverse=True):
        if swap["span"][1] <= last_start:
            tag = "invented" if swap["kind"] == "invention" else "contradicts"
            marked, last_start = marked.edited(tuple(swap["span"]), swap["text"], tag), swap["span"][0]
    return marked


def without_a_need(marked: Marked, random: Random) -> Marked:
    """Without the sentences that state one need. Unchanged if other sentences may state it too."""
    stating = marked.tagged("states")
    if not stating:
        return marked
    need = random.choice(stating).source
    spans = [mark.span for mark in stating if mark.source == need]
    cut = [span for span in sentence_spans(marked.reply) if any(overlap(span, other) for other in spans)]
    shorter = _without(marked, cut)
    was_direct_answer = cut and cut[0][0] < len(marked.reply) / 4 and len(marked.needs or ()) == 1
    if was_direct_answer or len(shorter.reply.strip()) < 20:
        return marked
    return replace(shorter, is_complete=False)


def without_asides(marked: Marked, random: Random) -> Marked:
    """Without most sentences that state no need, so that being short is no sign of anything."""
    kept = marked.tagged("states", "contradicts", "invented")
    asides = [s for s in sentence_spans(marked.reply) if not any(overlap(s, mark.span) for mark in kept)]
    return _without(marked, [span for span in asides if random.random() < 0.8]) if kept else marked


def with_invention(marked: Marked, inventions: Sequence[str], random: Random) -> Marked:
    """With a sentence that was invented for another entry of the same FAQ."""
    sentences = sentence_spans(marked.reply)
    if not inventions or not sentences:
        return marked
    place = random.choice(sentences[len(sentences) // 2 :])[1]
    return marked.edited((place, place), f" {random.choice(inventions)}", "invented")


def invented_sentences(row: Row) -> list[str]:
    sentences = sentence_spans(row["answer"])
    return [
        row["answer"][start:end].strip()
        for start, end in (fault["span"] for fault in row["faults"] if row["kind"] == "invention")
        if any(abs(start - first) <= 2 and abs(end - last) <= 2 for first, last in sentences)
    ]


def copied(row: Row, random: Random) -> Marked:
    """Sentences of the entry, word for word. It may lack a need, and may have one word changed."""
    expected, needs = row["reference"], tuple(map(tuple, row["needs"]))
    sentences = sentence_spans(expected)
    share, left_out = (
        random.choice((0.1, 0.5, 1.0)),
        random.choice(needs) if random.random() < 0.25 else (0, 0),
    )
    reply, marks = "", []
    for span in sentences:
        is_needed = any(overlap(span, need) for need in needs)
        if not overlap(span, left_out) and (is_needed or (len(reply) < 500 and random.random() < share)):
            marks.append(Mark((len(reply), len(reply) + span[1] - span[0]), "states", span))
            reply += expected[slice(*span)] + "\n"
    marked = Marked(row["question"], expected, reply, row["faq"], tuple(marks), needs, True, not left_out[1])
    changes = _changes(reply, random)
    if changes and random.random() < 0.55:
        return marked.edited(*random.choice(changes), "contradicts")
    return marked


def _changes(text: str, random: Random) -> list[tuple[Span, str]]:
    changes = []
    for figure in _FIGURE.finditer(text):
        value = int(figure[0])
        changes.append((figure.span(), str(random.choice((value + 1, value + 2, value * 2 + 3, value + 10)))))
    for pair in _OPPOSITES:
        for word, opposite in (pair, pair[::-1]):
            start = text.find(word)
            is_whole = word[0] == " " or not text[start - 1 : start].isalpha()
            if (
                start >= 0
                and is_whole
                and not text.startswith(opposite, start)
                and not text.startswith(" not", start + 3)
            ):
                changes.append(((start, start + len(word)), opposite))
    return changes


def _without(marked: Marked, spans: Sequence[Span]) -> Marked:
    for span in sorted(spans, reverse=True):
        marked = marked.edited(span, "")
    return marked
