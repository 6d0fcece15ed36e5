from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import Case, InputError
from ragcheck.cases.selection import select, uncovered_note
from ragcheck.core.settings import Selection

CASES = [
    Case("a", "A?", topic="HT_PAY", frequency="High", paraphrases=("A1?", "A2?")),
    Case("b", "B?", topic="TS_APP", frequency=12),
    Case("c", "C?", topic="TS_LOGIN", frequency="3"),
    Case("d", "D?", topic="Cards > Gold"),
]


@pytest.mark.parametrize(
    ("selection", "ids"),
    [
        (Selection(topics=("ts_*",)), "bc"),
        (Selection(topics=("Cards", "ht_pay")), "ad"),
        (Selection(ids=("c", "a")), "ac"),
        (Selection(frequency=("high",)), "a"),
        (Selection(frequency=("3",)), "bc"),
        (Selection(topics=("TS_*",), frequency=("4",)), "b"),
    ],
)
def test_filters_keep_the_order(selection, ids):
    assert [case.id for case in select(CASES, selection, None)] == list(ids)


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean 'TS_LOGIN'"):
        select(CASES, Selection(topics=("TS_LOGN",)), None)
    with pytest.raises(InputError, match="No question meets all"):
        select(CASES, Selection(topics=("TS_APP",), ids=("a",)), None)


def test_paraphrases_follow_their_question_and_are_not_counted():
    asked = select(CASES, Selection(paraphrases=5), 2)
    assert [(case.question, case.cluster) for case in asked] == [
        ("A?", "a"),
        ("A1?", "a"),
        ("A2?", "a"),
        ("B?", "b"),
    ]
    assert len({case.id for case in asked}) == 4


@given(st.lists(st.sampled_from("aaaaabbc"), min_size=1, max_size=30), st.integers(1, 35), st.integers(0, 5))
def test_a_sample_covers_every_topic_whatever_the_order(topics, size, seed):
    cases = [Case(str(number), "Q?", topic=topic) for number, topic in enumerate(topics)]
    selection = Selection(sample=size, seed=seed)
    sample = select(cases, selection, None)
    assert len(sample) == min(size, len(cases))
    assert len({case.topic for case in sample}) == min(size, len(set(topics)))
    assert sample == select(cases[::-1], selection, None)[::-1]
    assert bool(uncovered_note(cases, selection)) == (size < len(set(topics)))


def test_a_sample_is_in_proportion_and_changes_with_its_seed():
    cases = [Case(str(number), "Q?", topic="big" if number < 80 else "small") for number in range(100)]
    first, second = (select(cases, Selection(sample=10, seed=seed), None) for seed in (0, 1))
    assert Counter(case.topic for case in first) == {"big": 8, "small": 2}
    assert first != second
