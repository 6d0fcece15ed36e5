"""The message catalogue, and a message's way through stored files."""

import ast
import json
import pickle
from collections import Counter
from dataclasses import dataclass
from string import Formatter

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import Cause, StopRun, hide_secrets, message
from ragcheck.core.errors import describe
from ragcheck.core.messages import catalogue, sentences, worded
from ragcheck.store.records import from_record, to_record
from tests.whole.test_design import ROOT, SOURCE, nodes


@dataclass
class Holder:
    text: str
    notes: tuple[str, ...] = ()


def blanks(phrase):
    return {name for _, name, _, _ in Formatter().parse("".join(phrase)) if name}


def test_korean_has_every_phrase_with_the_same_blanks():
    english, korean = ({key: blanks(text) for key, text in catalogue(code).items()} for code in ("en", "ko"))
    assert korean == english
    assert {f"{part}.{cause}" for part in ("cause", "finding", "advice") for cause in Cause} <= set(english)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_each_section_stands_in_one_file(language):
    files = (ROOT / "ragcheck/core/locales" / language).glob("*.yaml")
    sections = Counter(name for file in files for name in yaml.safe_load(file.read_bytes()))
    assert max(sections.values()) == 1


def test_each_message_in_the_source_is_in_the_catalogue_with_its_values():
    calls = [
        call
        for file in SOURCE
        for call in nodes(file, ast.Call)
        if ast.unparse(call.func) == "message" and isinstance(call.args[0], ast.Constant)
    ]
    assert len(calls) > 50
    for call in calls:
        given_values = {keyword.arg for keyword in call.keywords}
        wanted = blanks(catalogue("en")[call.args[0].value])
        assert None in given_values or wanted <= given_values, ast.unparse(call)


@given(st.text(), st.lists(st.text(), max_size=3), st.integers(0, 10**6))
def test_a_message_survives_storing_whatever_text_it_holds(name, missed, number):
    count = message("reason.keywords", found=0, n=number)
    text = sentences(message("reason.missing", count=count, missed=missed), name)
    record = json.loads(json.dumps(to_record(vars(Holder(text, (name, count))))))
    assert record["text"] == text
    for back in (from_record(Holder, record), pickle.loads(pickle.dumps(Holder(text, (name, count))))):
        assert back == Holder(text, (name, count))
        assert worded(back.text, "ko") == worded(text, "ko") != text
        assert [worded(note, "ko") for note in back.notes] == [name, worded(count, "ko")]


def test_a_key_of_another_release_leaves_the_english():
    record = {"text": "Something new.", "messages": {"text": {"key": "no.such", "values": {}}}}
    assert worded(from_record(Holder, record).text, "ko") == "Something new."


def test_a_hidden_secret_is_hidden_in_every_language():
    inner = message("reason.grader_failed", error="key s3cret-value refused")
    hidden = hide_secrets(message("stopped.errors", n=5, error=inner), ["s3cret-value"])
    assert "s3cret" not in json.dumps(to_record({"text": hidden}))
    assert "key *** refused" in worded(hidden, "ko")


def test_an_error_gives_its_message_back():
    assert worded(describe(StopRun(message("stopped.interrupted"))), "ko") == "실행을 중단했습니다."
