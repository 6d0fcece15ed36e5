"""What config and a channel's own code add to a chat: steps, a contact form, and two methods."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import urljoin

from playwright.async_api import Error, Page

from ragcheck.core.errors import RagcheckError, describe
from ragcheck.core.messages import message
from ragcheck.core.secrets import redacted
from ragcheck.targets.browser.launch import first_line
from ragcheck.targets.browser.options import Options, Step
from ragcheck.targets.browser.tab import POLL, Element, StepFailed, Tab, call

PageCode = Callable[[Page], Awaitable[object]]


@dataclass(frozen=True)
class ChannelCode:
    """The methods of a `Channel` that get the page."""

    open_chat: PageCode | None
    is_handed_off: PageCode


async def run_code(tab: Tab, step: str, code: PageCode, seconds: float) -> object:
    """Call a channel's own code. An error of ragcheck's, such as `StopRun`, keeps its meaning."""
    tab.expects_window = True
    try:
        async with asyncio.timeout(max(seconds, 1)) as limit:
            return await code(tab.page)
    except Exception as error:
        if isinstance(error, RagcheckError) or not tab.alive:
            raise
        if limit.expired():
            raise StepFailed(step, message("widget.slow_code", seconds=seconds)) from error
        said = describe(error).partition("\n")[0]  # Playwright's log follows, and may quote typed text
        said = re.sub(r"\w+://\S+", lambda url: redacted(url[0]), said)
        raise StepFailed(step, message("widget.broken_code", error=said)) from error


async def load(tab: Tab, url: str, seconds: float) -> int:
    """Go to `url`, and return the HTTP status."""
    try:
        response = await tab.page.goto(url, wait_until="domcontentloaded", timeout=max(seconds, 1) * 1000)
    except Error as error:
        if not tab.alive:
            raise
        reason = first_line(error).partition(" at ")[0].rstrip(".")
        problem = message("widget.unreachable", url=redacted(url), reason=reason)
        raise StepFailed(message("chat_step.load"), problem) from error
    return response.status if response else 200


async def perform(tab: Tab, step: Step, seconds: float) -> None:
    tab.step = str(step)
    tab.expects_window = True
    if isinstance(step.wait, float):
        await asyncio.sleep(step.wait)
    elif step.goto:
        await load(tab, urljoin(tab.page.url, step.goto), seconds)
    elif step.press:
        await tab.newest.keyboard.press(step.press)
    else:
        deadline = time.monotonic() + seconds
        while not (element := await tab.find([step.selector])):
            if time.monotonic() > deadline:
                raise StepFailed(tab.step, message("widget.step_unmatched", seconds=seconds))
            await asyncio.sleep(POLL)
        if step.click:
            await (await element.handle()).click(timeout=max(seconds, 1) * 1000)
        elif step.value is not None:
            await _fill(tab, element, step.value)


async def fill_form(tab: Tab, options: Options) -> bool:
    """Fill and submit the contact form, if the chat shows one of its fields."""
    fields = [(await tab.find(key, "findField"), value) for key, value in options.form.items()]
    shown = [(field, value) for field, value in fields if field]
    if not shown:
        return False
    tab.step = message("chat_step.form")
    for field, value in shown:
        await _fill(tab, field, value)
    last = shown[-1][0]
    if options.selectors.form_submit:
        number = await call(last.frame, "find", options.selectors.form_submit)
    else:
        number = await last.call("findSubmit")
    if number is None:
        await last.frame.page.keyboard.press("Enter")
    else:
        await Element(last.frame, number).call("click")
    return True


async def _fill(tab: Tab, field: Element, value: str) -> None:
    kind = await field.call("kind")
    if kind in ("checkbox", "radio"):
        if await (await field.handle()).is_checked() != (value.casefold() != "false"):
            await field.call("click")
    elif kind.startswith("select"):
        await (await field.handle()).select_option(value, timeout=5000)
    elif not await field.type(value):
        raise StepFailed(tab.step, message("widget.field_refuses"))
