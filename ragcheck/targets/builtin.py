"""Registers the built-in targets."""

from ragcheck.core.hookspecs import Register, hookimpl
from ragcheck.core.settings import Settings
from ragcheck.targets import channelio
from ragcheck.targets.browser.channel import Channel


@hookimpl
def ragcheck_register_targets(register: Register) -> None:
    register("channelio", channelio.ChannelIo)
    register("web", Channel)
    register("http", "ragcheck.targets.http.target:HttpTarget")
    register("python", "ragcheck.targets.python:PythonTarget")
    register("recorded", "ragcheck.targets.recorded:RecordedTarget")


# For `target=auto`, stored replies come first, then each channel's own hosts, then any page.
ragcheck_choose_target = channelio.ragcheck_choose_target


@hookimpl(specname="ragcheck_choose_target", tryfirst=True)
def choose_recorded(settings: Settings) -> str | None:
    return "recorded" if settings.replies else None


@hookimpl(specname="ragcheck_choose_target", trylast=True)
def choose_web(settings: Settings) -> str | None:
    return "web" if settings.url else None
