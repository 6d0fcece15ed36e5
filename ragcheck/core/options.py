"""Checks values from config against annotations, with pydantic, and words what is wrong with them."""

import inspect
import os
from collections.abc import Callable, Mapping
from dataclasses import Field, fields, is_dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.secrets import environment_secrets, hide_secrets

_WANTED = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "string": "text",
    "path": "a path",
    "list": "a list, such as [a,b]",
    "tuple": "a list, such as [a,b]",
    "dict": "a group of settings, each set as {key}.KEY=VALUE",
    "dataclass": "a group of settings, each set as {key}.KEY=VALUE",
    "literal": "{expected}",
}
_BOUNDS = {"ge": "{:g} or more", "gt": "more than {:g}", "le": "{:g} or less", "lt": "less than {:g}"}


def checked(value: Any, annotation: Any, key: str) -> Any:
    """`value` as the annotation's type, or an error that names the place under the setting `key`.

    A dataclass is a group of settings. A validator's `ValueError` continues the sentence "'key' ...".
    """
    if type(value) is annotation and annotation in (bool, int, str):
        return value
    # Imported here, since most options are settled above and `import ragcheck` is to stay quick.
    from pydantic import ConfigDict, TypeAdapter, ValidationError

    rules = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)
    try:
        # In a list, since only then do the rules reach a dataclass.
        [result] = TypeAdapter(list[annotation], config=rules).validate_python([value])
    except ValidationError as error:
        raise InputError(_explained(error.errors(), value, annotation, key)) from error
    _refuse_booleans_as_numbers(value, result, key)
    return result


def factory_arguments(factory: Callable[..., Any], options: Mapping[str, Any], key: str) -> dict[str, Any]:
    """A factory's parameters are its options, which stand under the setting `key`."""
    try:
        signature = inspect.signature(factory, eval_str=True)
    except NameError:
        signature = inspect.signature(factory)
    parameters = {name: p for name, p in signature.parameters.items() if name != "context"}
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
    arguments = dict(options)
    for name, value in options.items():
        if name not in parameters and not takes_any:
            raise InputError(f"There is no setting '{key}.{name}'.{suggestion(name, parameters)}")
        if name in parameters and _is_checkable(parameters[name].annotation):
            arguments[name] = checked(value, parameters[name].annotation, f"{key}.{name}")
    for name, p in parameters.items():
        if p.default is p.empty and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL) and name not in options:
            raise InputError(f"Set '{key}.{name}'.")
    return arguments


def _refuse_booleans_as_numbers(value: Any, result: Any, key: str) -> None:
    """pydantic reads `true` as 1, unless it is so strict that it refuses "5" from the environment too."""
    if isinstance(value, bool) and type(result) in (int, float):
        raise InputError(f"'{key}' must be a number, not {value!r}.")
    if is_dataclass(result):
        result = {name: getattr(result, part.name, None) for name, part in _fields(result).items()}
    if isinstance(value, Mapping) and isinstance(result, Mapping):
        for name, inner in value.items():
            read = result.get(name, result.get(str(name)))
            _refuse_booleans_as_numbers(inner, read, f"{key}.{name}".lstrip("."))
    elif isinstance(value, list | tuple) and isinstance(result, list | tuple):
        for index, (inner, read) in enumerate(zip(value, result, strict=False)):
            _refuse_booleans_as_numbers(inner, read, f"{key}[{index}]")


def _is_checkable(annotation: Any) -> bool:
    """Any other annotation is left to the factory, which may take more than it says."""
    origin = get_origin(annotation)
    if origin in (Union, UnionType):
        return all(map(_is_checkable, get_args(annotation)))
    is_scalar = annotation in (bool, int, float, str, NoneType)
    return is_scalar or origin in (Literal, Annotated) or is_dataclass(annotation)


def _explained(errors: list[Any], value: Any, annotation: Any, key: str) -> str:
    first = errors[0]
    place = _place(first, value, key)
    if first["type"] == "unexpected_keyword_argument":
        *path, name = first["loc"][1:]
        return f"There is no setting '{place}'.{suggestion(str(name), _names_at(annotation, path))}"
    if first["type"] == "missing":
        return f"Set '{place}.{first['loc'][-1]}'."
    if first["type"] == "value_error":
        return f"'{place}' {first['ctx']['error']}"
    # A union gives an error for each of its members.
    wanted = dict.fromkeys(_wanted(error, place) for error in errors if _place(error, value, key) == place)
    given = first["input"]
    hint = " To sweep over several values, add -m." if isinstance(given, str) and "," in given else ""
    return f"'{place}' must be {' or '.join(wanted)}, not {_quoted(given)}.{hint}"


def _quoted(given: Any) -> str:
    """What came from the environment may be a secret, and a sweep stores its jobs' errors."""
    for name, value in os.environ.items():
        if value and value == given:
            return f"the value of {name}"
    return hide_secrets(repr(given), environment_secrets(whatever_the_name=True))


def _place(error: Any, value: Any, key: str) -> str:
    """pydantic's path also names the members of unions, which are no steps into the value."""
    for step in error["loc"][1:]:
        if isinstance(value, Mapping) and step in value:
            key, value = f"{key}.{step}".lstrip("."), value[step]
        elif isinstance(value, list | tuple) and isinstance(step, int):
            key, value = f"{key}[{step}]", value[step]
    return key


def _wanted(error: Any, key: str) -> str:
    context = error.get("ctx", {})
    for bound, wording in _BOUNDS.items():
        if bound in context:
            return wording.format(context[bound])
    if wording := _WANTED.get(error["type"].partition("_")[0], ""):
        return wording.format(key=key, **context)
    return f"another value ({error['msg']})"


def _fields(dataclass: Any) -> dict[str, Field[Any]]:
    """By their names in config, where `pass` is no keyword."""
    return {part.metadata.get("alias", part.name): part for part in fields(dataclass)}


def _names_at(annotation: Any, path: list[Any]) -> list[str]:
    """The settings of the group that the path leads to."""
    if not is_dataclass(annotation):
        return [name for argument in get_args(annotation) for name in _names_at(argument, path)]
    parts = _fields(annotation)
    for depth, step in enumerate(path, 1):
        if step in parts:
            return _names_at(parts[step].type, path[depth:])
    return list(parts)
