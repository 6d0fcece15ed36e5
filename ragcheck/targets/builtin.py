"""Registers the built-in targets."""

from ragcheck.core.hookspecs import Register, hookimpl
from ragcheck.core.settings import Settings
from ragcheck.core.urls import host


@hookimpl
def ragcheck_register_targets(register: Register) -> None:
    register("channelio", "ragcheck.targets.browser.target:BrowserTarget")
    register("web", "ragcheck.targets.browser.target:BrowserTarget")
    register("http", "ragcheck.targets.http:HttpTarget")
    register("python", "ragcheck.targets.python:PythonTarget")
    register("recorded", "ragcheck.targets.recorded:RecordedTarget")


@hookimpl
def ragcheck_choose_target(settings: Settings) -> str | None:
    if settings.replies:
        return "recorded"
    if settings.url:
        return "channelio" if host(settings.url).endswith(".channel.io") else "web"
    return None
