import inspect
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

import pytest
from annotated_types import Ge

from ragcheck import InputError
from ragcheck.config.loading import Loader
from ragcheck.config.overrides import Override
from ragcheck.core.options import checked, factory_arguments
from ragcheck.core.terminal import Terminal


@dataclass(frozen=True)
class Wait:
    quiet: Annotated[float, Ge(0)] = 2


@dataclass(frozen=True)
class Options:
    name: str
    wait: Wait = Wait()
    steps: tuple[Wait, ...] = ()
    limits: Mapping[str, int] = field(default_factory=dict)
    retries: int | Literal["never"] = 0
    quick: bool = False


def test_text_fills_numbers_and_numbers_fill_text():
    given = {"name": 123, "wait": {"quiet": "0.5"}, "retries": "5", "quick": "true"}
    assert checked(given, Options, "target") == Options("123", Wait(0.5), retries=5, quick=True)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"retries": True}, "'target.retries' must be a number, not True."),
        ({"wait": {"quiet": True}}, "'target.wait.quiet' must be a number"),
        ({"steps": [{}, {"quiet": False}]}, "'target.steps[1].quiet' must be a number"),
        ({"limits": {2026: True}}, "'target.limits.2026' must be a number"),
        ({"wait": {"quiet": -1}}, "'target.wait.quiet' must be 0 or more, not -1."),
        ({"wait": {"quiet": float("nan")}}, "must be a number"),
        ({"wait": {"quiet": "1,2"}}, "add -m"),
        ({"wait": 3}, "target.wait.KEY=VALUE"),
        ({"retries": "often"}, "must be a whole number or 'never', not 'often'."),
        ({"wait": {"quick": 1}}, "There is no setting 'target.wait.quick'. Did you mean 'quiet'?"),
        ({"steps": [{"quite": 1}]}, "'target.steps[0].quite'. Did you mean 'quiet'?"),
        ({"quiet": 1}, "Did you mean 'quick'?"),
    ],
)
def test_a_fault_is_named_by_its_place(given, message):
    with pytest.raises(InputError, match=re.escape(message)):
        checked({"name": "x", **given}, Options, "target")


def test_a_factorys_parameters_are_its_options():
    def factory(context, size: int, anything: dict | None = None):
        pass

    assert factory_arguments(factory, {"size": "3", "anything": 4}, "x") == {"size": 3, "anything": 4}
    with pytest.raises(InputError, match=r"Set 'x\.size'"):
        factory_arguments(factory, {}, "x")
    with pytest.raises(InputError, match="Did you mean 'size'"):
        factory_arguments(factory, {"sise": 3}, "x")


@pytest.mark.parametrize("kind", ["scorer", "generator"])
def test_a_default_in_code_is_that_of_the_packaged_config(kind):
    """A user's file can name a scorer without choosing its packaged one, so the code has defaults too."""
    loader = Loader(Terminal(), folders=())
    context = loader.load([Override("judge", "openai"), Override("scorers", "exact,similarity,semantic")])
    for name, options in getattr(context.settings, f"{kind}s").items():
        parameters = inspect.signature(context.registry.load(kind, name)).parameters
        assert {key: p.default for key, p in parameters.items() if key != "context"} == options
