"""Opens tabs as the site needs them: with its login, headers, locale and proxy."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Browser, Error, Route

from ragcheck.core.errors import InputError
from ragcheck.targets.browser.launch import first_line
from ragcheck.targets.browser.options import Proxy
from ragcheck.targets.browser.tab import Tab, page_script


class Profile:
    """What every chat's private context starts with."""

    def __init__(
        self,
        url: str,
        *,
        storage_state: str | None,
        headers: Mapping[str, Any],
        locale: str | None,
        proxy: Proxy,
        traced: bool,
    ) -> None:
        self._origin = urlsplit(url)._replace(path="/", query="", fragment="").geturl()
        self._traced = traced
        self._headers = {name.lower(): str(value).strip() for name, value in headers.items()}
        self._options: dict[str, Any] = {
            "viewport": {"width": 1280, "height": 800},
            "locale": locale,
            "storage_state": _read_login(storage_state) if storage_state else None,
            "proxy": _proxy_settings(proxy) if proxy.server else None,
            "accept_downloads": False,
        }

    async def new_tab(self, browser: Browser) -> Tab:
        try:
            context = await browser.new_context(**self._options)
        except Error as error:
            if not browser.is_connected():
                raise
            raise InputError(
                f"The browser refuses target.storage_state, locale or proxy: {first_line(error)}"
            ) from None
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


def _proxy_settings(proxy: Proxy) -> dict[str, str]:
    if "@" in (proxy.server or ""):
        raise InputError(
            "target.proxy.server holds a login. Use target.proxy.username and target.proxy.password."
        )
    return {name: value for name, value in vars(proxy).items() if value}
