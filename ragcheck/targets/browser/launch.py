"""Finds and runs the browser."""

import asyncio
import os
import shutil
from contextlib import suppress
from pathlib import Path

from playwright.async_api import Browser, Error, Playwright, async_playwright

from ragcheck.core.errors import InputError
from ragcheck.core.messages import message, sentences
from ragcheck.targets.browser.options import Launch

_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
# Headless, everything is drawn in software, which needs no process of its own.
_LEAN = ("--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu", "--disable-smooth-scrolling")
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND" + "".join(
    f", EXCLUDE {host}" for host in ("localhost", "*.localhost", "127.0.0.1", "::1")
)


def first_line(error: Exception) -> str:
    """Playwright's message without the name of the call and without its log, which may quote typed text."""
    line = str(error).strip().partition("\n")[0]
    return line.partition(": ")[2] or line or type(error).__name__


def candidates(chosen: str | None, *, headless: bool) -> list[str | None]:
    """The programs to try, in order. None stands for Playwright's own."""
    source = "target.browser.path" if chosen else "RAGCHECK_BROWSER"
    if chosen := chosen or os.environ.get("RAGCHECK_BROWSER"):
        if not (path := shutil.which(str(Path(chosen).expanduser()))):
            problem = message("browser.not_runnable", source=source, path=chosen)
            raise InputError(sentences(problem, message("browser.install")))
        return [path]
    names = (*_SHELLS, *_BROWSERS) if headless else _BROWSERS
    return [None, *filter(None, map(shutil.which, names))]


async def _start_driver() -> Playwright:
    """Node's young heap would grow by tens of megabytes, and only the environment can tell it not to."""
    if "NODE_OPTIONS" in os.environ:
        return await async_playwright().start()
    os.environ["NODE_OPTIONS"] = "--max-semi-space-size=1"
    try:
        return await async_playwright().start()
    finally:
        os.environ.pop("NODE_OPTIONS", None)


class Chromium:
    """One browser for all chats, started again if it dies.

    Playwright's driver closes the browser when its pipe to this process breaks, so a killed run leaves none.
    """

    def __init__(self, options: Launch, *, headless: bool) -> None:
        self._options = options
        self._headless = headless
        self._arguments = [*(_LEAN if headless else ()), *options.args]
        if options.loopback_only:
            self._arguments += [_LOOPBACK_ONLY, "--no-proxy-server"]
        self._driver: asyncio.Task[Playwright] | None = None
        self._browser: Browser | None = None
        self._starting = asyncio.Lock()
        self.description = ""

    async def running(self) -> Browser:
        async with self._starting:
            if self._browser is None or not self._browser.is_connected():
                self._browser = await self._launch()
            return self._browser

    async def close(self) -> None:
        if self._browser:
            with suppress(Error):
                await self._browser.close()
        if self._driver:
            await (await self._driver).stop()
        self._browser = self._driver = None

    async def _launch(self) -> Browser:
        paths = candidates(self._options.path, headless=self._headless)
        self._driver = self._driver or asyncio.create_task(_start_driver())
        playwright = await asyncio.shield(self._driver)  # a driver cancelled halfway could not be stopped
        problem: str = message("browser.not_found")
        for path in paths:
            try:
                browser = await playwright.chromium.launch(
                    executable_path=path, headless=self._headless, args=self._arguments, handle_sigint=False
                )
            except Error as error:
                if "Executable doesn't exist" not in error.message:
                    hint = "" if self._headless else message("browser.no_display")
                    name = path or message("browser.own")
                    problem = sentences(
                        message("browser.no_start", name=name, reason=first_line(error)), hint
                    )
                continue
            self.description = f"Chromium {browser.version}, {path or 'installed by Playwright'}"
            return browser
        raise InputError(sentences(problem, message("browser.install")))
