"""The options of a chat channel. `conf/target/web.yaml` holds their defaults, and says what each means."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from ragcheck.core.nested import one_or_many
from ragcheck.core.options import checked
from ragcheck.core.paths import packaged_config

_SHORTEST_SECRET = 5  # a shorter value, such as "True" or "1", would also be hidden where it is no secret


def _as_list(value: object) -> list[str]:
    items = [] if value == "" else one_or_many(value)
    if not all(isinstance(item, str | int) and str(item).strip() for item in items):
        raise ValueError(f"must be text or a list of texts, not {value!r}.")
    return [str(item).strip() for item in items]


Texts = Annotated[list[str], BeforeValidator(_as_list)]  # one, or a list
Filled = Annotated[str, StringConstraints(pattern=r"\S")]
Typed = Annotated[str, BeforeValidator(str)]  # what goes into a field or a header, whatever YAML took it for
Seconds = Annotated[float, Field(ge=0)]


@dataclass(frozen=True)
class Selectors:
    """The parts of a chat. Each has a list of alternatives, and is discovered if that is empty."""

    launcher: Texts
    new_chat: Texts
    input: Texts
    send: Texts
    message: Texts
    reasoning: Texts
    sources: Texts
    staff: Texts
    typing: Texts
    form_submit: Texts


@dataclass(frozen=True)
class Waits:
    """How long each stage of a chat may take."""

    startup: Seconds
    greeting: Seconds
    quiet: Seconds
    pause: Seconds
    late: Seconds


@dataclass(frozen=True)
class Launch:
    """Which browser is started, and how."""

    path: str | None
    args: Texts
    loopback_only: bool


@dataclass(frozen=True)
class Proxy:
    """The proxy that pages load through, if `server` is set."""

    server: str | None
    username: str | None
    password: str | None
    bypass: str | None

    def __post_init__(self) -> None:
        if "@" in (self.server or ""):
            raise ValueError(
                "has a login in its server. Use target.proxy.username and target.proxy.password."
            )


@dataclass(frozen=True)
class Step:
    """One thing to do after the page loads."""

    click: Filled | None = None
    fill: Filled | None = None
    press: Filled | None = None
    wait: Seconds | Filled | None = None
    goto: Filled | None = None
    value: Typed | None = None

    def __post_init__(self) -> None:
        if len(self._actions) != 1:
            raise ValueError(
                "must have exactly one of: click, fill, press, wait, goto. In YAML, quote a leading #."
            )
        if (self.fill is None) != (self.value is None):
            raise ValueError("is wrong: 'fill' needs a 'value', and no other step takes one.")

    def __str__(self) -> str:
        return self._actions[0]

    @property
    def selector(self) -> str | None:
        return self.wait if isinstance(self.wait, str) else self.click or self.fill

    @property
    def _actions(self) -> list[str]:
        return [f"{name}: {it}" for name, it in vars(self).items() if name != "value" and it is not None]


@dataclass(frozen=True)
class Options:
    """How to reach a chat's input, and how to read the chat."""

    url: str | None
    selectors: Selectors
    fallback: bool
    steps: list[Step]
    buttons: Texts
    form: dict[str, Typed]
    wait: Waits
    preload: bool
    storage_state: str | None
    headers: dict[str, Typed]
    locale: str | None
    user_agent: str | None
    proxy: Proxy
    trace: Literal["never", "errors", "always"] | bool
    browser: Launch

    @property
    def secrets(self) -> list[str]:
        """What no error may quote. The token in "Bearer TOKEN" counts by itself too."""
        typed = [*self.form.values(), *(step.value for step in self.steps)]
        values = filter(None, [*self.headers.values(), self.proxy.password, *typed])
        parts = [part for value in values for part in (value, value.rpartition(" ")[2])]
        return [part for part in parts if len(part) >= _SHORTEST_SECRET]


def read_options(given: Mapping[str, Any], selectors: Mapping[str, Any]) -> Options:
    """`given` over a channel's own `selectors`, over the packaged defaults. A null leaves the default."""
    defaults = packaged_config("target/web")
    del defaults["name"]
    defaults["selectors"] |= selectors
    options: Options = checked(_over(defaults, given), Options, "target")
    return options


def _over(default: Any, given: Any) -> Any:
    if isinstance(default, Mapping) and isinstance(given, Mapping):
        return {**default, **{key: _over(default.get(key), value) for key, value in given.items()}}
    return default if given is None else given
