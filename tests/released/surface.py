"""Describes an exported name as JSON values. `surface.json` holds what this gave for the release."""

import dataclasses
import enum
import inspect
from collections.abc import Mapping
from pathlib import Path

# Not part of the contract: the default model follows its maker's, and the others are ragcheck's own objects.
FREE_DEFAULTS = ("chat_model", "amend", "advance", "registry", "terminal", "composed")


def describe(value):
    if inspect.isfunction(value):
        return describe_function(value)
    if not inspect.isclass(value):
        return {}
    bases = {base.__name__: True for base in value.__mro__[1:] if base.__module__ not in ("abc", "enum")}
    if issubclass(value, enum.Enum):
        return {"bases": bases, "enum": {member.name: member.value for member in value}}
    description = {"bases": bases, "members": describe_members(value)}
    if inspect.isfunction(value.__init__):
        description["parameters"] = describe_parameters(value)
    if inspect.isabstract(value):
        description["abstract"] = sorted(value.__abstractmethods__)
    return description


def describe_function(function):
    return {"parameters": describe_parameters(function), "async": inspect.iscoroutinefunction(function)}


def describe_members(cls):
    members = {name: {} for name in getattr(cls, "__dataclass_fields__", ())}
    for name, member in inspect.getmembers(cls):
        if name.startswith("_") or name in members or hasattr(Exception, name):
            continue
        if inspect.isfunction(member):
            members[name] = describe_function(member)
        else:
            members[name] = {"value": member} if isinstance(member, str | int | float) else {}
    return members


def describe_parameters(function):
    parameters = {}
    for position, (name, parameter) in enumerate(inspect.signature(function).parameters.items()):
        description = parameters[name] = {"kind": parameter.kind.name}
        if parameter.kind is not parameter.KEYWORD_ONLY and parameter.kind is not parameter.VAR_KEYWORD:
            description["position"] = position
        if parameter.default is not parameter.empty:
            description["default"] = (
                "any" if name in FREE_DEFAULTS else plain(default_of(function, parameter))
            )
    return parameters


def default_of(function, parameter):
    field = getattr(function, "__dataclass_fields__", {}).get(parameter.name)
    return field.default_factory() if field and callable(field.default_factory) else parameter.default


def plain(value):
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list | frozenset):
        return [plain(item) for item in value]
    return str(value) if isinstance(value, Path) else value
