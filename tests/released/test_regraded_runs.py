"""Under today's grader, the release's runs and question files gain, and break no regression gate."""

import shutil
from pathlib import Path

import pytest

import ragcheck
from ragcheck.store.manifest import read_manifest
from tests.released import shop_bot
from tests.released.support import RESULTS, command, read_json, unchanged

pytestmark = pytest.mark.usefixtures("stored")

ASK = ("company=moon", *shop_bot.SETTINGS)
GATES = ("gate.max_regressions=0", "gate.no_decline=true")


def loosened(cases):
    return [case.id for case in cases if any(item.if_needed for item in case.criteria.every)]


@pytest.mark.parametrize("baseline", ["runs/baseline", "runs/masked", "runs/judged", "runs/sweep/1"])
@pytest.mark.parametrize("only_results", [False, True])
def test_the_same_replies_meet_a_regression_gate_under_any_grading(baseline, only_results):
    if only_results:
        baseline = shutil.copy(Path(baseline, RESULTS), "kept.json")
    with unchanged("runs"):
        # So harsh that only the regrading can keep the gate met.
        run = ragcheck.run(*ASK, *GATES, "scorers=exact", "weights.exact=9", baseline=baseline)
    assert (run.comparison.regraded, run.comparison.difference, run.exit_status) == (True, 0, 0)


def test_criteria_from_the_old_generator_are_no_regression():
    run = ragcheck.run("faq=data/moon/faq.json", *shop_bot.SETTINGS, "count=5", baseline="runs/baseline")
    assert (run.comparison.paired, run.comparison.difference) == (5, 0)
    assert not [warning for warning in run.comparison.warnings if "criteria" in warning]


@pytest.mark.parametrize(("run", "baseline"), [("new", "runs/finished"), ("runs/finished", "new")])
def test_comparing_regrades_the_older_run_on_either_side(run, baseline):
    command(*ASK, "out=new")
    with unchanged("runs", "new"):
        command("mode=compare", f"run={run}", f"baseline={baseline}", "out=compared")
    figures = read_json("compared/comparison.json")
    assert figures["regraded"]
    assert figures["newly_passing" if run == "new" else "newly_failing"] == ["shipping", "refund"]


def test_old_results_gain_a_pass_rate_and_parts():
    run = ragcheck.load_run("runs/finished")
    assert (run.summary.pass_rate, run.summary.grader) == (3 / 5, {})
    assert [result.parts.answer for result in run.results] == [result.reply.text for result in run.results]


def test_only_criteria_that_nobody_edited_are_taken_as_generated():
    with unchanged("data"):
        ragcheck.run(*ASK, out="fresh")
    ragcheck.run(mode="rescore", run="runs/baseline", out="again")
    unedited = ["shipping", "phone", "wrapping", "login"]
    for folder in ("runs/baseline", "again", "fresh"):
        manifest = read_manifest(Path(folder))
        assert (loosened(manifest.cases), loosened(map(manifest.as_graded, manifest.cases))) == ([], unedited)


def test_an_old_runs_answers_stand_for_the_faq():
    shutil.rmtree("data")
    knowledge = read_manifest(Path("runs/masked")).known.knowledge
    assert knowledge.has_whole_faq
    assert {document.name for document in knowledge.documents} >= {"shipping", "refund", "wrapping"}
