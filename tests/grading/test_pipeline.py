import math
from dataclasses import replace

import pytest

from ragcheck import Cause, Context, InputError, Reply, Score, Scorer, Settings, StopRun, Verdict
from ragcheck.core.model import Answered
from ragcheck.core.registry import Registration
from ragcheck.grading.pipeline import Grading
from ragcheck.grading.verdict import Rulings, decide
from tests.grading.helpers import generated

CASE = generated("How long is the trial?", "The trial lasts 14 days.")


class Scripted(Scorer):
    def __init__(self, *outcomes):
        self.outcomes = list(outcomes)
        self.prepared = []

    def prepare(self, replies):
        self.prepared += [reply for _, reply in replies]

    def score(self, case, reply):
        outcome = self.outcomes.pop(0)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def usage(self):
        return {"calls": len(self.prepared)}


def grader_with(scorer, weight=1.0):
    defaults = Settings()
    settings = replace(
        defaults, scorers={**defaults.scorers, "extra": {}}, weights={**defaults.weights, "extra": weight}
    )
    context = Context(settings)
    context.registry._registered["scorer"]["extra"] = Registration("scorer", "extra", "test", lambda: scorer)
    return Grading(context, [CASE])


def answered(*replies):
    return [Answered(CASE, Reply(reply)) for reply in replies]


@pytest.mark.parametrize(
    "outcome",
    [
        RuntimeError("boom"),
        Score(math.nan),
        Score(1.5),
        Score("1"),
        0.5,
        Score(1.0, details={"x": math.nan}),
        Score(1.0, details={"x": object()}),
        Score(1.0, causes=(3,)),
        Score(1.0, ruling="maybe"),
    ],
)
def test_a_failing_scorer_costs_only_its_own_score(outcome):
    broken, fine = grader_with(Scripted(outcome, Score(1.0))).grade(answered(CASE.expected, CASE.expected))
    assert (broken.verdict, broken.score, broken.causes) == (Verdict.ERROR, None, (Cause.SCORER_ERROR,))
    assert broken.scores["keyword"].value == 1
    assert fine.verdict is Verdict.PASS


def test_a_scorer_of_weight_zero_is_shown_and_never_counts():
    low, broken = grader_with(Scripted(Score(0.0), ValueError()), weight=0).grade(
        answered(*[CASE.expected] * 2)
    )
    assert (low.score, low.scores["extra"].value) == (1, 0)
    assert (broken.verdict, broken.scores["extra"].failed) == (Verdict.PASS, True)


def test_stop_run_halts_the_scorer_and_keeps_earlier_scores():
    grader = grader_with(Scripted(Score(1.0), StopRun("Over quota.")))
    results = grader.grade(answered(*[CASE.expected] * 3))
    assert [result.verdict for result in results] == [Verdict.PASS, Verdict.ERROR, Verdict.ERROR]
    assert grader.stopped == "Over quota."


def test_a_failed_capture_reaches_no_scorer():
    scorer = Scripted(Score(1.0))
    grader = grader_with(scorer)
    cut = Answered(CASE, Reply("The trial", Cause.INCOMPLETE_REPLY), repeat=2)
    first, _ = grader.grade([cut, *answered(CASE.expected)])
    assert (first.verdict, first.causes, first.repeat) == (Verdict.ERROR, (Cause.INCOMPLETE_REPLY,), 2)
    assert scorer.prepared == [CASE.expected]
    assert grader.usage() == {"extra": {"calls": 1}}


def test_a_second_opinion_is_asked_only_about_doubts():
    scorer = Scripted(Score(0.0))
    scorer.only_when_unsure = True
    grader = grader_with(scorer, weight=5)
    asking = generated("It crashes.", "Reinstall it. If it still crashes, tell us your phone model.")
    sure, doubtful = grader.grade(
        [*answered(CASE.expected), Answered(asking, Reply("Which phone model is it?"))]
    )
    assert scorer.prepared == ["Which phone model is it?"]
    assert "extra" not in sure.scores
    assert (doubtful.verdict, doubtful.sure) == (Verdict.FAIL, True)


def test_bad_scorer_options_fail_before_any_reply():
    with pytest.raises(InputError, match=r"no setting 'scorers\.keyword\.fuzzy'"):
        Grading(Context(Settings(scorers={"keyword": {"fuzzy": True}})), [])


def test_a_result_can_be_decided_again_from_its_parts():
    settings = Settings()
    for result in Grading(Context(settings), [CASE]).grade(answered("14 days.", "30 days.", "I don't know.")):
        again = decide(result.scores, settings.weights, settings.thresholds, Rulings.of(result))
        assert again == (result.score, result.verdict)
