"""Reads a list or an object that was written into a text, as JSON or as Python and NumPy print it."""

import ast
import json
import re
import warnings

_LONGEST_PRINTED = 1_000_000  # characters
# NumPy prints no commas, and Python would run such neighbours together.
_STRING = re.compile(r"""('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")([\s,]++(?=['"]))?|['"].*""", re.DOTALL)


def written_value(text: str) -> object:
    """None if the text is neither. Nothing in it is run."""
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        if len(text) > _LONGEST_PRINTED:
            return None
    with_commas = _STRING.sub(lambda found: f"{found[1]}," if found[2] else found[0], text)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _value(ast.parse(with_commas, mode="eval").body)
    except (ValueError, SyntaxError, MemoryError, RecursionError):
        return None


def _value(node: ast.expr | None) -> object:
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.List | ast.Tuple):
        return [_value(item) for item in node.elts]
    if isinstance(node, ast.Dict):
        return {str(_value(key)): _value(item) for key, item in zip(node.keys, node.values, strict=True)}
    if isinstance(node, ast.Call):  # Document(page_content='…'), or array(['…'])
        return _value(node.args[0]) if node.args else {word.arg: _value(word.value) for word in node.keywords}
    if isinstance(node, ast.UnaryOp) or (isinstance(node, ast.Name) and node.id == "nan"):
        return None
    raise ValueError("not a printed value")
