"""Knows the ways in which MCP SDKs are told of a tool."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ragcheck_qp.tools.library import NOT_HANDLED
from ragcheck_qp.tools.objects import ObjectModel
from ragcheck_qp.tools.syntax import Lambda
from ragcheck_qp.tools.values import (
    Arguments,
    Class,
    Function,
    Instance,
    Items,
    Module,
    Native,
    Place,
    Record,
    Unknown,
    Value,
    options,
    texts,
    truth,
)

_SDK = re.compile(r"mcp|modelcontextprotocol|claude.(agent|code)", re.IGNORECASE)
_SERVER_NAME = re.compile(r"mcp|server", re.IGNORECASE)
_ADDS = ("tool", "add_tool", "addTool", "registerTool", "register_tool", "mcp_tool", "registerToolTask")
_HANDLES = ("setRequestHandler", "add_request_handler", "set_request_handler")
_SCHEMA_FIELDS = ("inputSchema", "input_schema")


@dataclass(frozen=True)
class Registration:
    """One tool, as one call or listing registers it."""

    name: str
    description: str
    place: Place
    server: Place | None  # where the server was made, if that is known


@dataclass(frozen=True)
class Guess:
    """The tracing of a function that nothing was seen to call."""

    is_dead: Callable[[], bool]  # nothing even names it


class Registrations:
    """Recognises the calls that register tools, and collects what they register."""

    def __init__(self, model: ObjectModel) -> None:
        self.found: list[Registration] = []
        self.deferred: list[tuple[Place, Callable[[], object]]] = []  # read last, when every list is full
        self.guess: Guess | None = None
        self.definitions: list[tuple[Path, Value]] = []  # whatever is shaped like a tool, registered or not
        self.listings: set[Place] = set()
        self.handlers: set[Lambda] = set()  # what the tools do, which need not be traced
        self._model = model
        self._surely_called: set[Place] = set()
        self._unnamed: dict[Place, bool] = {}  # whether it was met without guessing

    @property
    def progress(self) -> int:
        return len(self.found) + len(self.deferred)

    @property
    def unresolved(self) -> list[Place]:
        """Where tools are registered whose names the source does not settle."""
        named = {registration.place for registration in self.found}
        return [place for place, sure in self._unnamed.items() if sure or place not in named]

    def called(self, callee: Unknown, given: Arguments) -> Value:
        """Takes note of a call into a library."""
        place, server = given.place, callee.made_at
        method = given.method or callee.last_name
        if place is None:
            return NOT_HANDLED
        if self.guess is None:
            self._surely_called.add(place)
        self._note_definition(given.keywords, place)
        if method in _HANDLES and _asks_for_tools(given):
            self._defer_listing(given.values[-1], place, server)
        if not _is_server(callee, given):
            return NOT_HANDLED
        is_python = place.file.suffix == ".py"
        if method == "list_tools":
            decorator = Native(lambda inner: self._defer_listing(inner[0], place, server))
            return decorator.call(given) if isinstance(given[0], Function) else decorator
        if method in _ADDS and is_python:
            return self._add_python(method, given, place, server)
        if method in _ADDS or (method == "Tool" and not is_python):
            self._add_script(given, place, server)
        elif method == "registerAppTool":
            self._add_script(Arguments(given.values[1:]), place, server)
        elif method == "addTools":
            self._add_each(given[0], place, server)
        elif method in ("remove_tool", "removeTool") and not self._model.doubt:
            gone = texts(given[0] or given.keywords.get("name"))
            self.found = [one for one in self.found if one.name not in gone or one.server != server]
        elif _SDK.search(callee.origin) and re.search(r"server|mcp|__init__", method, re.IGNORECASE):
            self._read_server_options(given, place)
        return NOT_HANDLED

    def made(self, value: Class | Record, module: Module, place: Place) -> Value:
        if not isinstance(value, Class):
            self._note_definition(value.fields, place)
            if module.speaks_protocol and "tools" in value.fields:  # a server that uses no SDK
                self.deferred.append((place, partial(self._add_described, value.fields["tools"], place)))
            return value
        if any("setToolRequestHandlers" in kind.fields for kind in value.lineage()):
            return Unknown("mcp.McpServer", imported=True)  # the SDK, bundled into the server's own file
        if "setRequestHandler" in value.fields and "assertCanSetRequestHandler" in value.fields:
            return Unknown("mcp.Protocol", imported=True)
        if any(_SDK.search(base.origin) and base.last_name == "MCPTool" for base in value.library_bases()):
            self.deferred.append((place, partial(self._add_class, value, place)))
        return value

    def _note_definition(self, fields: Mapping[str, Value], place: Place) -> None:
        if "name" in fields and any(name in fields for name in _SCHEMA_FIELDS):
            self.definitions.append((place.file, fields["name"]))

    def _defer_listing(self, handler: Value, place: Place, server: Place | None) -> Value:
        self.listings.add(place)

        def read() -> None:
            for result in options(self._model.call(handler, Arguments(blind=True))):
                inner = self._model.member(result, "root") if _has(result, "root") else result
                tools = self._model.member(inner, "tools") if _has(inner, "tools") else inner
                self._add_each(tools, place, server)

        self.deferred.append((place, read))
        return handler

    def _read_server_options(self, given: Arguments, place: Place) -> None:
        settings = dict(given.keywords)
        for value in given.values:
            settings |= value.fields if type(value) is Record else {}
        if "on_list_tools" in settings:
            self._defer_listing(settings["on_list_tools"], place, place)
        for tools in options(settings.get("tools")):
            if isinstance(tools, Items):
                self.deferred.append((place, partial(self._add_given, tools, place)))
            elif type(tools) is Record:
                for name, tool in self._model.pairs_of(tools):
                    if isinstance(tool, Record | Unknown):
                        self._add(name, self._model.member(tool, "description"), place, place)

    def _add_python(self, method: str, given: Arguments, place: Place, server: Place | None) -> Value:
        subject = next((given.keywords[key] for key in ("fn", "tool") if key in given.keywords), given[0])
        named = [given.keywords.get("name"), *given.values[:2]]
        name = next((value for value in named if texts(value)), None)

        def add(tool: Value) -> Value:
            if truth(given.keywords.get("enabled", True)) is not False:
                for one in options(tool):
                    own_name, description = self._describe(one)
                    if isinstance(one, Unknown) and one.imported and one.made_at is None:
                        own_name = one.last_name  # a function of some other package
                    self._add(
                        name or own_name, given.keywords.get("description") or description, place, server
                    )
            return tool

        is_tool = any(
            isinstance(one, Function | Instance | Native) or _is_built(one) for one in options(subject)
        )
        if is_tool or method not in ("tool", "mcp_tool"):
            return add(subject)
        return Native(lambda inner: add(inner[0]))

    def _add_script(self, given: Arguments, place: Place, server: Place | None) -> None:
        for first in options(given[0]):
            if texts(first):
                description = given[1] if texts(given[1]) else self._describe(given[1])[1]
                self._add(first, description, place, server)
            elif first is not None and (_is_built(first) or not texts(given[0])):
                self._add(*self._describe(first), place, server)

    def _add_each(self, tools: Value, place: Place, server: Place | None) -> None:
        for element in self._model.elements(tools):
            for tool in options(element):
                if isinstance(tool, Record | Unknown | Function):
                    self._add(*self._describe(tool), place, server)

    def _add_given(self, tools: Items, place: Place) -> None:
        """A server's `tools=` may hold what the SDK's `tool()` made, which is counted already."""

        def is_counted(tool: Value) -> bool:
            if isinstance(tool, Function):
                return tool.node in self.handlers
            return isinstance(tool, Unknown) and tool.last_name == "tool"

        self._add_each(Items([tool for tool in tools.items if not is_counted(tool)]), place, place)

    def _add_described(self, tools: Value, place: Place) -> None:
        for element in self._model.elements(tools):
            for tool in options(element):
                if any(_has(tool, name) for name in _SCHEMA_FIELDS) and texts(self._describe(tool)[0]):
                    self._add(*self._describe(tool), place, None)

    def _add_class(self, kind: Class, place: Place) -> None:
        name, description = self._describe(self._model.instantiate(kind, Arguments(blind=True)))
        if texts(name):  # an abstract class has none
            self._add(name, description, place, None)

    def _describe(self, tool: Value) -> tuple[Value, Value]:
        if isinstance(tool, Unknown) and tool.wraps and not texts(tool.fields.get("name")):
            tool = tool.wraps
        if isinstance(tool, Function):
            self.handlers.add(tool.node)
            return tool.name, tool.fields.get("__doc__", tool.node.doc)
        return self._model.member(tool, "name"), self._model.member(tool, "description")

    def _add(self, name: Value, description: Value, place: Place, server: Place | None) -> None:
        if self.guess and server in self._surely_called and self.guess.is_dead():
            return  # an entry point makes its own server; this adds to another's, and is never called
        names = [text for text in texts(name) if text.strip()]
        summary = " ".join(next(iter(texts(description)), "").split())
        self.found += [Registration(text, summary, place, server) for text in names]
        if not names:
            self._unnamed[place] = self._unnamed.get(place, False) or self.guess is None


def _asks_for_tools(given: Arguments) -> bool:
    """Whether a request handler is for the method "tools/list", by its name or by the SDK's schema of it."""
    origins = [one.origin for one in options(given[0]) if isinstance(one, Unknown)]
    return "tools/list" in texts(given[0]) or any("ListToolsRequest" in origin for origin in origins)


def _is_server(callee: Unknown, given: Arguments) -> bool:
    """Agent frameworks have a `.tool` too, so the object must come from an MCP SDK, or look as if it does."""
    if _SDK.search(callee.origin):
        return True
    in_mcp_code = given.module is not None and given.module.mentions_mcp
    if _SERVER_NAME.search(given.receiver):
        return in_mcp_code or not callee.imported
    return (
        in_mcp_code and not callee.imported and bool(given.receiver) and "agent" not in given.receiver.lower()
    )


def _is_built(value: Value) -> bool:
    return isinstance(value, Record) or (isinstance(value, Unknown) and bool(value.fields or value.wraps))


def _has(value: Value, name: str) -> bool:
    return isinstance(value, Record | Unknown) and name in value.fields
