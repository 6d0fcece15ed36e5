"""Fills in what config takes from the environment."""

import os
import re
from collections.abc import Mapping
from typing import Any

from ragcheck.core.errors import InputError
from ragcheck.core.nested import map_text

_FROM_ENVIRONMENT = re.compile(r"\$\{oc\.env:\s*(\w+)\s*(?:,\s*['\"]?([^}]*?)['\"]?\s*)?\}")


def with_environment(config: Mapping[str, Any]) -> dict[str, Any]:
    """Fill in each `${oc.env:NAME}`. This happens after the config was set aside for saving."""

    def fill(key: str, text: str) -> str:
        def value(match: re.Match[str]) -> str:
            found = os.environ.get(match[1], match[2])
            if found is None:
                raise InputError(f"'{key}' needs the environment variable {match[1]}. Set it.")
            return found

        return _FROM_ENVIRONMENT.sub(value, text)

    return dict(map_text(config, fill))
