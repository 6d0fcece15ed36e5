"""What must hold whatever the model says. Its states are random here, and its classifiers extreme."""

import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import Context
from ragcheck.core.assessment import Assessment, Conflict, FactCheck
from ragcheck.core.errors import InputError
from ragcheck.core.model import Case
from ragcheck.facts.model.classifiers import Classifiers, fitted_classifiers
from ragcheck.facts.model.clauses import clause_spans
from ragcheck.facts.model.entailment import LAYERS, WIDTH, Reading, pack
from ragcheck.facts.model.opinion import Opinion, Sight
from ragcheck.facts.model.reading import plan
from ragcheck.facts.model.revision import MOST_LOST, is_settled, revise
from ragcheck.facts.model.windows import Texts, windows_of
from ragcheck.facts.rules.generate import generate_criteria
from ragcheck.facts.rules.right_answers import best_reading

QUESTION = "How do refunds work?"
FACTS = ("Refunds take 7 days.", "Gift cards cannot be refunded.")
CASE = Case("q", QUESTION, " ".join(FACTS), criteria=generate_criteria(QUESTION, " ".join(FACTS)))
REPLY = "Your money is back in a week. That excludes vouchers."


def assessed(*credits, conflict=0.0):
    facts = tuple(FactCheck(fact, 1.0, credit) for fact, credit in zip(FACTS, credits, strict=True))
    return Assessment(facts, (Conflict("value", conflict, FACTS[0], "a week"),) if conflict else ())


def revised(assessment, *, credit, conflict):
    texts, random = Texts.of(CASE, REPLY, assessment), np.random.default_rng(0)
    sights = []
    for window in windows_of(texts):
        states = 3 + len(window.reference_spans) + len(window.reply_spans)
        flat = random.normal(size=3 + states * len(LAYERS) * WIDTH).astype(np.float32)
        sights.append(Sight(window, Reading.unpack(flat, window.pair)))
    classifiers = Classifiers(
        fitted_classifiers().probes, {"credit": {"bias": credit}, "conflict": {"bias": conflict}}
    )
    return revise(Opinion(texts, assessment, sights), classifiers)


def test_a_rescued_fact_is_shown_with_words_of_the_reply():
    after = revised(assessed(0.2, 0.3), credit=9, conflict=-9)
    assert after.coverage == 1
    assert all(check.reply_quote and check.reply_quote in REPLY for check in after.facts)


def test_low_entailment_takes_only_so_much():
    after = revised(assessed(0.9, 0.9), credit=-9, conflict=-9)
    assert after.coverage == pytest.approx(0.9 - MOST_LOST)
    assert not after.contradictions
    assert revised(assessed(1, 1), credit=-9, conflict=-9).coverage == 1


def test_a_list_that_lacks_an_item_is_not_rescued():
    question, expected = "What must I bring?", "Bring your licence, a credit card and the booking voucher."
    case = Case("q", question, expected, criteria=generate_criteria(question, expected))
    _, assessment = best_reading(case, "Bring your licence and a credit card.")
    assert any(check.credit < 0.6 and is_settled(check) for check in assessment.facts)


def test_a_new_contradiction_quotes_both_sides():
    (conflict,) = revised(assessed(0.9, 0.9), credit=9, conflict=9).contradictions
    assert conflict.expected_quote in FACTS
    assert conflict.reply_quote in ("Your money is back in a week.", "That excludes vouchers.")


def test_a_doubtful_conflict_can_be_cleared_and_a_plain_one_cannot():
    assert not revised(assessed(1, 1, conflict=0.7), credit=9, conflict=-9).contradictions
    assert revised(assessed(1, 1, conflict=0.99), credit=9, conflict=-9).contradictions


def test_a_reply_about_something_else_is_neither_contradicted_nor_rescued():
    after = revised(assessed(0.1, 0.1), credit=9, conflict=9)
    assert (after.contradictions, after.coverage) == ([], pytest.approx(0.1))


@pytest.mark.parametrize(
    "reply", [CASE.expected, "Let me connect you to a human agent.", "환불은 일주일 정도 걸립니다.", "?!"]
)
def test_what_the_rules_settle_never_reaches_the_model(reply):
    case, assessment = best_reading(CASE, reply)
    assert plan(case, reply, assessment)[1] == []


def test_a_huge_reply_is_cut_down_to_what_bears_on_the_facts():
    padding = " ".join(f"Our shop number {number} opens early on weekdays." for number in range(1100))
    reply = f"{padding} We never refund a gift card. {padding}"
    case, assessment = best_reading(CASE, reply)
    (window,) = windows_of(Texts.of(case, reply, assessment))
    assert len(window.pair.hypothesis) < 1000
    assert "We never refund a gift card." in window.pair.hypothesis


def test_a_fact_that_a_person_wrote_is_read_too():
    assessment = Assessment((FactCheck("Fees are kept.", 1.0, 0.0),))
    (window,) = windows_of(Texts.of(replace(CASE, expected=""), REPLY, assessment))
    assert window.pair.premise == f"{QUESTION} Fees are kept."


PIECES = [
    "Refunds take a week",
    "환불은 7일 이내 가능하며",
    "возврат невозможен",
    ". ",
    ", but ",
    "; ",
    "\n- ",
    "😊",
    " ",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=150).map("".join)


@given(TEXTS, TEXTS)
def test_a_windows_clauses_are_those_of_the_whole_texts(expected, reply):
    facts = tuple(FactCheck(expected[start:end], 1.0, 0.5) for start, end in clause_spans(expected))
    texts = Texts.of(Case("q", QUESTION, expected), reply, Assessment(facts))
    for window in windows_of(texts) if texts.reply_spans else ():
        pair = window.pair
        for inner, inner_spans, whole, spans in (
            (pair.premise, pair.premise_spans, expected, window.reference_spans),
            (pair.hypothesis, pair.hypothesis_spans, reply, window.reply_spans),
        ):
            assert spans
            assert [inner[a:b].strip() for a, b in inner_spans] == [whole[a:b].strip() for a, b in spans]


def test_a_clauses_state_is_the_mean_of_its_tokens():
    (window,) = windows_of(Texts.of(CASE, REPLY, assessed(0, 0)))
    sides, ends = np.array([-1, 0, 0, 0, 0, -1, 1, -1]), np.array([0, 3, 28, 35, 50, 0, 4, 0])
    states = np.arange(8, dtype=np.float32)[:, np.newaxis].repeat(len(LAYERS) * WIDTH, axis=1)
    reading = Reading.unpack(pack(window.pair, np.zeros(3, np.float32), states, sides, ends), window.pair)
    assert reading.premise_clauses[:, 0].tolist() == [2.5, 4]
    assert reading.hypothesis_clauses[:, 0].tolist() == [6, 6]  # the second was cut off


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(InputError, match=r"pip install '\.\[semantic\]'"):
        Context().build("scorer", "semantic")
