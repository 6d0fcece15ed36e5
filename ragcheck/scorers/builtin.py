"""Registers the built-in scorers."""

from ragcheck.core.hookspecs import Register, hookimpl


@hookimpl
def ragcheck_register_scorers(register: Register) -> None:
    register("keyword", "ragcheck.scorers.criteria:KeywordScorer")
    register("condition", "ragcheck.scorers.criteria:ConditionScorer")
    register("followup", "ragcheck.scorers.followup:FollowupScorer")
    register("exact", "ragcheck.scorers.exact:ExactScorer")
    register("similarity", "ragcheck.scorers.similarity:SimilarityScorer")
    register("semantic", "ragcheck.scorers.semantic:SemanticScorer")
