"""Opens tabs as the site needs them: with its login, headers, locale and proxy."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Browser, Error, Route

from ragcheck.core.errors import InputError
from ragcheck.core.messages import message
from ragcheck.targets.browser.launch import first_line
from ragcheck.targets.browser.options import Options
from ragcheck.targets.browser.tab import Tab, page_script


class Profile:
    """What every chat's private context starts with."""

    def __init__(self, url: str, options: Options) -> None:
        self._origin = urlsplit(url)._replace(path="/", query="", fragment="").geturl()
        self._traced = options.trace not in ("never", False)
        self._headers = {name.lower(): value.strip() for name, value in options.headers.items()}
        proxy = {name: value for name, value in vars(options.proxy).items() if value}
        self._options: dict[str, Any] = {
            "viewport": {"width": 1280, "height": 800},
            "locale": options.locale,
            "user_agent": options.user_agent,
            "storage_state": _read_login(options.storage_state) if options.storage_state else None,
            "proxy": proxy if options.proxy.server else None,
            "accept_downloads": False,
        }

    async def new_tab(self, browser: Browser) -> Tab:
        try:
            context = await browser.new_context(**self._options)
        except Error as error:
            if not browser.is_connected():
                raise
            raise InputError(message("browser.refuses", reason=first_line(error))) from None
        await context.add_init_script(page_script())
        if self._headers:
            # Only the site itself gets them, and not the advertisers and fonts that it loads.
            await context.route(re.compile(f"^{re.escape(self._origin)}", re.IGNORECASE), self._add_headers)
        if self._traced:
            await context.tracing.start(screenshots=True, snapshots=True)
        return Tab(context, await context.new_page())

    async def _add_headers(self, route: Route) -> None:
        await route.fallback(headers={**route.request.headers, **self._headers})


def _read_login(path: str) -> Any:
    how = f"Save a login with: python -m playwright codegen --save-storage={path} URL"
    try:
        state = json.loads(Path(path).expanduser().read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"target.storage_state: {path} cannot be read: {error.strerror}. {how}") from None
    except ValueError:
        state = None
    if not isinstance(state, dict) or not {"cookies", "origins"} & state.keys():
        raise InputError(f"target.storage_state: {path} is not a saved login. {how}")
    return state
