"""What a page offers on the way to its chat, as `scripts/survey.js` lists it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ragcheck.targets.browser.tab import Element, Tab


@dataclass(frozen=True)
class Control:
    """A text box, or something to click on the way to one."""

    element: Element
    label: str
    score: int
    kind: str = "input"
    given: bool = False  # by a selector in config
    plain: bool = False  # nothing but its place on the page says that it is a chat's


@dataclass(frozen=True)
class Survey:
    """The controls of all visible frames. The best come first."""

    inputs: list[Control]
    openers: list[Control]
    fields: list[Control]  # text boxes that are not surely a chat's
    has_timer: bool  # that may be a loader's
    is_astir: bool  # with any timer, animation or spinner

    @property
    def elements(self) -> set[Element]:
        return {control.element for control in (*self.inputs, *self.openers, *self.fields)}


async def take_survey(tab: Tab, selectors: Mapping[str, list[str]], discover: Sequence[str]) -> Survey:
    frames = await tab.in_frames(
        "survey", lambda words: {"selectors": selectors, "discover": discover, "frameWords": words}
    )

    def controls(part: str) -> list[Control]:
        found: list[tuple[Any, dict[str, Any]]] = [(f, item) for f, result in frames for item in result[part]]
        built = [Control(Element(frame, item.pop("element")), **item) for frame, item in found]
        return sorted(built, key=lambda control: -control.score)

    # A launcher that was clicked twice may have opened two windows with the same chat.
    newest = next((frame.page for frame, result in frames if result["inputs"]), None)
    inputs = [control for control in controls("inputs") if control.element.frame.page is newest]
    timer, astir = (any(result.get(sign) for _, result in frames) for sign in ("timer", "astir"))
    return Survey(inputs, controls("openers"), controls("fields"), timer, astir)
