"""Registers the built-in graders."""

from ragcheck.core.hookspecs import Register, hookimpl


@hookimpl
def ragcheck_register_graders(register: Register) -> None:
    register("rules", "ragcheck.facts.rules.grader:RulesGrader")
    register("model", "ragcheck.facts.model.grader:ModelGrader")
