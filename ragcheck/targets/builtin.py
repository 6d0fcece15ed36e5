"""Registers the built-in targets."""

from ragcheck.core.hookspecs import Register, hookimpl


@hookimpl
def ragcheck_register_targets(register: Register) -> None:
    register("channelio", "ragcheck.targets.browser.target:BrowserTarget")
    register("web", "ragcheck.targets.browser.target:BrowserTarget")
    register("http", "ragcheck.targets.http:HttpTarget")
    register("python", "ragcheck.targets.python:PythonTarget")
    register("recorded", "ragcheck.targets.recorded:RecordedTarget")
