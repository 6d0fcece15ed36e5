"""Traces a folder's modules and the calls between them, within a budget of steps."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ragcheck_qp.tools import library
from ragcheck_qp.tools import syntax as s
from ragcheck_qp.tools.evaluator import Evaluator, Frame
from ragcheck_qp.tools.library import NOT_HANDLED
from ragcheck_qp.tools.registrations import Guess, Registrations
from ragcheck_qp.tools.sources import Sources
from ragcheck_qp.tools.values import (
    Arguments,
    Class,
    Function,
    Items,
    Module,
    Native,
    Place,
    Record,
    Scope,
    Super,
    Unknown,
    Value,
    either,
    options,
    texts,
)

STEPS_FOR_A_START = 500_000  # one top-level statement or uncalled function, with all that it calls
STEPS_IN_ALL = 10_000_000
_STEPS_FOR_AN_UNLIKELY_START = 30_000  # most are the insides of tools, or no part of a server
_MAX_DEPTH = 40
_MAX_RECURSION = 2
# A function is given up after this many fruitless steps of its own, by whether it mentions tools.
_PATIENCE = {True: 200_000, False: 10_000}


class _OutOfSteps(Exception):
    pass


class Tracer(Evaluator):
    """Follows modules, imports and calls to the tools that they register."""

    def __init__(self, sources: Sources) -> None:
        super().__init__()
        self.registrations = Registrations(self)
        self._sources = sources
        self._modules: dict[Path, Value] = {}
        self._imports: dict[tuple[str, Path], Path | None] = {}
        self._uncalled: list[Function] = []
        self._called: set[s.Lambda] = set()
        self._wasted: Counter[s.Lambda] = Counter()
        self._stack: list[s.Lambda] = []
        self._steps = 0
        self._step_limit = STEPS_IN_ALL
        self._cut_short: set[Path] = set()

    def trace(self, files: Iterable[Path]) -> None:
        for file in files:
            self._module(file)
        self._guess_at_uncalled()
        self._steps = 0  # the lists are what it was all for, so they get a budget of their own
        for place, read in self.registrations.deferred:
            self._start(place.file, read)
        for file in sorted(self._cut_short):
            self._sources.note(file, "is too intricate to follow in full, so some tools may be missing.")

    def _guess_at_uncalled(self) -> None:
        """Entry points and callbacks are called from outside. Callers tend to stand after what they call."""
        while self._uncalled:
            function = self._uncalled.pop()
            if function.node in self._called or function.node in self.registrations.handlers:
                continue
            file, work = function.scope.module.path, partial(self._call_blindly, function)
            self.registrations.guess = Guess(is_dead=partial(self._is_dead, function))
            if function.node.may_start_server and function.scope.module.mentions_mcp:
                self._start(file, work)
            else:
                self._attempt(work, _STEPS_FOR_AN_UNLIKELY_START)
        self.registrations.guess = None

    def _is_dead(self, function: Function) -> bool:
        name = function.node.name
        is_plain = name not in ("", "main") and function.owner is None
        return is_plain and not function.is_handed_over and self._sources.mentions(name) < 2

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > self._step_limit:
            raise _OutOfSteps

    def _start(self, file: Path, work: Callable[[], object]) -> None:
        if not self._attempt(work, STEPS_FOR_A_START):
            self._cut_short.add(file)

    def _attempt(self, work: Callable[[], object], steps: int) -> bool:
        """Whether it was traced to its end. A failure costs only this work."""
        outer = self.frame, self.doubt, self._stack, self._step_limit - self._steps
        self.frame, self.doubt, self._stack = Frame(), 0, []
        self._step_limit = min(self._steps + steps, STEPS_IN_ALL)
        try:
            work()
        except (_OutOfSteps, RecursionError):
            return False
        finally:
            self.frame, self.doubt, self._stack, remaining = outer
            self._step_limit = self._steps + remaining
        return True

    def load(self, specifier: str, importer: Module) -> Value:
        key = specifier, importer.path
        if key not in self._imports:
            find = self._sources.find_python if importer.is_python else self._sources.find_script
            self._imports[key] = find(*key)
        if path := self._imports[key]:
            return self._module(path)
        return (
            Unknown()
            if specifier.startswith(".")
            else Unknown(specifier.removeprefix("node:"), imported=True)
        )

    def submodule(self, package: Module, name: str) -> Value:
        if package.path.name == "__init__.py":
            return self.load(f".{name}", package)
        if package.is_python and package.path.suffix != ".py":
            return self.load(f".{name}", Module(path=package.path / "__init__.py"))
        return Unknown()

    def _module(self, path: Path) -> Value:
        if path in self._modules:
            return self._modules[path]
        if path.suffix == ".json":
            self._modules[path] = _from_json(self._sources.data(path))
            return self._modules[path]
        source = b"" if path.is_dir() else self._sources.read(path)
        module = self._modules[path] = Module(exact=False, path=path)
        module.mentions_mcp = b"mcp" in source.lower() or b"modelcontextprotocol" in source
        module.speaks_protocol = b"tools/list" in source
        holder = Record({"exports": module}, exact=False)
        scope = Scope(
            module, names=module.fields if module.is_python else {"exports": module, "module": holder}
        )
        for statement in self._sources.translate(path, source).statements if source else ():
            work = partial(self.evaluate, statement, scope)
            if isinstance(statement, s.If) and not module.mentions_mcp:  # some script's `__main__` guard
                self._attempt(work, _STEPS_FOR_AN_UNLIKELY_START)
            else:
                self._start(path, work)
        self._modules[path] = holder.fields["exports"]
        return self._modules[path]

    def made(self, value: Function | Class | Record, scope: Scope, line: int) -> Value:
        if isinstance(value, Function):
            if value.node.mentions_tools and value.node not in self._called:
                self._uncalled.append(value)
            return value
        return self.registrations.made(value, scope.module, Place(scope.module.path, line))

    def call_syntax(self, callee: s.Node, arguments: Arguments, scope: Scope) -> Value:
        arguments.module = scope.module
        if isinstance(callee, s.Name) and callee.name in library.COMPILER_HELPERS:
            result = library.call_function(self, callee.name, arguments)
            return Unknown() if result is NOT_HANDLED else result
        if not isinstance(callee, s.Member):
            return self.call(self.evaluate(callee, scope), arguments)
        owners = [owner for owner in options(self.evaluate(callee.owner, scope)) if owner is not None]
        key = self.evaluate(callee.key, scope)
        arguments.receiver = _last_name(callee.owner)
        arguments.method = key if isinstance(key, str) else ""
        with self.in_doubt(len(owners) > 1):
            return either([self._call_member(owner, key, arguments) for owner in owners or [Unknown()]])

    def _call_member(self, owner: Value, key: Value, arguments: Arguments) -> Value:
        result = library.call_method(self, owner, arguments.method, arguments)
        return self.call(self.member(owner, key), arguments) if result is NOT_HANDLED else result

    def call(self, callee: Value, arguments: Arguments) -> Value:
        choices = [option for option in options(callee) if option is not None]
        self.spend(len(choices))
        with self.in_doubt(len(choices) > 1):
            return either([self._call_one(choice, arguments) for choice in choices])

    def _call_one(self, callee: Value, arguments: Arguments) -> Value:
        if isinstance(callee, Function):
            return self._call_function(callee, arguments)
        if isinstance(callee, Class):
            return self.instantiate(callee, arguments)
        if isinstance(callee, Native):
            return callee.call(arguments)
        if not isinstance(callee, Unknown):
            return Unknown()
        for value in arguments.values:
            if isinstance(value, Function):
                value.is_handed_over = True
        result = library.call_function(self, callee.origin, arguments)
        if result is NOT_HANDLED:
            result = self.registrations.called(callee, arguments)
        return _built_by(callee, arguments) if result is NOT_HANDLED else result

    def _call_function(self, function: Function, arguments: Arguments) -> Value:
        node = function.node
        self._called.add(node)
        is_worn = self._wasted[node] > _PATIENCE[node.mentions_tools]
        if is_worn or len(self._stack) > _MAX_DEPTH or self._stack.count(node) > _MAX_RECURSION:
            return Unknown()
        scope = self._scope_of_call(function, arguments)
        outer, self.frame = self.frame, Frame(function.awaits)
        self._stack.append(node)
        steps, progress = self._steps, self.registrations.progress
        try:
            self.evaluate(node.body, scope)
            return self.frame.yielded or either(self.frame.returned or [None])
        except _OutOfSteps:
            if len(self._stack) > 1:
                self._called.discard(node)  # it still gets a start of its own
            raise
        finally:
            self._stack.pop()
            if self.registrations.progress == progress:
                self._wasted[node] += self._steps - steps - self.frame.steps_in_callees
            outer.steps_in_callees += self._steps - steps
            self.frame = outer

    def _scope_of_call(self, function: Function, arguments: Arguments) -> Scope:
        node, values, keywords = function.node, list(arguments.values), dict(arguments.keywords)
        scope = Scope(function.scope.module, function.scope, doubt=self.doubt)
        if node.receiver == "this":
            scope.names |= {"this": function.this or Unknown(), "arguments": Items(list(values))}
        elif function.this is not None and node.receiver != "none":
            values.insert(0, function.this)
        if function.owner and node.receiver != "none":
            scope.names["super"] = Super(function.owner, function.this)
        for parameter in node.parameters:
            if isinstance(parameter, s.Spread):
                self.bind(parameter.value, Items(values, self.doubt), scope)
                values = []
            elif values:
                self.bind(parameter, values.pop(0), scope)
            else:
                name = _last_name(parameter.target if isinstance(parameter, s.Default) else parameter)
                self.bind(parameter, keywords.pop(name, Unknown() if arguments.blind else None), scope)
        if node.keyword_rest:
            scope.names[node.keyword_rest] = Record(keywords, self.doubt, exact=not arguments.blind)
        return scope

    def _call_blindly(self, function: Function) -> None:
        with self.in_doubt():
            if (kind := function.owner) and function.node.receiver != "none":
                this = kind.instance or self.instantiate(kind, Arguments(blind=True))
                function = replace(function, this=kind if function.node.receiver == "class" else this)
            if function.node not in self._called:
                self.call(function, Arguments(blind=True))


def _built_by(callee: Unknown, arguments: Arguments) -> Unknown:
    """A library's result is taken to hold what it was given, as `Tool(name="search")` does."""
    first = arguments[0]
    fields = dict(first.fields if type(first) is Record else {}) | arguments.keywords
    if texts(first) and callee.last_name == "Tool":
        fields["name"] = first
    wrapped = first if isinstance(first, Function) else arguments.keywords.get("fn")
    wraps = wrapped if isinstance(wrapped, Function) else None
    return Unknown(callee.origin, callee.imported, callee.made_at or arguments.place, fields, wraps)


def _last_name(node: s.Node) -> str:
    if isinstance(node, s.Member) and isinstance(node.key, s.Constant):
        return str(node.key.value)
    return node.name if isinstance(node, s.Name) else ""


def _from_json(data: object, depth: int = 0) -> Value:
    if depth > _MAX_DEPTH:
        return Unknown()
    if isinstance(data, dict):
        return Record({key: _from_json(value, depth + 1) for key, value in data.items()})
    return Items([_from_json(item, depth + 1) for item in data]) if isinstance(data, list) else data
