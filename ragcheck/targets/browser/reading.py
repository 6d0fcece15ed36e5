"""Turns what a page shows after a question into a reply with its parts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from ragcheck.core.model import Reply
from ragcheck.facts.rules.reply_kind import Act
from ragcheck.targets.browser.shown import Line, lines_of
from ragcheck.targets.browser.staff import with_staff
from ragcheck.targets.browser.words import (
    acts_in,
    answers_anyway,
    is_slight,
    only_acknowledges,
    points_onward,
    shares_a_word,
    thinks_aloud,
)
from ragcheck.text.parts import reply_parts

ONLY_REASONING, ONLY_SOURCES = "only reasoning", "only sources"
_HIGHLIGHTS = "=*_"


@dataclass(frozen=True)
class Reading:
    """A reply as it stands, and what its shape says about its end."""

    reply: Reply = field(default_factory=Reply)
    lack: str = ""  # what it has in place of an answer that is still to come
    doubt: str = ""  # why more may come
    last_alert: str = ""  # how the page marks its last line

    @property
    def has_answer(self) -> bool:
        return self.reply.bot_text not in ("", self.reply.alert)


class Reader:
    """Reads one reply again and again, and remembers what a page shows only for a while."""

    def __init__(self, is_greeting: Callable[[Sequence[str]], bool], *, finds_staff: bool) -> None:
        self._is_greeting = is_greeting
        self._finds_staff = finds_staff
        self._reasoning = ""
        self._unpressed: dict[str, str] = {}
        self._was_echoed = False
        self._seen: list[Line] = []
        self._toasts: list[Line] = []
        self._told_at_toast = ""
        self._last: tuple[object, Reading] = None, Reading()

    def read(self, view: Mapping[str, Any], *, only_alerts: bool = False) -> Reading:
        """With `only_alerts`, the bot's messages are known to be elsewhere."""
        self._was_echoed |= view["echoed"]
        key = only_alerts, [view[name] for name in ("bubbles", "reasoning", "sources", "thinks", "toasts")]
        if key != self._last[0]:
            self._last = key, self._read(view, only_alerts=only_alerts)
        return self._last[1]

    def _read(self, view: Mapping[str, Any], *, only_alerts: bool) -> Reading:
        lines = self._as_before_pressing(lines_of(view), is_pressed=view["pressed"])
        lines = self._seen = lines if view["echoed"] else [*self._scrolled_away(lines), *lines]
        if self._finds_staff:
            lines = list(with_staff(lines, view["usual"]["text"], marks_bot=view["usual"]["marksBot"]))
        handed_off = any(line.kind in ("staff", "joined") for line in lines)
        lines = [line for line in lines if line.kind not in ("note", "joined")]
        if len({line.bubble for line in lines}) > 1 and all(line.alert == "alert" for line in lines):
            lines = [replace(line, alert="") for line in lines]  # the widget gives every message that role
        if only_alerts:
            lines = [line for line in lines if line.alert or not line.is_told]
        lines, said_aloud = _settle_opening(self._without_greeting(lines))
        lines, more_reasoning, more_sources = _settle_boxes(_with_insets(lines))
        lines += self._toasts_beside(_joined(line for line in lines if line.is_told), view["toasts"])

        # A block that closes may take its text out of the page.
        self._reasoning = (view["reasoning"] or self._reasoning) if view["thinks"] else ""
        text, told = _joined(lines), [line for line in lines if line.is_told]
        reply = Reply(
            text,
            handed_off=handed_off,
            reasoning="\n".join(filter(None, (self._reasoning, said_aloud, *more_reasoning))),
            sources=(*view["sources"], *more_sources),
            staff=_joined(line for line in lines if line.kind == "staff"),
            alert=_joined(line for line in told if line.alert),
            told=None if len(told) == len(lines) else _joined(told),
        )
        return Reading(
            reply, _lack(reply, thinks=view["thinks"]), _doubt(lines), told[-1].alert if told else ""
        )

    def _as_before_pressing(self, lines: list[Line], *, is_pressed: bool) -> list[Line]:
        """Opening the sources may put marks around the lines that they back."""
        if not is_pressed:
            self._unpressed = {line.text.strip(_HIGHLIGHTS): line.text for line in lines}
            return lines
        return [replace(it, text=self._unpressed.get(it.text.strip(_HIGHLIGHTS), it.text)) for it in lines]

    def _scrolled_away(self, lines: Sequence[Line]) -> list[Line]:
        """A list that draws only its newest messages drops the question first, and then the reply's start."""
        texts = [line.text for line in self._seen]
        if not self._was_echoed or not lines or lines[0].text not in texts:
            return []
        gone = self._seen[: texts.index(lines[0].text)]
        return [replace(line, bubble=line.bubble - gone[-1].bubble - 1) for line in gone]

    def _without_greeting(self, lines: Sequence[Line]) -> list[Line]:
        bubbles = [list(bubble) for _, bubble in groupby(lines, lambda line: line.bubble)]
        return [
            line
            for bubble in bubbles
            if any(not it.is_told for it in bubble) or not self._is_greeting([it.text for it in bubble])
            for line in bubble
        ]

    def _toasts_beside(self, told: str, toasts: Sequence[Mapping[str, Any]]) -> list[Line]:
        """A toast counts after it has faded too, unless the reply has gone on since."""
        is_cut = not told.rstrip(")\"'”’* ").endswith((*".!?。]", "요", "다"))
        own = [
            Line(toast["text"], alert=toast["level"])
            for toast in toasts
            if not told
            or (toast["level"] != "warning" and is_cut)
            or (toast["level"] == "error" and toast["inChat"])
            if " ".join(toast["text"].split()) not in " ".join(told.split())
            if not told or told not in toast["text"]  # a copy for screen readers
        ]
        if own or told != self._told_at_toast:
            self._toasts, self._told_at_toast = own, told
        return self._toasts


def _joined(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


def _settle_opening(lines: list[Line]) -> tuple[list[Line], str]:
    """The lines again, and the first message if the bot only talks to itself in it and then answers."""
    first = [line for line in lines if line.kind == "said" and line.bubble == lines[0].bubble]
    if not first or not thinks_aloud(first[0].text) or all(it in first for it in lines if it.is_told):
        return lines, ""
    return [replace(line, kind="reasoning") if line in first else line for line in lines], _joined(first)


def _with_insets(lines: list[Line]) -> list[Line]:
    """Where one box of a message only declines, its boxes of other kinds are insets, whatever their names."""
    boxes: defaultdict[tuple[int | None, str], list[Line]] = defaultdict(list)
    for line in lines:
        if line.kind == "said" and line.message is not None and not line.alert:
            boxes[line.message, line.box].append(line)
    if len(boxes) < 2:
        return lines
    acts = {place: acts_in(_joined(box)) for place, box in boxes.items()}
    refusals = {place for place in boxes if Act.DECLINES in acts[place] and Act.STATES not in acts[place]}
    declining = {message for message, _ in refusals}
    insets = [
        line
        for place, box in boxes.items()
        if place[0] in declining and place not in refusals and Act.STATES in acts[place]
        for line in box
    ]
    return [replace(line, kind="inset") if line in insets else line for line in lines]


def _settle_boxes(lines: list[Line]) -> tuple[list[Line], list[str], list[str]]:
    """The lines again, and the reasoning and sources among their cards, accordions and quotations.

    These are the answer, unless the bot says that it has none, or gives a whole one beside them.
    """
    if all(line.kind == "said" for line in lines if line.is_told):
        return lines, [], []
    said = _joined(line for line in lines if line.kind == "said")
    acts = acts_in(said)
    states, declines = Act.STATES in acts, Act.DECLINES in acts and not answers_anyway(said)
    first_said = next((index for index, line in enumerate(lines) if line.kind == "said"), 0)
    is_aside = {
        "card": declines or (states and _answers_beside_cards(lines)),
        "fold": declines,
        "inset": declines and not states and not said.endswith(":"),
    }
    kept: list[Line] = []
    taken: list[Line] = []
    for index, line in enumerate(lines):
        is_above = index < first_said and line.kind != "card"
        if is_aside.get(line.kind) or (line.kind == "fold" and is_above and states):
            taken.append(replace(line, kind="reasoning" if is_above else "sources"))
            kept += taken[-1:] if line.kind != "fold" else []  # the text is only what is drawn
        else:
            kept.append(line)
    sources = groupby((line for line in taken if line.kind == "sources"), lambda line: line.bubble)
    return kept, [line.text for line in taken if line.kind == "reasoning"], [_joined(it) for _, it in sources]


def _answers_beside_cards(lines: Sequence[Line]) -> bool:
    """Whether the bot's own words are a whole answer. Under cards that it led to, most are only a footer."""
    cards = [line for line in lines if line.kind == "card"]
    if not cards:
        return False
    at = lines.index(cards[0])
    lead, below = ([line for line in part if line.kind == "said"] for part in (lines[:at], lines[at:]))
    if points_onward(_joined(lead or below)):
        return False
    if lead:
        in_cards = _joined(cards)
        below = [line for line in below if shares_a_word(line.text, in_cards)]
    count = len({card.bubble for card in cards})
    return not all(is_slight(_joined(it), count) for _, it in groupby(lead + below, lambda line: line.bubble))


def _lack(reply: Reply, *, thinks: bool) -> str:
    parts = reply_parts(reply)
    if parts.answer.strip() or parts.staff:
        return "only an acknowledgement" if only_acknowledges(parts.answer) else ""
    return ONLY_REASONING if thinks or parts.reasoning else ONLY_SOURCES if parts.sources else ""


def _doubt(lines: Sequence[Line]) -> str:
    """What may come before an answer as well as be all of it."""
    told = [line for line in lines if line.is_told]
    if not told:
        return ""
    if lines[-1].kind == "reasoning" or (len(told) == 1 and thinks_aloud(told[0].text)):
        return "reasoning"
    if all(line.kind == "fold" for line in told):
        return "a closed accordion"
    return "a warning" if all(line.alert == "warning" for line in told) else ""
