"""A plugin that was written against the release works: every hook, and all that its context holds."""

import json
import os
from pathlib import Path

import pytest

import ragcheck
from tests.released.support import HERE, command, losses, read_json, write
from tests.released.surface import plain

PLUGIN_FILE = HERE / "team_plugin" / "plugin.py"
PLUGIN = f"plugins=[{PLUGIN_FILE}]"
FAQ = "Is it free? ~> Yes, it is free.\nWhen do you open? ~> We open at ten.\n"


def question(id, text="Is it free?", expected="It is free, please come.", **keys):
    return {"id": id, "question": text, "expected": expected, "keywords": ["free"], **keys}


def run(questions, *overrides):
    write("team.json", json.dumps(questions))
    return ragcheck.run(PLUGIN, "questions=team.json", "concurrency=1", *overrides, out="run")


@pytest.mark.parametrize("adapter", ["auto", "team_arrows"])
def test_an_adapter_and_a_generator(adapter):
    write("faq.arrows", FAQ)
    write("conf/ragcheck.yaml", f"plugins: ['{PLUGIN_FILE}']\ngenerators:\n  topic:\n    topic: shop\n")

    command("mode=generate", "faq=faq.arrows", f"adapter={adapter}", "out=generated")

    assert not losses(
        [{"question": "Is it free?", "topic": "shop"}, {"expected": "We open at ten.", "topic": "shop"}],
        read_json("generated/test-questions.json")["questions"],
    )


def test_a_target_that_wraps_another():
    questions = [question("free", turns=["Really?"]), question("other", "And now?")]

    (result,) = run(questions, "target=signed", "count=1", "timeout=9").results

    assert (result.reply.text, result.reply.ended_by) == ("It is free, please come. Thank you.", "parroted")
    assert read_json("seen.json") == {
        "cases": 2,
        "sample": None,
        "chats": 1,
        "chat": {"id": "free", "timeout": 9, "turns": ["Really?"]},
        "folder": "run",
    }


def test_a_target_that_wraps_a_packaged_one_for_a_sample():
    command(PLUGIN, "company=kmong", "count=1", "target=signed", "+target.inner=agent", "out=run")

    assert ragcheck.load_run("run").results[0].reply.text.endswith(" Thank you.")
    assert read_json("seen.json")["sample"] == "kmong"


def test_a_target_amends_its_reply():
    assert run([question("free")], "target=late").results[0].reply.text == "One part. And the rest."


def test_a_target_fails_and_stops():
    texts = ("Crash?", "Silent?", "Stop?", "Never asked?")

    stopped = run([question(str(number), text) for number, text in enumerate(texts)], "target=parrot")

    assert [result.causes for result in stopped.results[:2]] == [("target_error",), ("no_reply",)]
    assert "Never asked?" not in [result.case.question for result in stopped.results]
    assert "quota" in stopped.info.stopped
    assert stopped.exit_status == 3


def test_a_target_diagnoses_itself(capsys):
    command(PLUGIN, "mode=doctor", "target=signed")
    assert "The pen has ink" in capsys.readouterr().out

    command(PLUGIN, "mode=doctor", "target=signed", "target.signature=''", status=2)


@pytest.mark.parametrize("option", ["+target.inner=nobody", "+target.signatur=x"])
def test_options_are_checked_against_the_factory(option):
    with pytest.raises(ragcheck.InputError):
        run([question("free")], "target=signed", option)


def test_scorers_an_aggregator_and_a_reporter():
    questions = [
        question("polite"),
        question("curt", "Does it cost?", "It is free."),
        question("asks", "It broke.", "Repairs are free.", follow_up_info={"should_ask": True}),
    ]
    choices = ("target=parrot", "scorers=[polite,short]", "aggregate=longest", "reporters=verdicts")

    graded = run(questions, *choices)

    polite, curt, asks = graded.results
    found = ragcheck.Evidence("found", "please", reply_quote="please")
    assert not losses(
        {"value": 1, "reason": "Polite.", "evidence": [plain(found)], "details": {"prepared": True}},
        plain(ragcheck.load_run("run").results[0].scores["polite"]),
    )
    assert (polite.score, curt.score) == pytest.approx((1, 0.65 / 0.75))
    assert (curt.scores["short"].value, graded.info.weights["short"]) == (1, 0)
    assert "short" not in asks.scores
    assert graded.summary.usage["polite"] == {"prepared": 3}
    assert graded.summary.aggregates["longest"] == {"characters": 24}
    assert Path("run/verdicts.txt").read_text("utf-8").splitlines()[:2] == ["team 2", "polite PASS"]


@pytest.mark.parametrize(("weight", "verdict"), [(0, "PASS"), (0.2, "ERROR")])
def test_a_scorer_that_raises_costs_the_result_only_if_it_has_a_weight(weight, verdict):
    choices = ("target=parrot", "scorers=short", f"weights.short={weight}")

    (result,) = run([question("one", "Unscorable?")], *choices).results

    assert (result.verdict, result.scores["short"].failed) == (verdict, True)


def test_a_scorer_for_doubtful_verdicts_sees_only_those():
    sample = {"plugins": [PLUGIN_FILE], "company": "kmong", "target": "agent"}
    before = ragcheck.run(**sample, out="before")

    now = ragcheck.run(mode="rescore", run="before", scorers="second_look", out="now")

    doubtful = [result.case.id for result in before.results if not result.sure]
    assert 0 < len(doubtful) < len(before.results)
    assert [result.case.id for result in now.results if "second_look" in result.scores] == doubtful


def test_a_mode_and_a_judge(capsys):
    write("faq.arrows", FAQ)

    command(PLUGIN, "mode=survey", "judge=lenient", "greeting=안녕", "faq=faq.arrows", "out=done", status=1)

    printed = capsys.readouterr()
    assert "안녕 [bold]team" in printed.out
    assert "lenient-1" in printed.out
    assert "Only a survey." in printed.err
    assert read_json("done/survey.json") == {
        "score": 4,
        "raw": "?",
        "cache": os.environ["RAGCHECK_CACHE"],
        "interactive": False,
        "entries": 2,
    }


def test_a_modes_input_error_is_printed(capsys):
    command(PLUGIN, "mode=survey", status=2)

    assert "The survey needs a judge." in capsys.readouterr().err


def test_every_setting_reaches_a_plugin_typed(context_of, stored):
    numbers = {"count": 4, "repeats": 2, "concurrency": 5, "timeout": 9.5, "rate_limit": 30}
    numbers |= {"chat_cost": 0.1, "max_chats": 8, "max_handoffs": 1}
    switches = {"headless": False, "confirm": False, "overwrite": True}
    paths = {"faq_root": "data", "questions": "data/moon/test-questions.json", "out": "new"}
    paths |= {"baseline": "runs/baseline", "run": "runs/finished", "overrules": "overrules.jsonl"}
    groups = {
        "select": {"topics": ["a"], "ids": ["b"], "frequency": ["high"], "sample": 3, "seed": 7},
        "gate": {"min_score": 0.5, "max_regressions": 1, "no_decline": True},
        "report": {"language": "ko", "mask": True},
    }
    typed = numbers | switches | paths
    typed |= {f"{group}.{key}": value for group, keys in groups.items() for key, value in keys.items()}
    others = (
        "company=moon url=example.com target=http target.retries=0 adapter=csv adapter.header=2 judge=openai "
        "judge.retries=1 aggregate=qp reporters=junit scorers=exact weights.exact=0.3 thresholds.pass=0.9 "
        "thresholds.partial=0.5 gate.topics.a=0.4 select.paraphrases=2 select.only=failed"
    )

    context = context_of(*(f"{key}={value}" for key, value in typed.items()), *others.split())

    settings = context.settings
    assert not losses(numbers | switches | groups, plain(settings))
    assert {key: getattr(settings, key) for key in paths} == {key: stored / paths[key] for key in paths}
    assert not losses(
        {
            "mode": "probe",
            "company": "moon",
            "url": "https://example.com",
            "faq": None,
            "replies": None,
            "resume": None,
            "target": {"name": "http", "options": {"retries": 0}},
            "adapter": {"name": "csv", "options": {"header": 2}},
            "judge": {"name": "openai", "options": {"retries": 1}},
            "aggregate": {"name": "qp", "options": {}},
            "generators": {"geval": {"paraphrases": 3}},
            "scorers": {"keyword": {}, "exact": {"ignore_case": True}},
            "weights": {"keyword": 0.4, "exact": 0.3},
            "thresholds": {"passing": 0.9, "partial": 0.5},
            "reporters": {"html": {}, "junit": {}},
            "select": {"margin": None, "paraphrases": 2, "only": ["failed"]},
            "gate": {"topics": {"a": 0.4}},
            "plugins": [str(stored / "probe.py")],
            "config": {"timeout": 9.5, "thresholds": {"pass": 0.9}},
        },
        plain(settings),
    )
    assert {"timeout", "weights.exact"} <= settings.typed
    assert "weights.keyword" not in settings.typed
    assert (context.cases, context.sample) == ((), None)
