"""Tells `Context.build` how a component's config file sets it up."""

from ragcheck.core.hookspecs import hookimpl
from ragcheck.core.registry import COMBINING_GROUPS, GROUP_OF_KIND, Registry
from ragcheck.core.settings import Choice


@hookimpl
def ragcheck_configure(registry: Registry, kind: str, name: str) -> Choice:
    from ragcheck.config.composer import Composer, resolve  # Hydra loads only when it is needed
    from ragcheck.config.environment import with_environment

    group, composer = GROUP_OF_KIND[kind], Composer(registry, ())
    if name not in composer.options(group):
        return Choice(name)
    options = with_environment({group: resolve(composer.compose({group: name})).get(group) or {}})[group]
    if group in COMBINING_GROUPS:
        return Choice(name, options.get(name) or {})
    return Choice(options.pop("name", name), options)
