"""What the user's config asks to be done before the question: steps, and a contact form."""

import asyncio
import time
from urllib.parse import urljoin

from playwright.async_api import Error

from ragcheck.core.secrets import redacted
from ragcheck.targets.browser.launch import first_line
from ragcheck.targets.browser.options import Site, Step
from ragcheck.targets.browser.tab import POLL, Element, StepFailed, Tab, call


async def load(tab: Tab, url: str, seconds: float) -> int:
    """Go to `url`, and return the HTTP status."""
    try:
        response = await tab.page.goto(url, wait_until="domcontentloaded", timeout=max(seconds, 1) * 1000)
    except Error as error:
        if not tab.alive:
            raise
        reason = first_line(error).partition(" at ")[0].rstrip(".")
        raise StepFailed(
            "load the page",
            f"{redacted(url)} cannot be reached ({reason}). Check the address, your network and "
            "target.proxy; for a slow site, raise target.wait.startup.",
        ) from error
    return response.status if response else 200


async def perform(tab: Tab, step: Step, seconds: float) -> None:
    tab.step = str(step)
    if isinstance(step.subject, float):
        await asyncio.sleep(step.subject)
    elif step.action == "goto":
        await load(tab, urljoin(tab.page.url, step.subject), seconds)
    elif step.action == "press":
        await tab.page.keyboard.press(step.subject)
    else:
        deadline = time.monotonic() + seconds
        while not (element := await tab.find([step.subject])):
            if time.monotonic() > deadline:
                raise StepFailed(
                    tab.step, f"nothing visible matched within {seconds:g} s. Mend target.steps."
                )
            await asyncio.sleep(POLL)
        if step.action == "click":
            await (await element.handle()).click(timeout=max(seconds, 1) * 1000)
        elif step.action == "fill":
            await _fill(tab, element, step.value)


async def fill_form(tab: Tab, site: Site) -> bool:
    """Fill and submit the contact form, if the chat shows one of its fields."""
    fields = [(await tab.find(key, "findField"), value) for key, value in site.form.items()]
    shown = [(field, value) for field, value in fields if field]
    if not shown:
        return False
    tab.step = "fill the form"
    for field, value in shown:
        await _fill(tab, field, value)
    last = shown[-1][0]
    if site.selectors.form_submit:
        number = await call(last.frame, "find", site.selectors.form_submit)
    else:
        number = await last.call("findSubmit")
    if number is None:
        await tab.page.keyboard.press("Enter")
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
        raise StepFailed(tab.step, "the field takes no text. Check its selector, and close what covers it.")
