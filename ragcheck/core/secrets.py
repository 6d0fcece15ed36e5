"""Keeps secrets out of whatever is saved or printed."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote, quote_plus

from ragcheck.core.messages import rewritten
from ragcheck.core.nested import map_text

_SECRET_PARAMETER = re.compile(
    r"(?i)([?&;#][\w.-]*(?:token|key|secret|passw(?:or)?d|pwd|auth|signature|sig|jwt|hash)[\w.-]*=)[^&;#]*"
)


def redacted(url: str) -> str:
    """`url` with *** for its login, and for the values of parameters that are named like secrets."""
    return _SECRET_PARAMETER.sub(r"\1***", re.sub(r"^(\w+://)?[^/?#]*@", r"\1***@", url))


HIDDEN = "***"
_SECRET_KEY = re.compile(
    r"(?i)(authorization|cookie|passw(or)?d|secret|token|api_?key|[_-]key|auth)$"
    r"|\.headers\.[^.]*(auth|secret|token|key|session|signature)"
)
_ADDRESS_KEY = re.compile(r"(^|\.)(url|base_url|path|server|goto)$")
_NAMES_A_VARIABLE = re.compile(r"\$\{|\{\{|\{env")


def without_secrets(node: Any, key: str = "") -> Any:
    """Hide any secret that was written into the config instead of the environment."""
    if isinstance(node, Mapping):
        return {name: without_secrets(value, f"{key}.{name}") for name, value in node.items()}
    if isinstance(node, list | tuple):
        return [without_secrets(item, key) for item in node]
    if node in (None, "") or isinstance(node, bool) or _NAMES_A_VARIABLE.search(str(node)):
        return node
    if _SECRET_KEY.search(key) and ".selectors." not in key:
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
