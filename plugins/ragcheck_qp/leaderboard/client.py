"""Publishes a bot's figures to a leaderboard."""

import os
import re
from collections.abc import Callable, Mapping
from typing import Any

import httpx

from ragcheck import InputError, StopRun, hide_secrets, is_loopback

TOKEN_VARIABLE = "RAGCHECK_LEADERBOARD_TOKEN"
ROUTE = "/api/bot/capabilities"


class Publisher:
    """Checks its address and token when made, which is before any judge is paid."""

    def __init__(self, url: str, warn: Callable[[str], None]) -> None:
        if "://" not in url:
            url = ("http://" if is_loopback(f"//{url}") else "https://") + url
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        if address.scheme not in ("http", "https") or not address.host or address.userinfo or address.query:
            raise InputError("publish= must be a leaderboard's address, such as http://127.0.0.1:8765.")
        self._url = url.rstrip("/").removesuffix(ROUTE)
        self._token = os.environ.get(TOKEN_VARIABLE, "").strip()
        if not re.fullmatch(r"[!-~]+", self._token):
            raise InputError(
                f"To publish, set {TOKEN_VARIABLE} to the bot's token. "
                "The leaderboard's keeper issues it with: python -m ragcheck mode=token bot=NAME"
            )
        if address.scheme == "http" and not is_loopback(url):
            warn(f"The token goes to {address.host} unencrypted. Use https:// if you can.")

    def publish(self, summary: Mapping[str, Any]) -> str:
        """Returns a line for the user."""
        try:
            response = httpx.put(
                self._url + ROUTE,
                json=summary,
                headers={"Authorization": f"Bearer {self._token}"},
                timeout=30,
                trust_env=not is_loopback(self._url),
            )
        except httpx.HTTPError as error:
            raise StopRun(
                f"Not published: {self._url} cannot be reached ({error}). qp.json is kept."
            ) from None
        try:
            answer = response.json()
            if response.is_success:
                return f"Published as {answer['name']}: {self._url}/"
            reason = hide_secrets(str(answer["detail"]), [self._token])[:300]
        except (ValueError, LookupError, TypeError):
            reason = "That is not a leaderboard's answer; check publish=."
        refusal = InputError if response.status_code < 500 else StopRun
        raise refusal(
            f"Not published: {self._url} answered {response.status_code}. {reason} qp.json is kept."
        )
