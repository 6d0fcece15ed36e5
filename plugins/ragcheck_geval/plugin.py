"""Registers the two judges, the two scorers that ask them, and the question writer."""

from collections.abc import Callable
from pathlib import Path

from ragcheck import Register, hookimpl


@hookimpl
def ragcheck_register_judges(register: Register) -> None:
    register("openai", "ragcheck_geval.openai_api:OpenAIJudge")
    register("anthropic", "ragcheck_geval.anthropic_api:AnthropicJudge")


@hookimpl
def ragcheck_register_scorers(register: Register) -> None:
    register("judge", "ragcheck_geval.settling.scorer:SettlingScorer")
    register("geval", "ragcheck_geval.scorer:RubricScorer")


@hookimpl
def ragcheck_register_generators(register: Register) -> None:
    register("geval", "ragcheck_geval.writer:QuestionWriter")


@hookimpl
def ragcheck_register_config(register: Callable[[Path], None]) -> None:
    register(Path(__file__).parent / "conf")
