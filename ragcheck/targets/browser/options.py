"""The options of a browser target, checked. `conf/target/web.yaml` says what each means."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.options import factory_arguments

T = TypeVar("T")
ACTIONS = ("click", "fill", "press", "wait", "goto")
_SHORTEST_SECRET = 5


@dataclass(frozen=True)
class Selectors:
    """Each is a list of alternatives."""

    launcher: tuple[str, ...] = ()
    new_chat: tuple[str, ...] = ()
    input: tuple[str, ...] = ()
    send: tuple[str, ...] = ()
    message: tuple[str, ...] = ()
    typing: tuple[str, ...] = ()
    form_submit: tuple[str, ...] = ()

    def as_lists(self) -> dict[str, list[str]]:
        return {part.name: list(getattr(self, part.name)) for part in fields(self)}


@dataclass(frozen=True)
class Waits:
    """In seconds."""

    startup: float = 30.0
    greeting: float = 3.5
    quiet: float = 2.0
    pause: float = 12.0
    late: float = 5.0

    def __post_init__(self) -> None:
        for part in fields(self):
            if getattr(self, part.name) < 0:
                raise InputError(f"target.wait.{part.name} must not be negative.")


@dataclass(frozen=True)
class Launch:
    path: str | None = None
    args: Sequence[str] = ()
    loopback_only: bool = False


@dataclass(frozen=True)
class Proxy:
    server: str | None = None
    username: str | None = None
    password: str | None = None
    bypass: str | None = None


@dataclass(frozen=True)
class Step:
    action: str
    subject: str | float
    value: str = ""

    def __str__(self) -> str:
        return f"{self.action}: {self.subject}"


def without(secrets: Iterable[object], text: str) -> str:
    """`text` with *** for each secret, and for the token in one like "Bearer TOKEN"."""
    values = {part for secret in secrets if secret for part in (str(secret), str(secret).split(" ")[-1])}
    for value in sorted(values, key=len, reverse=True):
        if len(value) >= _SHORTEST_SECRET:
            text = text.replace(value, "***")
    return text


def mapping(value: object, key: str) -> Mapping[str, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise InputError(f"target.{key} must be a mapping of names to values, not {value!r}.")
    return {str(name): item for name, item in (value or {}).items()}


def texts(value: object, key: str) -> tuple[str, ...]:
    """One text or a list of them."""
    items = value if isinstance(value, list | tuple) else [] if value in (None, "") else [value]
    if not all(isinstance(item, str | int) and str(item).strip() for item in items):
        raise InputError(f"target.{key} must be text or a list of texts, not {value!r}.")
    return tuple(str(item).strip() for item in items)


def group(kind: type[T], value: object, key: str) -> T:
    return kind(**factory_arguments(kind, mapping(value, key), f"target.{key}"))


def read_selectors(value: object) -> Selectors:
    lists = {name: texts(item, f"selectors.{name}") for name, item in mapping(value, "selectors").items()}
    return group(Selectors, lists, "selectors")


def read_steps(value: object) -> tuple[Step, ...]:
    if value is not None and not isinstance(value, list | tuple):
        raise InputError("target.steps must be a list, such as [{click: '#help'}].")
    return tuple(_read_step(step, f"steps[{index}]") for index, step in enumerate(value or ()))


def _read_step(value: object, key: str) -> Step:
    step = mapping(value, key)
    actions = [name for name in step if name != "value"]
    if len(actions) != 1 or actions[0] not in ACTIONS:
        hint = suggestion(actions[0], ACTIONS) if len(actions) == 1 else ""
        raise InputError(f"target.{key} must have exactly one of: {', '.join(ACTIONS)}.{hint}")
    action, subject = actions[0], step[actions[0]]
    if (action == "fill") != ("value" in step):
        raise InputError(f"target.{key}: 'fill' needs a 'value', and no other step takes one.")
    if action == "wait" and type(subject) in (int, float) and subject >= 0:
        return Step(action, float(subject))
    if not isinstance(subject, str) or not subject.strip():
        raise InputError(f"target.{key}: '{action}' needs text, not {subject!r}. In YAML, quote a leading #.")
    return Step(action, subject, str(step.get("value", "")))


@dataclass(frozen=True)
class Site:
    """How to reach a chat's input, and how to read the chat."""

    url: str
    selectors: Selectors
    fallback: bool
    steps: tuple[Step, ...]
    buttons: tuple[str, ...]
    form: Mapping[str, str]
    wait: Waits
