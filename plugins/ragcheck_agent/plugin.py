"""Registers the `agent` and `demo` targets, and the mode that serves the demo bot alone."""

from collections.abc import Callable
from pathlib import Path

from ragcheck import Register, Settings, hookimpl


@hookimpl
def ragcheck_register_targets(register: Register) -> None:
    register("agent", "ragcheck_agent.agent_target:AgentTarget")
    register("demo", "ragcheck_agent.demo.target:DemoTarget")


@hookimpl
def ragcheck_register_modes(register: Register) -> None:
    register("demo_bot", "ragcheck_agent.demo.mode:demo_bot")


@hookimpl
def ragcheck_register_config(register: Callable[[Path], None]) -> None:
    register(Path(__file__).with_name("conf"))


@hookimpl
def ragcheck_choose_target(settings: Settings, sample: bool) -> str | None:
    return "demo" if sample and not (settings.url or settings.replies) else None
