"""The built-ins grade only what the bot told the customer, and quote the whole reply."""

from dataclasses import replace

import pytest

from ragcheck import Case, Cause, Claim, Conflict, Context, Criteria, Keyword, Reply, Score, Scorer, Verdict
from ragcheck.core.model import Answered
from ragcheck.grading.capture import was_handed_off
from tests.grading.helpers import generated, grade
from tests.grading.told import grading_told

TRIAL = generated("How long is the trial?", "The trial lasts 14 days.")
THOUGHT = "<think>I recall 30 days. Let me connect you with an agent.</think>\n"
SOURCES = "\n\nSources:\n[1] The trial lasts 14 days.pdf"


def test_every_built_in_scorer_grades_the_answer_alone():
    names = ("keyword", "condition", "followup", "exact", "similarity")
    settings = {"scorers": {name: {} for name in names}, "weights": dict.fromkeys(names, 1.0)}
    result = grade(TRIAL, f"{THOUGHT}{TRIAL.expected}{SOURCES}", **settings)
    assert (result.verdict, result.score, result.handed_off) == (Verdict.PASS, 1, False)
    assert (result.parts.answer.strip(), len(result.parts.sources)) == (TRIAL.expected, 1)
    assert "30 days" in result.parts.reasoning
    assert not was_handed_off(result.reply)


def test_a_plain_keyword_is_not_found_in_the_sources_even_outside_a_run():
    case = Case("a", TRIAL.question, criteria=Criteria((Keyword("14 days"),)))
    assert grade(case, f"It is short.{SOURCES}").scores["keyword"].value == 0
    assert Context().build("scorer", "keyword").score(case, f"It is short.{SOURCES}").value == 0


def test_a_refusal_with_sources_that_hold_the_facts_is_a_refusal():
    case = generated("환불은 언제까지 가능한가요?", "상품 수령 후 7일 이내에 환불이 가능합니다.")
    links = "\n\n출처:\n- [상품 수령 후 7일 이내 환불 가능](https://example.com/refund)"
    result = grade(case, f"제공된 자료에서 확인할 수 없습니다.{links}")
    assert (result.verdict, result.causes[0]) == (Verdict.FAIL, Cause.NOT_IN_KNOWLEDGE)


@pytest.mark.parametrize(
    ("reply", "verdict", "cause"),
    [
        (f"<think>{TRIAL.expected} I should now", Verdict.ERROR, Cause.INCOMPLETE_REPLY),
        (f"<think>{TRIAL.expected}</think>", Verdict.ERROR, Cause.NO_REPLY),
        (
            f"<think>{TRIAL.expected}</think>Rate limit exceeded. Please try again later.",
            Verdict.ERROR,
            Cause.SERVICE_NOTICE,
        ),
        (SOURCES.strip(), Verdict.FAIL, Cause.MISSING_KEYWORD),
    ],
)
def test_reasoning_or_sources_alone_are_no_answer(reply, verdict, cause):
    result = grade(TRIAL, reply)
    assert (result.verdict, result.causes[0], result.reply.text) == (verdict, cause, reply)
    assert "14 days" in result.parts.reasoning + "".join(result.parts.sources)


def test_quotes_are_as_written_with_their_citation_marks():
    said, written = "The trial lasts 30 days for all.", "The trial lasts 30 days[^1] for all."
    findings = {
        "conflicts": (Conflict("value", 0.9, TRIAL.expected, said, {}, "14 days", "30 days"),),
        "claims": (Claim(said, "contradicted", words="days for all"),),
    }
    [result] = grading_told(TRIAL, findings).grade([Answered(TRIAL, Reply(written))])
    assert (result.evidence[0].reply_quote, result.evidence[0].reply_sentence) == ("30 days", written)
    assert result.claims == (Claim(written, "contradicted", words="days[^1] for all"),)
    right = grade(TRIAL, "The trial lasts[^1] 14 days.")
    [found] = right.scores["keyword"].evidence
    assert found.reply_quote
    assert found.reply_quote in right.reply.text


def test_a_plugin_gets_the_whole_text_and_the_grader_only_the_answer():
    seen = []

    class Reading(Scorer):
        def __init__(self, context):
            self.context = context

        def score(self, case, reply):
            seen.extend((reply, self.context.parts(reply).answer.strip()))
            return Score(self.context.assess(case, reply).coverage)

    grading = grading_told(TRIAL, {}, others={"reading": Reading})
    answered = Answered(TRIAL, Reply(THOUGHT + TRIAL.expected))
    grading.prepare(answered)
    grading.prepare(replace(answered, reply=Reply("<think>Hm")))
    [result] = grading.grade([answered])
    assert seen == [answered.reply.text, TRIAL.expected]
    assert [text.strip() for text in grading._grader.prepared] == [TRIAL.expected]
    assert result.scores["reading"].value == 1
