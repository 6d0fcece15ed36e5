"""Words the settings that would lead to a chat that was not found."""

import shlex
from contextlib import suppress

from playwright.async_api import Error

from ragcheck.core.messages import message, sentences
from ragcheck.core.wording import shortened
from ragcheck.targets.browser.survey import Survey
from ragcheck.targets.browser.tab import Element, Tab

_MOST_BOXES = 5
_MOST_LAUNCHERS = 3


async def settings_to_try(tab: Tab, survey: Survey, clicked: set[Element]) -> str:
    """One for each box that was seen. Launchers come first if every box has some other purpose."""
    boxes = [*survey.inputs, *survey.fields][:_MOST_BOXES]
    inputs = await _settings("input", [(box.element, box.label) for box in boxes])
    said = [message("widget.try_inputs", settings=inputs) if inputs else ""]
    if not any(box.score for box in boxes):
        launchers = await _settings("launcher", await _likely_launchers(tab, clicked))
        said.insert(0, message("widget.try_launchers", settings=launchers) if launchers else "")
    return sentences(*said) if any(said) else message("widget.set_selectors")


async def _likely_launchers(tab: Tab, clicked: set[Element]) -> list[tuple[Element, str]]:
    frames = await tab.in_frames("likelyLaunchers", lambda _: None)
    found = [(Element(frame, item["element"]), item) for frame, items in frames for item in items]
    found.sort(key=lambda pair: -pair[1]["score"])
    return [(element, item["label"]) for element, item in found if element not in clicked][:_MOST_LAUNCHERS]


async def _settings(part: str, controls: list[tuple[Element, str]]) -> list[str]:
    settings: list[str] = []
    for element, label in controls:
        with suppress(Error):  # it may have gone since the survey
            setting = shlex.quote(f"target.selectors.{part}={await element.call('sureSelector')}")
            settings.append(message("widget.setting", setting=setting, label=shortened(label, 30)))
    return settings
