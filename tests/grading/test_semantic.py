"""`scorers=semantic` shows what its grader found. `tests/model` runs it with the model."""

from ragcheck import Case, Context, FactCheck, Reply
from ragcheck.core.model import Answered
from ragcheck.scorers.semantic import SemanticScorer
from tests.grading.told import grading_told

TIME, FEE = "Refunds take 5 days", "A fee of $2 applies"
CASE = Case("refund", "How long does a refund take?", f"{TIME}. {FEE}.")


def scored(*facts):
    grading = grading_told(CASE, {"facts": facts}, others={"semantic": SemanticScorer})
    return grading.grade([Answered(CASE, Reply("One working week."))])[0].scores["semantic"]


def test_only_a_needed_fact_is_missed():
    stated = FactCheck(TIME, 1, 1)
    enough, short = scored(stated, FactCheck(FEE, 0, 0)), scored(stated, FactCheck(FEE, 1, 0))
    assert (enough.value, enough.causes, [item.status for item in enough.evidence]) == (1, (), ["found"])
    assert (short.causes, short.evidence[1].status) == (("missing_keyword",), "missed")


def test_the_details_hold_the_credits_with_and_without_the_model():
    details = scored(FactCheck(TIME, 1, 1)).details
    [by_rules] = details["credits_by_rules"]
    assert (details["credits"], by_rules < 1) == ([1], True)


def test_another_device_draws_a_warning(capsys):
    SemanticScorer(Context(), device="cuda")
    assert "device=cuda is not used" in capsys.readouterr().err
