"""The hooks. Factories are named in strings, so they are imported only when they are used."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from ragcheck import Register, Settings, hookimpl


@hookimpl
def ragcheck_register_adapters(register: Register) -> None:
    register("ini", "ragcheck_example.ini_faq:IniAdapter")


@hookimpl
def ragcheck_register_scorers(register: Register) -> None:
    register("brevity", "ragcheck_example.brevity:BrevityScorer")


@hookimpl
def ragcheck_register_targets(register: Register) -> None:
    register("deskbell", "ragcheck_example.deskbell:Deskbell")


@hookimpl
def ragcheck_choose_target(settings: Settings) -> str | None:
    return "deskbell" if urlsplit(settings.url or "").hostname == "deskbell.localhost" else None


@hookimpl
def ragcheck_register_config(register: Callable[[Path], None]) -> None:
    register(Path(__file__).with_name("conf"))
