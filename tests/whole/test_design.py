"""Rules of the design that import-linter cannot state."""

import ast
from pathlib import Path

import pytest

import ragcheck

ROOT = Path(__file__).parents[2]
SOURCE = sorted([*ROOT.glob("ragcheck/**/*.py"), *ROOT.glob("plugins/**/*.py")])


def nodes(file, kind):
    return [node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, kind)]


@pytest.mark.parametrize("file", sorted(ROOT.glob("ragcheck/scorers/*.py")), ids=lambda file: file.name)
def test_built_in_scorers_use_only_exported_names(file):
    plain = [alias.name for node in nodes(file, ast.Import) for alias in node.names]
    assert not [name for name in plain if name.startswith("ragcheck")]
    for node in nodes(file, ast.ImportFrom):
        assert not node.level
        for alias in node.names if node.module.startswith("ragcheck") else ():
            assert alias.name in ragcheck.__all__
    private = [node.attr for node in nodes(file, ast.Attribute) if ast.unparse(node.value) != "self"]
    assert not [name for name in private if name.startswith("_") or name in ("assessor", "registry")]


def test_every_public_class_has_a_docstring():
    bare = [
        f"{file.relative_to(ROOT)}: {node.name}"
        for file in SOURCE
        for node in nodes(file, ast.ClassDef)
        if not node.name.startswith("_") and not ast.get_docstring(node)
    ]
    assert bare == []


def test_the_core_names_no_target_or_scorer_of_a_plugin():
    theirs = {"demo", "agent", "geval", "qp"}
    # In the last two, "agent" is a page's or a stream's own word.
    exempt = {"trend.py", "staff.py", "stream.py"}
    named = [
        f"{file.relative_to(ROOT)}: {node.value}"
        for file in ROOT.glob("ragcheck/**/*.py")
        for comparison in nodes(file, ast.Compare | ast.Return | ast.Assign)
        for node in ast.walk(comparison)
        if isinstance(node, ast.Constant) and node.value in theirs and file.name not in exempt
    ]
    assert named == []


def test_grading_names_no_scorer():
    scorers = set(ragcheck.Context().registry.names("scorer"))
    texts = {node.value for file in ROOT.glob("ragcheck/grading/*.py") for node in nodes(file, ast.Constant)}
    assert not texts & scorers
