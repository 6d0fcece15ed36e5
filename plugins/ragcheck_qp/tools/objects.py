"""Members, classes and calls, over values that may be only partly known."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ragcheck_qp.tools.syntax import CONSTRUCTOR, FIELD_INITIALISER
from ragcheck_qp.tools.values import (
    MAX_ITEMS,
    Arguments,
    Class,
    Either,
    Function,
    Instance,
    Items,
    Link,
    Module,
    Record,
    Super,
    Unknown,
    Value,
    either,
    is_plain,
    options,
    plain,
)


class ObjectModel(ABC):
    """How the members of traced objects, classes and modules are read and written."""

    def __init__(self) -> None:
        self.doubt = 0  # how many undecided branches enclose the code at hand
        self._following: set[Link] = set()

    @abstractmethod
    def call(self, callee: Value, arguments: Arguments) -> Value: ...

    @abstractmethod
    def submodule(self, package: Module, name: str) -> Value: ...

    @abstractmethod
    def spend(self, steps: int) -> None: ...

    @contextmanager
    def in_doubt(self, doubtful: bool = True) -> Iterator[None]:
        self.doubt += doubtful
        try:
            yield
        finally:
            self.doubt -= doubtful

    def apply(self, callee: Value, *values: Value) -> Value:
        return self.call(callee, Arguments(list(values)))

    def follow(self, value: Value) -> Value:
        if isinstance(value, Either) and any(isinstance(option, Link) for option in value.options):
            return either(map(self.follow, value.options))
        if not isinstance(value, Link):
            return value
        if value in self._following:
            return Unknown()
        self._following.add(value)
        try:
            return value.read()
        finally:
            self._following.discard(value)

    def member(self, owner: Value, key: Value) -> Value:
        if isinstance(owner, Either) or isinstance(key, Either):
            owners = [option for option in options(owner) if option is not None]
            self.spend(len(owners) * len(options(key)))
            return either(self.member(one, name) for one in owners for name in options(key))
        key = plain(key)
        if isinstance(owner, Unknown):
            return (
                owner.fields[key]
                if key in owner.fields
                else owner.member(key if isinstance(key, str) else "")
            )
        if isinstance(owner, Items):
            return _item(owner, key)
        if isinstance(owner, Function):
            return owner.name if key in ("name", "__name__") else owner.fields.get(key, _doc(owner, key))
        if isinstance(owner, Super):
            return self._inherited(owner.kind.lineage()[1:], owner.kind, key, owner.this)
        if not isinstance(owner, Record):
            return Unknown()
        if isinstance(key, Unknown):
            return either(self.values_of(owner))
        return self._field(owner, key)

    def _field(self, owner: Record, key: Value) -> Value:
        if isinstance(owner, Class):
            if key in ("name", "__name__") and not any(key in kind.fields for kind in owner.lineage()):
                return owner.name
            return self._inherited(owner.lineage(), owner, key, owner)
        if key in owner.fields:
            value = self.follow(owner.fields[key])
            is_method = isinstance(value, Function) and value.node.receiver == "this" and value.this is None
            return self._bound(value, owner) if is_method else value
        if isinstance(owner, Instance):
            is_kind = key in ("__class__", "constructor")
            return owner.kind if is_kind else self._inherited(owner.kind.lineage(), owner.kind, key, owner)
        if isinstance(owner, Module):
            return self.submodule(owner, key) if isinstance(key, str) else Unknown()
        return None if owner.exact and key not in ("size", "length") else Unknown()

    def _inherited(self, lineage: list[Class], kind: Class, key: Value, this: Value) -> Value:
        for older in lineage:
            if key in older.fields:
                found = options(self.follow(older.fields[key]))
                return either(self._bound(one, this) if isinstance(one, Function) else one for one in found)
        return either(base.member(str(key)) for base in kind.library_bases())

    def _bound(self, function: Function, this: Value) -> Value:
        receiver = function.node.receiver
        if receiver == "none" or (receiver == "first" and isinstance(this, Class)):
            return function
        if receiver == "class" and isinstance(this, Instance):
            this = this.kind
        bound = replace(function, this=this)
        return self.apply(bound) if function.node.is_getter else bound

    def set_member(self, owner: Value, key: Value, value: Value) -> None:
        for one in options(owner):
            for name in map(plain, options(key)):
                if isinstance(one, Function | Unknown):
                    one.fields[name] = value
                elif isinstance(one, Items):
                    self.extend(one, [value])
                elif isinstance(one, Record):
                    unsure = self.doubt > one.doubt or isinstance(owner, Either)
                    one.exact &= not unsure and is_plain(name)
                    one.fields[name] = (
                        either([one.fields[name], value]) if unsure and name in one.fields else value
                    )

    def extend(self, target: Items, values: list[Value]) -> None:
        target.exact &= self.doubt <= target.doubt and not any(isinstance(value, Unknown) for value in values)
        target.items += values[: MAX_ITEMS - len(target.items)]

    def merge(self, target: Value, source: Value) -> None:
        for one in options(source):
            if isinstance(target, Record) and (isinstance(one, Unknown) or not getattr(one, "exact", True)):
                target.exact = False
            if isinstance(one, Record | Unknown):
                with self.in_doubt(isinstance(source, Either)):
                    for key, value in list(one.fields.items()):
                        self.set_member(target, key, self.follow(value))

    def keys_of(self, owner: Value) -> list[Value]:
        keys: list[Value] = []
        for one in options(owner):
            if isinstance(one, Items):
                keys += range(len(one.items))
            elif isinstance(one, Record):
                keys += [key for key in one.fields if key not in ("__esModule", FIELD_INITIALISER)]
            elif one is not None:
                keys.append(Unknown())
        self.spend(len(keys))
        return list(dict.fromkeys(keys))

    def pairs_of(self, owner: Value) -> list[tuple[Value, Value]]:
        return [
            (key, self._field(one, key) if isinstance(one, Record) else self.member(one, key))
            for one in options(owner)
            for key in self.keys_of(one)
        ]

    def values_of(self, owner: Value) -> list[Value]:
        return [value for _, value in self.pairs_of(owner)]

    def elements(self, value: Value) -> list[Value]:
        """What a loop over `value` may meet."""
        found: list[Value] = []
        for one in options(value):
            if isinstance(one, Items):
                found += one.items
            elif isinstance(one, Class):
                found += [member for member in one.fields.values() if isinstance(member, Instance)]
            elif type(one) is Record:
                found += (
                    [Items(list(pair)) for pair in self.pairs_of(one)] if one.is_map else list(one.fields)
                )
            elif one is not None:
                found.append(Unknown())
        self.spend(len(found))
        return list(dict.fromkeys(found)) if isinstance(value, Either) else found

    def instantiate(self, kind: Class, arguments: Arguments) -> Value:
        if members := [member for member in self.elements(kind) if member.is_enum]:
            return either([member for member in members if plain(member) == plain(arguments[0])] or members)
        instance = kind.instance = Instance(doubt=self.doubt, exact=False, kind=kind)
        for older in reversed(kind.lineage()):
            if initialiser := older.fields.get(FIELD_INITIALISER):
                self.apply(self._bound(initialiser, instance))
        if not any(CONSTRUCTOR in older.fields for older in kind.lineage()):
            names = dict.fromkeys(name for older in reversed(kind.lineage()) for name in older.annotated)
            instance.fields |= dict(zip(names, arguments.values, strict=False)) | arguments.keywords
        self.call(self.member(instance, CONSTRUCTOR), replace(arguments, method=CONSTRUCTOR))
        if any("__post_init__" in older.fields for older in kind.lineage()):
            self.apply(self.member(instance, "__post_init__"))
        return instance


def make_enum(kind: Class) -> None:
    """If `kind` is a Python enum, turn its constants into members."""
    if any(base.last_name.endswith("Enum") for base in kind.library_bases()):
        for name, value in kind.fields.items():
            if not isinstance(value, Function) and not name.startswith("_"):
                is_auto = isinstance(value, Unknown) and value.last_name == "auto"
                fields = {"name": name, "value": name.lower() if is_auto else value}
                kind.fields[name] = Instance(fields, exact=False, kind=kind, is_enum=True)


def _item(owner: Items, key: Value) -> Value:
    if isinstance(key, str):
        return len(owner.items) if key == "length" and owner.exact else Unknown()
    if isinstance(key, int) and owner.exact:
        return owner.items[key] if -len(owner.items) <= key < len(owner.items) else None
    return either(owner.items)


def _doc(function: Function, key: Value) -> Value:
    return function.node.doc if key == "__doc__" else Unknown()
