"""Finds menu paths, such as "마이페이지 > 주문내역" and "Settings → «Billing»"."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ragcheck.text.korean import without_particles
from ragcheck.text.normal import Span, fold

# An angle bracket that closes a tag or a title is matched too, so that it is passed over.
_ARROW = re.compile(r"<[^<>\n]{1,200}>|(?P<arrow>(?:[-=]?>{1,2}(?!=)|[→›▸▶➡➔]\ufe0f?))")
_ONLY_IN_PATHS = (">", ">>", "›")  # the other arrows also mean "then" and "so"
_NAME = r"[^\[\]«»“”\"*`|>→\n]{1,40}"
_OPEN, _CLOSE = r"(?:[\[«“‘「\"`]|(?<!\w)'|\*\*)", r"(?:[\]»”’」\"`]|'(?![a-z])|\*\*)"
_QUOTED = rf"{_OPEN}{{1,2}}(?P<quoted>{_NAME}?){_CLOSE}{{1,2}}"
_FIRST = re.compile(rf"(?:{_QUOTED}|\[(?P<enclosed>{_NAME}?)|(?P<word>(?<!\w)\w{{1,30}})) ?$")
_LAST = re.compile(
    rf" ?(?:{_QUOTED}|(?P<enclosed>[^\[\]«»*`|>→\n.,:]{{1,40}}?)(?=\]|(?<! )\*\*)|(?P<word>\w{{1,30}}))"
)
_MIDDLE = re.compile(rf" ?(?:{_QUOTED}|(?P<enclosed>[^\[\]«»*`|\n.,:;!?]{{1,40}}?)) ?")
_PROSE = re.compile(r"(?:에서|[을를은는면고며]|또는|거나| 후| or| then| and| или| и| затем) |(?:\S+ ){5}")
_ASIDE = re.compile(r" (?:by|under|next to|on|in|at) | ?\(")  # "Edit under Emails"
_LETTER = re.compile(r"[^\W\d_]")


class Step(NamedTuple):
    """One step of a menu path."""

    span: Span
    is_name: bool  # surely the name of a menu, and not a word about what to do
    is_whole: bool  # where nothing shows how far the name goes, `span` is only its word next to the arrow


def menu_paths(text: str) -> Iterator[list[Step]]:
    """Each has two steps or more."""
    folded = fold(text)
    arrows = [arrow for arrow in _ARROW.finditer(folded) if arrow["arrow"]]
    chain: list[re.Match[str]] = []
    for arrow in arrows:
        if chain and not _between(chain[-1], arrow):
            yield from _path(chain, text)
            chain = []
        chain.append(arrow)
    if chain:
        yield from _path(chain, text)


def _between(left: re.Match[str], right: re.Match[str]) -> re.Match[str] | None:
    step = _MIDDLE.fullmatch(left.string, left.end(), right.start())
    return step if step and (step["quoted"] or not _PROSE.search(step["enclosed"])) else None


def _path(arrows: list[re.Match[str]], text: str) -> Iterator[list[Step]]:
    folded, start, end = arrows[0].string, arrows[0].start(), arrows[-1].end()
    first = _FIRST.search(folded, max(folded.rfind("\n", max(0, start - 50), start) + 1, start - 50), start)
    last = _LAST.match(folded, end)
    is_path = all(arrow[0] in _ONLY_IN_PATHS for arrow in arrows) or bool(first and first["enclosed"])
    found = [first, *(_between(*pair) for pair in pairwise(arrows)), last]
    steps = [_step(step, is_path) for step in found if step]
    if any(text[step.span[0]].isupper() for step in steps):  # among names, "pick one" is none
        steps = [step._replace(is_name=False) if text[step.span[0]].islower() else step for step in steps]
    if len(steps) > 1 and all(_LETTER.search(folded, *step.span) or step.is_whole for step in steps):
        yield steps


def _step(found: re.Match[str], is_path: bool) -> Step:
    kind = found.lastgroup or 0
    start, end = found.span(kind)
    if kind == "word":
        end = start + len(without_particles(found[kind]))
    elif kind == "enclosed" and (aside := _ASIDE.search(found.string, start + 1, end)):
        end = aside.start()
    is_quoted = kind == "quoted" and not found[0].lstrip().startswith("**")
    return Step((start, end), is_path or is_quoted, kind != "word")
