"""The small language into which Python, JavaScript and TypeScript are translated, to be traced alike."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal


class Node:
    """An expression or a statement."""


@dataclass
class Constant(Node):
    """A literal value."""

    value: Any


@dataclass
class Opaque(Node):
    """Something whose value is not followed. Its parts may still register tools."""

    parts: Sequence[Node] = ()


@dataclass
class Name(Node):
    """A variable."""

    name: str


@dataclass
class Member(Node):
    """Both `a.b` and `a["b"]`."""

    owner: Node
    key: Node


@dataclass
class Spread(Node):
    """`*value` or `...value`."""

    value: Node


@dataclass
class ListOf(Node):
    """A list, a tuple or a set."""

    items: Sequence[Node]


@dataclass
class RecordOf(Node):
    """A dictionary or an object literal."""

    entries: Sequence[tuple[Node | None, Node]]  # with no key, the value is spread


@dataclass
class Call(Node):
    """A call of a function or a class."""

    callee: Node
    arguments: Sequence[Node] = ()
    keywords: RecordOf | None = None
    line: int = 0


@dataclass
class Operation(Node):
    """An operator with its operands."""

    operator: Literal["+", "text", "|", "==", "in", "not", "and", "or", "??"]
    operands: Sequence[Node]


@dataclass
class Default(Node):
    """A target of assignment, with the value that it takes if it is given none."""

    target: Node
    value: Node


@dataclass
class Assign(Node):
    """The target is a `Name`, a `Member`, or a `ListOf` or `RecordOf` of targets."""

    target: Node
    value: Node
    reach: Literal["block", "function", "outer"] = "outer"


@dataclass
class Declare(Node):
    """`var name;`, which keeps any value that the name has."""

    name: str


@dataclass
class Block(Node):
    """Statements in order."""

    statements: Sequence[Node]
    own_scope: bool = False


@dataclass
class If(Node):
    """A branch, as a statement or an expression."""

    condition: Node
    then: Node
    otherwise: Node


@dataclass
class Loop(Node):
    """A loop over items."""

    target: Node
    items: Node
    body: Node
    own_scope: bool = False


@dataclass
class Return(Node):
    """A `return`."""

    value: Node


@dataclass
class Yield(Node):
    """A `yield`."""

    value: Node


class Jump(Node):
    """`break` and `continue`. Both end one turn of the loop, which can only find more tools."""


@dataclass
class Import(Node):
    """The module that a specifier names."""

    specifier: Node


@dataclass
class Alias(Node):
    """Binds an imported name. It is looked up when used, since modules may import each other."""

    name: str
    module: Node | None  # None is the module at hand
    member: str  # "*" takes every name
    exported: bool = False


@dataclass(eq=False)
class Lambda(Node):
    """A function's definition, named or not."""

    name: str
    parameters: Sequence[Node]
    read_body: Callable[[], Node]  # most bodies are never needed
    receiver: Literal["none", "first", "class", "this"] = "none"
    keyword_rest: str = ""
    doc: str = ""
    line: int = 0
    is_getter: bool = False
    words: frozenset[bytes] = frozenset()  # those of TELLING_WORDS that its source holds

    @property
    def mentions_tools(self) -> bool:
        return bool(self.words)

    @property
    def may_start_server(self) -> bool:
        return bool(self.words - {b"tool", b"server"})

    @cached_property
    def body(self) -> Node:
        return self.read_body()


@dataclass
class ClassOf(Node):
    """A class's definition."""

    name: str
    bases: Sequence[Node]
    body: Node
    annotated: Sequence[str] = ()  # a dataclass's positional parameters
    line: int = 0


@dataclass
class Decorated(Node):
    """A function or a class under its decorators."""

    value: Node
    decorators: Sequence[Node]
    line: int = 0


NOTHING = Constant(None)
CONSTRUCTOR = "__init__"
FIELD_INITIALISER = "<fields>"
# Code that holds none of these words is traced only where other code calls it.
TELLING_WORDS = (b"tool", b"mcp", b"server", b"regist", b"add_tool", b"addtool", b".tool", b"_tools")
_STANDARD_TOOLS = re.compile(rb"(?:func|iter|setup)tools")


def telling_words(source: bytes) -> frozenset[bytes]:
    lowered = _STANDARD_TOOLS.sub(b"", source.lower())
    return frozenset(word for word in TELLING_WORDS if word in lowered)


def attribute(owner: Node, name: str) -> Member:
    return Member(owner, Constant(name))


def maybe(node: Node) -> If:
    return If(Opaque(), node, NOTHING)
