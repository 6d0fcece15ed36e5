"""What is known of a value while source is traced. Strings, numbers and None stand for themselves."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ragcheck_qp.tools.syntax import Lambda

Value = Any
MAX_ITEMS = 5000
MAX_TEXT = 2000
_MAX_VAGUE_OPTIONS = 6


@dataclass(frozen=True)
class Place:
    """A line of a source file."""

    file: Path
    line: int


@dataclass(eq=False)
class Unknown:
    """A value that the source does not settle. A library's object is known by where it came from."""

    origin: str = ""  # such as "mcp.server.FastMCP.tool"
    imported: bool = False
    made_at: Place | None = None
    fields: dict[Any, Value] = field(default_factory=dict)  # what it was built with
    wraps: "Function | None" = None

    @property
    def last_name(self) -> str:
        return self.origin.rpartition(".")[2]

    def member(self, name: str) -> "Unknown":
        origin = f"{self.origin}.{name}" if self.origin and len(self.origin) < 200 else self.origin
        return Unknown(origin, self.imported, self.made_at)


@dataclass(eq=False)
class Either:
    """One of several values."""

    options: list[Value]


@dataclass(eq=False)
class Items:
    """A list, a tuple or a set."""

    items: list[Value]
    doubt: int = 0  # how many undecided branches enclosed its making
    exact: bool = True


@dataclass(eq=False)
class Record:
    """An object, a dictionary or a map."""

    fields: dict[Any, Value] = field(default_factory=dict)
    doubt: int = 0
    exact: bool = True  # a field that it lacks is surely absent
    is_map: bool = False  # iterating gives pairs, not keys


@dataclass(eq=False)
class Module(Record):
    """A source file's names."""

    path: Path = Path()
    mentions_mcp: bool = False
    speaks_protocol: bool = False  # holds "tools/list"

    @property
    def is_python(self) -> bool:
        return self.path.suffix == ".py" or not self.path.suffix


@dataclass(eq=False)
class Class(Record):
    """A class that the source defines."""

    name: str = ""
    bases: Sequence[Value] = ()
    annotated: Sequence[str] = ()
    instance: "Instance | None" = None  # the latest
    heirs: list["Class"] = field(default_factory=list)

    def lineage(self) -> list["Class"]:
        inherited = [older for base in self.bases if isinstance(base, Class) for older in base.lineage()]
        return list(dict.fromkeys([self, *inherited]))

    def library_bases(self) -> list[Unknown]:
        return [base for kind in self.lineage() for base in kind.bases if isinstance(base, Unknown)]


@dataclass(eq=False)
class Instance(Record):
    """An object of such a class."""

    kind: Class = field(default_factory=Class)
    is_enum: bool = False


@dataclass(eq=False)
class Super:
    """What `super` stands for in a method."""

    kind: Class
    this: Value


@dataclass(eq=False)
class Scope:
    """The names that a piece of code can see."""

    module: Module
    parent: "Scope | None" = None
    names: dict[Any, Value] = field(default_factory=dict)
    doubt: int = 0
    is_block: bool = False
    of_class: Class | None = None


@dataclass(eq=False)
class Function:
    """A function of the source, with the scope that it was made in."""

    node: Lambda
    scope: Scope
    owner: Class | None = None
    this: Value = None
    is_handed_over: bool = False  # to a library, which may call it
    awaits: bool = False  # a compiled async function, whose `yield` is an `await`
    fields: dict[Any, Value] = field(default_factory=dict)  # such as `__name__`

    @property
    def name(self) -> Value:
        return self.fields.get("__name__", self.node.name)


@dataclass(eq=False)
class Arguments:
    """What one call passes, and where it stands."""

    values: list[Value] = field(default_factory=list)
    keywords: dict[Any, Value] = field(default_factory=dict)
    place: Place | None = None
    receiver: str = ""  # `server` in `this.server.tool()`
    method: str = ""
    module: Module | None = None  # the caller's
    blind: bool = False  # the caller is not in the source, so any parameter may hold anything

    def __getitem__(self, index: int) -> Value:
        return self.values[index] if index < len(self.values) else None


@dataclass(eq=False)
class Native:
    """A built-in function, which the tracer imitates."""

    call: Callable[[Arguments], Value]


@dataclass(eq=False)
class Link:
    """An imported name, to be looked up when it is used."""

    read: Callable[[], Value]


def is_plain(value: Value) -> bool:
    return value is None or isinstance(value, str | int | float)


def options(value: Value) -> list[Value]:
    return value.options if isinstance(value, Either) else [value]


def either(values: Iterable[Value]) -> Value:
    known: dict[tuple[type, Value], Value] = {}
    vague: dict[str, Unknown] = {}  # these multiply with every call, and say little
    for value in values:
        for option in options(value):
            if type(option) is not Unknown or option.wraps or option.fields.keys() & {"name", "tools"}:
                known[type(option), option] = option
            elif len(vague) < _MAX_VAGUE_OPTIONS:
                vague.setdefault(option.origin, option)
    found = [*known.values(), *vague.values()][:MAX_ITEMS]
    return Either(found) if len(found) > 1 else found[0] if found else Unknown()


def truth(value: Value) -> bool | None:
    """None if it may be either. An empty list is true in one language and false in the other."""
    if isinstance(value, Either):
        truths = {truth(option) for option in value.options}
        return truths.pop() if len(truths) == 1 else None
    if isinstance(value, Unknown):
        return None
    if isinstance(value, Items):
        return True if value.items else None
    if type(value) is Record:
        return True if value.fields else None
    return bool(value)


def plain(value: Value) -> Value:
    """An enum's member stands for its value."""
    return value.fields["value"] if isinstance(value, Instance) and value.is_enum else value


def texts(value: Value) -> list[str]:
    return [text for option in options(value) for text in options(plain(option)) if isinstance(text, str)]
