"""Which of the two scorers `judge=` brings in."""

import json

import pytest

import ragcheck
from tests.geval.model_server import Answer

ROW = {"question": "How long is the trial?", "reference": "It lasts 14 days.", "answer": "It lasts 14 days."}


@pytest.fixture
def scorers(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "replies.jsonl").write_text(json.dumps(ROW))
    server.play(Answer())

    def run(*overrides, out="out"):
        if "judge=openai" in overrides:
            overrides += (f"judge.base_url={server.url('openai')}",)
        if not any(override.startswith("run=") for override in overrides):
            overrides += ("replies=replies.jsonl",)
        weights = ragcheck.run(*overrides, out=out).info.weights
        return {name: weight for name, weight in weights.items() if name in ("judge", "geval")}

    return run


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ([], {"judge": 0}),
        (["weights.geval=0"], {"geval": 0}),
        (["scorers.geval.only_unsure=false"], {"geval": 1}),
        (["scorers=geval"], {"geval": 1}),
        (["scorers=judge", "weights.geval=0.5"], {"judge": 0, "geval": 0.5}),
    ],
)
def test_what_is_typed_decides(scorers, overrides, expected):
    assert scorers("judge=openai", *overrides) == expected


@pytest.mark.parametrize("config", ["weights: {geval: 1.0}", "scorers: {geval: {rubric: faq}}"])
def test_a_config_file_counts_even_with_the_default_values(scorers, tmp_path, config):
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf" / "ragcheck.yaml").write_text(config)
    assert scorers("judge=openai") == {"geval": 1}


def test_a_stored_run_keeps_its_choice_until_it_is_changed(scorers):
    scorers(out="plain")
    assert scorers("mode=rescore", "run=plain", "judge=openai", out="bare") == {"judge": 0}
    assert scorers("mode=rescore", "run=bare", "weights.geval=2", out="weighted") == {"geval": 2}
    assert scorers("mode=rescore", "run=weighted", "judge=openai", out="again") == {"geval": 2}
    for run in ("bare", "weighted"):
        assert scorers("mode=rescore", f"run={run}", "judge=none", out=f"{run}-none") == {}


@pytest.mark.parametrize(
    ("override", "words"),
    [("weights.judge=1", "set weights.geval"), ("scorers.geval.rubrik=x", "scorers.geval.rubric")],
)
def test_a_setting_that_would_do_nothing_is_refused(scorers, override, words):
    with pytest.raises(ragcheck.InputError, match=words):
        scorers("judge=openai", override)
