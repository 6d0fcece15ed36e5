import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import InputError, JudgeError
from ragcheck_geval.answers import Completion, read_judgement
from ragcheck_geval.rubric import read_rubric
from ragcheck_geval.weighting import CannotWeigh, Token, weighted_score

SCHEMA = read_rubric("faq").schema


def tokens(*pieces):
    return [
        Token(piece, 0.0)
        if isinstance(piece, bytes)
        else Token(next(iter(piece)).encode(), 0.0, [(text, math.log(p)) for text, p in piece.items()])
        for piece in pieces
    ]


@pytest.mark.parametrize("scale", ["[1, 3]", "{min: 1, max: 3}", "{1: 틀림, 3: 맞음}"])
def test_a_scale_has_three_spellings(tmp_path, scale):
    path = tmp_path / "tone.yaml"
    path.write_text(f"criteria: [공손함]\nsteps: [읽는다]\nscale: {scale}\n", "utf-8-sig")
    rubric = read_rubric(str(path))
    assert (rubric.name, rubric.share(2)) == ("tone", 0.5)
    assert "1. 읽는다" in rubric.instructions


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "criteria, steps and scale"),
        ("criteria: [", "cannot be read"),
        ("criteria: a\nsteps: b\nscale: [1, 5]", r"\$.steps"),
        ("criteria: a\nsteps: [b]\nscale: [5, 1]", "at scale"),
        ("criteria: a\nsteps: [b]\nscale: [[1], 2]", "at scale"),
        ("criteria: a\nsteps: [b]\nscale: {1: only}", "at scale"),
    ],
)
def test_a_bad_rubric_is_named_with_its_fault(tmp_path, text, message):
    (tmp_path / "bad.yaml").write_text(text)
    with pytest.raises(InputError, match=f"(?s)bad.yaml.*{message}"):
        read_rubric(str(tmp_path / "bad.yaml"))


def test_a_nested_score_and_split_characters_do_not_mislead():
    split = [bytes([byte]) for byte in "환불".encode()]
    stream = tokens(
        b'{"a":{"score":', {"1": 1}, b'},"reason":"', *split, b'","score":', {"4": 0.5, "2": 0.5}, b"}"
    )
    assert weighted_score(stream, "score", 4, range(1, 6)) == pytest.approx(3)


@pytest.mark.parametrize(
    ("pieces", "chosen"), [([{"1": 0.9, "9": 0.1}, b"0"], 10), ([{"9": 0.6, "1": 0.4}], 9)]
)
def test_the_first_digit_of_ten_is_not_taken_for_one(pieces, chosen):
    with pytest.raises(CannotWeigh):
        weighted_score(tokens(b'{"score":', *pieces, b"}"), "score", chosen, range(11))


@given(st.dictionaries(st.sampled_from("12345"), st.floats(1e-6, 1), min_size=1))
def test_a_weighted_score_is_the_mean_of_its_alternatives(chances):
    mean = sum(int(point) * chance for point, chance in chances.items()) / sum(chances.values())
    found = weighted_score(
        tokens(b'{"score": ', chances, b"}"), "score", int(next(iter(chances))), range(1, 6)
    )
    assert found == pytest.approx(mean)


@given(st.lists(st.sampled_from(['{"score":', "{", "}", "3", "7", "1e999", '"', ",", "```", "[", "\\", " "])))
def test_any_text_is_a_score_on_the_scale_or_the_judges_error(pieces):
    text = "".join(pieces)
    try:
        assert 1 <= read_judgement(Completion(text, tokens=tokens(text.encode())), SCHEMA).data["score"] <= 5
    except JudgeError as error:
        assert error.raw == text
