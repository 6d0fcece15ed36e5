"""Keeps secrets out of whatever is saved or printed."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote, quote_plus

from ragcheck.core.messages import rewritten
from ragcheck.core.nested import map_text

HIDDEN = "***"
_SHORTEST_SECRET = 8  # a shorter value may well be an ordinary word

_SECRET_WORD = "key|token|secret|passw(?:or)?d|auth|authorization|cookie|credentials?"
_SECRET_NAME = re.compile(rf"(?i)({_SECRET_WORD})$")
# In a URL or a header, the word may stand anywhere in the name, and be short. Elsewhere that would hide
# the setting `max_tokens` and the variable `PWD`.
_SENT_WORD = f"{_SECRET_WORD}|pwd|sig|jwt|hash"
_SECRET_PARAMETER = re.compile(rf"(?i)([?&;#][\w.-]*(?:{_SENT_WORD})[\w.-]*=)[^&;#]*")
_SECRET_HEADER = re.compile(rf"(?i)\.headers\.[^.]*(?:{_SENT_WORD}|session)")
_ORDINARY_KEY = re.compile(r"(?i)(?<![_-])(?<!api)key$")  # as a setting, `key` or `hotkey` is no secret
_ADDRESS_KEY = re.compile(r"(^|\.)(url|base_url|path|server|goto)$")
_NAMES_A_VARIABLE = re.compile(r"\$\{|\{\{|\{env")


def is_secret_name(name: str) -> bool:
    return bool(_SECRET_NAME.search(name))


def environment_secrets(*, whatever_the_name: bool = False) -> set[str]:
    values = (
        value.strip() for name, value in os.environ.items() if whatever_the_name or is_secret_name(name)
    )
    return {value for value in values if len(value) >= _SHORTEST_SECRET}


def redacted(url: str) -> str:
    """`url` with *** for its login, and for the values of parameters that are named like secrets."""
    return _SECRET_PARAMETER.sub(r"\1***", re.sub(r"^(\w+://)?[^/?#]*@", r"\1***@", url))


def without_secrets(node: Any, key: str = "") -> Any:
    """Hide any secret that was written into the config instead of the environment."""
    if isinstance(node, Mapping):
        return {name: without_secrets(value, f"{key}.{name}") for name, value in node.items()}
    if isinstance(node, list | tuple):
        return [without_secrets(item, key) for item in node]
    if node in (None, "") or isinstance(node, bool) or _NAMES_A_VARIABLE.search(str(node)):
        return node
    is_secret = _SECRET_HEADER.search(key) or (is_secret_name(key) and not _ORDINARY_KEY.search(key))
    if is_secret and ".selectors." not in key:
        return HIDDEN
    is_address = isinstance(node, str) and (_ADDRESS_KEY.search(key) or re.match(r"\w+://", node))
    return redacted(node) if is_address else node


def hidden_keys(config: Mapping[str, Any]) -> list[str]:
    """The keys of a saved config whose secrets were left out."""
    keys = []
    map_text(
        config, lambda key, text: keys.append(key) if re.search(r"(^|=|//)\*{3}($|[&;#@])", text) else None
    )
    return keys


def hide_secrets(text: str, secrets: Iterable[object]) -> str:
    """`text` with *** for each secret, also where a server quotes it as it stood in a URL or in JSON."""
    forms = {
        form
        for secret in map(str, filter(None, secrets))
        for form in (
            secret,
            quote(secret, safe="", errors="replace"),
            quote_plus(secret, errors="replace"),
            json.dumps(secret)[1:-1],
        )
    }

    def hide(part: str) -> str:
        for form in sorted(forms, key=len, reverse=True):
            part = part.replace(form, HIDDEN)
        return part

    return rewritten(text, hide)
