"""The bot's address."""

import ipaddress
import re
from urllib.parse import urlsplit

from ragcheck.core.errors import InputError
from ragcheck.core.secrets import redacted


def with_scheme(url: str) -> str:
    url = url.strip()
    if not re.match(r"[A-Za-z][A-Za-z0-9+.-]*://", url):
        url = ("http://" if is_loopback(f"//{url}") else "https://") + url
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable or re.search(r"\s", parts.netloc):
        raise InputError(
            f"'{redacted(url)}' is not a web address. Give one like url=https://example.com/help."
        )
    return url


def host(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").rstrip(".")
    except ValueError:
        return ""


def is_loopback(url: str) -> bool:
    name = host(url)
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
