"""One small module for each `mode=`."""

from ragcheck.core.context import Context


def run_mode(context: Context) -> int:
    name = context.settings.mode
    mode = context.registry.load("mode", name)
    with context.registry.blaming("mode", name):
        return int(mode(context) or 0)
