"""Replies that the release stored whole are split into parts when they are graded again."""

import json
from pathlib import Path

import pytest

import ragcheck
from tests.released.support import RESULTS, command, read_json, unchanged

pytestmark = pytest.mark.usefixtures("stored")


def test_the_releases_results_open_with_no_stage():
    run = ragcheck.load_run("runs/finished")
    assert {result.stage for result in run.results} == {None}
    assert dict(run.summary.stages) == {"retrieval": 0, "knowledge": 0, "generation": 0}


def test_a_rescored_reply_is_split_into_parts():
    command("mode=rescore", "run=runs/finished", "out=plain", status=3)
    plain = next(r for r in read_json(Path("plain", RESULTS))["results"] if r["verdict"] == "PASS")
    thought, source = "It may be 99 days, or it may not be possible.", "help-99.pdf"
    whole = f"<think>{thought}</think>\n{plain['answer']} [1]\n\nSources:\n[1] {source}"
    log = Path("runs/finished/chats.jsonl")  # in the working copy
    lines = [json.loads(line) for line in log.read_text("utf-8").splitlines()]
    for line in lines:
        if line["event"] == "reply" and line["id"] == plain["id"]:
            assert line["format_version"] == 1 and "sources" not in line["reply"]
            line["reply"]["text"] = whole
    log.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")

    with unchanged("runs"):
        command("mode=rescore", "run=runs/finished", "out=split", status=3)

    split = next(r for r in read_json(Path("split", RESULTS))["results"] if r["id"] == plain["id"])
    parts = split["parts"]
    assert (split["answer"], split["score"], split["stage"]) == (whole, plain["score"], None)
    assert (parts["answer"], parts["reasoning"]) == (plain["answer"], thought)
    assert [source in text for text in parts["sources"]] == [True]
