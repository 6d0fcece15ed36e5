"""Follows values through statements and expressions. An unsettled condition is followed both ways."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ragcheck_qp.tools import syntax as s
from ragcheck_qp.tools.objects import ObjectModel, make_enum
from ragcheck_qp.tools.operations import operate
from ragcheck_qp.tools.values import (
    Arguments,
    Class,
    Either,
    Function,
    Items,
    Link,
    Module,
    Place,
    Record,
    Scope,
    Unknown,
    Value,
    either,
    options,
    texts,
    truth,
)

RETURNED, JUMPED = object(), object()


@dataclass
class Frame:
    """The state of one call that is being traced."""

    awaits: bool = False
    returned: list[Value] = field(default_factory=list)
    yielded: Items | None = None
    steps_in_callees: int = 0


class Evaluator(ObjectModel):
    """Works out what is known of each node's value."""

    def __init__(self) -> None:
        super().__init__()
        self.frame = Frame()
        self._handlers: dict[type[s.Node], Callable[[Any, Scope], Value]] = {
            s.Constant: lambda node, scope: node.value,
            s.Name: lambda node, scope: self._look_up(node.name, scope),
            s.Jump: lambda node, scope: JUMPED,
            s.Opaque: self._opaque,
            s.Member: self._member,
            s.ListOf: self._list,
            s.RecordOf: self._record,
            s.Call: self._call,
            s.Operation: self._operation,
            s.Assign: self._assign,
            s.Declare: self._declare,
            s.Block: self._block,
            s.If: self._if,
            s.Loop: self._loop,
            s.Return: self._return,
            s.Yield: self._yield,
            s.Import: self._import,
            s.Alias: self._alias,
            s.Lambda: self._lambda,
            s.ClassOf: self._class,
            s.Decorated: self._decorated,
        }

    @abstractmethod
    def call_syntax(self, callee: s.Node, arguments: Arguments, scope: Scope) -> Value: ...

    @abstractmethod
    def load(self, specifier: str, importer: Module) -> Value: ...

    @abstractmethod
    def made(self, value: Function | Class | Record, scope: Scope, line: int) -> Value:
        """Sees each function, class and object literal, and may put another value in its place."""

    def evaluate(self, node: s.Node, scope: Scope) -> Value:
        self.spend(1)
        handler = self._handlers.get(type(node))
        return handler(node, scope) if handler else Unknown()

    def evaluate_all(self, nodes: Sequence[s.Node], scope: Scope) -> list[Value]:
        values: list[Value] = []
        for node in nodes:
            if isinstance(node, s.Spread):
                values += self.elements(self.evaluate(node.value, scope))
            else:
                values.append(self.evaluate(node, scope))
        return values

    def bind(self, target: s.Node, value: Value, scope: Scope, reach: str = "block") -> None:
        match target:
            case s.Name(name):
                home = _home(name, scope, reach)
                unsure = reach != "block" and self.doubt > home.doubt and name in home.names
                home.names[name] = either([home.names[name], value]) if unsure else value
            case s.Member(owner, key):
                self.set_member(self.evaluate(owner, scope), self.evaluate(key, scope), value)
            case s.Default(inner, default):
                if any(option is None or isinstance(option, Unknown) for option in options(value)):
                    given = [option for option in options(value) if option is not None]
                    value = either([*given, self.evaluate(default, scope)])
                self.bind(inner, value, scope, reach)
            case s.ListOf(targets):
                for index, inner in enumerate(targets):
                    if isinstance(inner, s.Spread):
                        self.bind(inner.value, Items(self.elements(value)[index:]), scope, reach)
                    else:
                        self.bind(inner, self.member(value, index), scope, reach)
            case s.RecordOf(entries):
                for name_node, inner in entries:
                    part = self.member(value, self.evaluate(name_node, scope)) if name_node else value
                    self.bind(inner, part, scope, reach)

    def _look_up(self, name: str, scope: Scope | None) -> Value:
        while scope:
            if name in scope.names:
                return self.follow(scope.names[name])
            scope = scope.parent
        return Unknown(name)

    def _opaque(self, node: s.Opaque, scope: Scope) -> Value:
        self.evaluate_all(node.parts, scope)
        return Unknown()

    def _member(self, node: s.Member, scope: Scope) -> Value:
        return self.member(self.evaluate(node.owner, scope), self.evaluate(node.key, scope))

    def _call(self, node: s.Call, scope: Scope) -> Value:
        values = self.evaluate_all(node.arguments, scope)
        keywords = self._record(node.keywords, scope).fields if node.keywords else {}
        return self.call_syntax(
            node.callee, Arguments(values, keywords, Place(scope.module.path, node.line)), scope
        )

    def _list(self, node: s.ListOf, scope: Scope) -> Value:
        made = Items([], self.doubt)
        for item in node.items:
            if isinstance(item, s.Spread):
                source = self.evaluate(item.value, scope)
                made.exact &= getattr(source, "exact", False)
                self.extend(made, self.elements(source))
            else:
                made.items.append(self.evaluate(item, scope))
        return made

    def _record(self, node: s.RecordOf, scope: Scope) -> Value:
        record = Record(doubt=self.doubt)
        for key, value in node.entries:
            if key is None:
                self.merge(record, self.evaluate(value, scope))
            else:
                self.set_member(record, self.evaluate(key, scope), self.evaluate(value, scope))
        return self.made(record, scope, 0)

    def _operation(self, node: s.Operation, scope: Scope) -> Value:
        if node.operator not in ("and", "or", "??"):
            result = operate(node.operator, [self.evaluate(operand, scope) for operand in node.operands])
            self.spend(len(options(result)))
            return result
        kept, goes_on = [], False
        for left in options(self.evaluate(node.operands[0], scope)):
            if node.operator == "??":
                stops = None if isinstance(left, Unknown) else left is not None
            else:
                stops = None if truth(left) is None else truth(left) == (node.operator == "or")
            kept += [left] if stops is not False else []
            goes_on |= stops is not True
        if goes_on:
            with self.in_doubt(bool(kept)):
                kept.append(self.evaluate(node.operands[1], scope))
        return either(kept)

    def _assign(self, node: s.Assign, scope: Scope) -> Value:
        value = self.evaluate(node.value, scope)
        self.bind(node.target, value, scope, node.reach)
        return value

    def _declare(self, node: s.Declare, scope: Scope) -> None:
        _home(node.name, scope, "function").names.setdefault(node.name, None)

    def _inner(self, scope: Scope) -> Scope:
        return Scope(scope.module, scope, doubt=self.doubt, is_block=True)

    def _block(self, node: s.Block, scope: Scope) -> Value:
        scope = self._inner(scope) if node.own_scope else scope
        value = None
        for statement in node.statements:
            value = self.evaluate(statement, scope)
            if value is RETURNED or value is JUMPED:
                break
        return value

    def _if(self, node: s.If, scope: Scope) -> Value:
        known = truth(self.evaluate(node.condition, scope))
        if known is not None:
            return self.evaluate(node.then if known else node.otherwise, scope)
        with self.in_doubt():
            outcomes = [self.evaluate(node.then, scope), self.evaluate(node.otherwise, scope)]
        values = [value for value in outcomes if value is not RETURNED and value is not JUMPED]
        return either(values) if values else JUMPED if JUMPED in outcomes else RETURNED

    def _loop(self, node: s.Loop, scope: Scope) -> Value:
        source = self.evaluate(node.items, scope)
        sure = getattr(source, "exact", False)
        with self.in_doubt(not sure):
            for item in self.elements(source):
                inner = self._inner(scope) if node.own_scope else scope
                self.bind(node.target, item, inner)
                outcome = self.evaluate(node.body, inner)
                if outcome is RETURNED and sure:
                    return RETURNED
        return None

    def _return(self, node: s.Return, scope: Scope) -> Value:
        self.frame.returned.append(self.evaluate(node.value, scope))
        return RETURNED

    def _yield(self, node: s.Yield, scope: Scope) -> Value:
        if self.frame.awaits:
            return self.evaluate(node.value, scope)
        self.frame.yielded = self.frame.yielded or Items([], self.doubt)
        self.extend(self.frame.yielded, self.evaluate_all([node.value], scope))
        return Unknown()

    def _import(self, node: s.Import, scope: Scope) -> Value:
        return either(self.load(name, scope.module) for name in texts(self.evaluate(node.specifier, scope)))

    def _alias(self, node: s.Alias, scope: Scope) -> None:
        names = scope.module.fields if node.exported else _home(node.name, scope, "function").names
        source = self.evaluate(node.module, scope) if node.module else None
        if node.member == "*":
            taken = {key: value for key, value in getattr(source, "fields", {}).items() if key != "default"}
            names.update(taken if scope.module.is_python else taken | names)
            return

        def read() -> Value:
            if node.module is None:
                return self._look_up(node.member, scope)
            is_whole = node.member == "default" and "default" not in getattr(source, "fields", ())
            return source if is_whole else self.member(source, node.member)

        value = read()  # in Python this may load a module, and so register its tools
        is_settled = node.module and not isinstance(value, Unknown | Either | None)
        value = value if is_settled or not isinstance(source, Module | None) else Link(read)
        names[node.name] = either([names[node.name], value]) if self.doubt and node.name in names else value

    def _lambda(self, node: s.Lambda, scope: Scope) -> Value:
        home = scope.parent if scope.of_class and scope.parent and node.name else scope
        return self.made(Function(node, home, scope.of_class), scope, node.line)

    def _class(self, node: s.ClassOf, scope: Scope) -> Value:
        bases = [base for value in self.evaluate_all(node.bases, scope) for base in options(value)]
        kind = Class(doubt=self.doubt, exact=False, name=node.name, bases=bases, annotated=node.annotated)
        self.evaluate(node.body, Scope(scope.module, scope, kind.fields, self.doubt, of_class=kind))
        make_enum(kind)
        for base in bases:
            if isinstance(base, Class):
                base.heirs.append(kind)
        return self.made(kind, scope, node.line)

    def _decorated(self, node: s.Decorated, scope: Scope) -> Value:
        value = self.evaluate(node.value, scope)
        for decorator in reversed(node.decorators):
            result = self.call_syntax(
                decorator, Arguments([value], {}, Place(scope.module.path, node.line)), scope
            )
            known = [option for option in options(result) if not isinstance(option, Unknown | None)]
            value = either(known) if known else value  # a library's decorator keeps the function's name
        return value


def _home(name: str, scope: Scope, reach: str) -> Scope:
    """The scope in which an assignment to `name` lands."""
    if reach == "function":
        while scope.is_block and scope.parent:
            scope = scope.parent
    elif reach == "outer":
        while name not in scope.names and scope.parent:
            scope = scope.parent
    return scope
