"""`mode=plugins`: what each plugin registers."""

from itertools import groupby

from ragcheck.core.context import Context
from ragcheck.core.registry import KINDS


def plugins(context: Context) -> int:
    registry = context.registry
    registered = [registry.find(kind, name) for kind in KINDS for name in registry.names(kind)]
    context.terminal.table(
        ["Kind", "Plugin", "Names"],
        [
            (kind, plugin, ", ".join(item.name for item in items))
            for (kind, plugin), items in groupby(registered, lambda item: (item.kind, item.plugin))
        ],
    )
    return 0
