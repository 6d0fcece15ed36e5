"""Whether a failure belongs to search, to a document or to the model."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import Assessment, Case, Context, Criteria, Grader, Keyword, Reply, Settings, Verdict
from ragcheck.analysis.overrules import overruled_to
from ragcheck.core.assessor import ChosenGrader
from ragcheck.core.model import Answered
from ragcheck.core.settings import Thresholds
from ragcheck.facts.retrieved import carries_text, sections_of
from ragcheck.grading.pipeline import Grading
from tests.grading.helpers import generated
from tests.grading.stage_examples import LANGUAGES, SITUATIONS, check, graded

EN = LANGUAGES["en"]
REFUND, RIGHT, FILLER = EN["case"], EN["right"], EN["filler"]


@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_stage_in_each_language(language, situation):
    result = check(language, situation, "rules")
    alone = graded(result.case, result.reply.text, [])
    assert (alone.verdict, alone.score, alone.causes, alone.stage) == (
        "FAIL",
        result.score,
        result.causes,
        None,
    )
    assert result.advice.key.startswith(f"advice_{result.stage}.")


@pytest.mark.parametrize(
    "source",
    [
        *("refund-policy.pdf", "Refund policy 2024 (v1.2).docx", "https://help.example.com/a/5-days"),
        *("[Refunds](https://example.com/refunds)", "30-day return policy", "How do I get a refund?"),
        *("환불 정책 안내", "환불은 언제 되나요", "Правила возврата, стр. 3", "Refunds | Acme Help Center"),
        '<a href="https://example.com/refunds">Refund policy</a>',
    ],
)
def test_a_title_a_file_or_a_link_gives_no_stage(source):
    assert graded(REFUND, EN["wrong"], [source]).stage is None


@pytest.mark.parametrize(
    "source",
    [
        "Refunds take 5 days",
        "배송비: 3,000원",
        "환불은 불가합니다",
        "Возврат невозможен.",
        "We ship worldwide.",
        "배송비 3,000원 (5만원 이상 무료)",
        "환불은 영업일 기준 10일 이내 처리",
    ],
)
def test_a_short_statement_is_text(source):
    assert carries_text(source)


def test_the_title_of_an_entry_is_no_text_even_as_a_sentence():
    login = generated("I cannot log in.", "Reset your password.")
    assert graded(REFUND, EN["wrong"], [login.question], others=[login]).stage is None


def test_only_a_failure_has_a_stage():
    assert graded(REFUND, REFUND.expected, [EN["old"]]).stage is None
    assert graded(Case("q", "Hello?"), "Hello.", [RIGHT]).stage is None
    assert graded(REFUND, "<think>Well", [RIGHT]).stage is None
    failed = graded(REFUND, EN["wrong"], [RIGHT])
    passed, partial = (overruled_to(failed, v, "", Thresholds()) for v in (Verdict.PASS, Verdict.PARTIAL))
    assert (passed.stage, passed.stage_evidence, partial.stage) == (None, None, "generation")


def test_sources_in_another_language_are_not_blamed():
    assert graded(REFUND, EN["decline"], [LANGUAGES["ko"]["right"]]).stage is None


def test_the_missed_fact_decides_and_not_the_whole_entry():
    case = generated("What should I bring?", "Bring your driving licence, a credit card and the voucher.")
    said = "Bring your driving licence and a credit card."
    whole = "At pickup you need the voucher, your driving licence and a credit card."
    assert (
        graded(case, said, ["At pickup, bring a credit card and your driving licence."]).stage == "retrieval"
    )
    assert graded(case, said, [whole]).stage == "generation"


def test_of_several_missed_facts_most_decide():
    case = Case(
        "q", "What is included?", criteria=Criteria(tuple(map(Keyword, ("towels", "soap", "parking"))))
    )
    stages = [
        graded(case, "Lots of things are included.", [source]).stage
        for source in ("Rooms have towels and soap.", "Rooms have towels.", FILLER)
    ]
    assert stages == ["generation", "retrieval", "retrieval"]


@pytest.mark.parametrize(
    ("source", "stage"),
    [
        ("Every new account gets a free trial of two weeks.", "generation"),
        ("Pricing (2022): new accounts get a 30-day free trial with all features.", "knowledge"),
        ("| Plan | Length |\n|---|---|\n| Trial | 14 days |\n| Warranty | 30 days |", "generation"),
        ("The trial lasts 7 days.", "knowledge"),
        ("The warranty lasts 30 days.", "retrieval"),
        ("You can start a trial from the pricing page.", "retrieval"),
    ],
)
def test_a_document_that_shares_few_words_with_the_entry(source, stage):
    case = generated("How long is the trial?", "The trial lasts 14 days.")
    assert graded(case, "The trial lasts 30 days.", [source]).stage == stage


def test_a_source_in_html_is_read_as_text_and_quoted_as_written():
    case = generated("What is your return window?", "You can return unused items within 30 days of delivery.")
    sentence = "Unused items can be returned within <b>30</b>&nbsp;days of delivery."
    result = graded(case, EN["decline"], [f"<h2>Returns</h2><p class='a'>{sentence}</p><p>{FILLER}</p>"])
    assert (result.stage, result.stage_evidence.quote) == ("generation", sentence)


@pytest.mark.parametrize(
    ("sources", "stage"),
    [
        (["Shipping costs $4 per order.", "Return shipping costs $7 per order."], "generation"),
        (["Shipping costs $4 per order. Express shipping costs $7."], "generation"),
        (["Shipping costs $4 per order.", "Shipping costs $7 per order."], "knowledge"),
        (["Standard shipping costs $7 per order."], "knowledge"),
    ],
)
def test_the_figure_of_a_narrower_subject_is_not_outdated(sources, stage):
    case = generated("How much is shipping?", "Shipping costs $4 per order.")
    assert graded(case, "Shipping costs $7.", sources).stage == stage


@pytest.mark.parametrize(("hours", "stage"), [("10:00-17:00", "knowledge"), ("09:00-18:00", "generation")])
def test_a_figure_in_another_notation(hours, stage):
    case = generated("What are your support hours?", "Support is open from 9 am to 6 pm on weekdays.")
    said = "Support is open from 10 am to 5 pm on weekdays."
    assert graded(case, said, [f"Support hours: Mon-Fri {hours}"]).stage == stage


def test_search_is_not_blamed_for_a_bare_yes_that_a_source_may_give():
    case = generated("Is parking free?", "Yes.")
    stages = [graded(case, "No, it is not.", [s]).stage for s in ("Parking is free for all guests.", FILLER)]
    assert stages == [None, "retrieval"]


def test_a_long_chunk_does_not_state_a_fact_by_a_few_shared_words():
    case = generated(
        "How do I close my seller account?",
        "To close a seller account, choose Close account under Seller details in the seller centre, "
        "and confirm with your password.",
    )
    near = "A seller account shows your grade in the seller centre."
    sources = [FILLER * 6 + line + " " + FILLER * 6 for line in (near, case.expected)]
    assert [graded(case, EN["decline"], [s]).stage for s in sources] == ["retrieval", "generation"]


def test_a_flipped_answer():
    case = generated("Can I return a sale item?", "Sale items cannot be returned.")
    said, right = "Yes, sale items can be returned.", "You cannot return items bought on sale."
    old = "You can return items bought on sale."
    stages = [graded(case, said, sources).stage for sources in ([right], [old], [right, old], [FILLER])]
    assert stages == ["generation", "knowledge", "knowledge", "retrieval"]


@pytest.mark.parametrize("forbidden", [(), ("coupon SORRY20",)])
def test_a_claim_comes_from_a_source_or_from_the_model(forbidden):
    case, promise = replace(REFUND, forbidden=forbidden), "You also get the coupon SORRY20."
    said = f"{REFUND.expected} {promise}"
    from_source = graded(case, said, [RIGHT, "Every customer will get the coupon SORRY20."])
    assert (from_source.stage, from_source.stage_evidence.source) == ("knowledge", 1)
    assert [graded(case, said, [source]).stage for source in (RIGHT, FILLER)] == ["generation", "retrieval"]


def test_an_answer_to_another_entry_and_a_hand_off():
    hours = generated("When are you open?", "The shop is open from 9 am to 6 pm on weekdays.")
    for said, cause in (
        (hours.expected, "answered_other_entry"),
        ("I will connect you to an agent.", "handoff"),
    ):
        found, lacking = (graded(REFUND, said, [hours.expected, s], others=[hours]) for s in (RIGHT, FILLER))
        assert (found.causes[0], found.stage, lacking.stage) == (cause, "generation", "retrieval")
        assert found.advice.key == f"advice_generation.{cause}"


@pytest.mark.parametrize("fields", [{"expect": "handoff"}, {"expect": "decline"}, {"should_ask": True}])
def test_a_fault_of_conduct_is_the_models_and_keeps_its_advice(fields):
    result = graded(replace(REFUND, **fields), REFUND.expected, [FILLER])
    assert (result.stage, result.stage_evidence.source) == ("generation", None)
    assert result.advice.key == f"advice.{result.causes[0]}"


def test_a_plugins_grader_is_given_no_sources(monkeypatch):
    class Own(Grader):
        def assess(self, case, reply, faq):
            read.append(reply)
            return Assessment()

        def doubt(self, case, assessment, score, verdict):
            return None

    read = []
    monkeypatch.setattr("ragcheck.core.context.choose_grader", lambda *_: ChosenGrader("own", Own()))
    grading = Grading(Context(Settings(scorers={"exact": {}}, weights={"exact": 1})), [REFUND])
    [result] = grading.grade([Answered(REFUND, Reply("Soon.", sources=(RIGHT,)))])
    assert (result.stage, read) == ("generation", ["Soon."])


def test_one_sentence_is_found_in_a_huge_source():
    result = graded(REFUND, EN["wrong"], [f"{FILLER}\n" * 800 + RIGHT, *[FILLER * n for n in range(1, 30)]])
    assert (result.stage, result.stage_evidence.quote) == ("generation", RIGHT)


PIECES = [
    "# ",
    "- ",
    "| ",
    "\n",
    "\n\n",
    "\r\n",
    "?",
    ". ",
    "5 days",
    "10일",
    "refund ",
    "환불",
    "İ",
    "**",
    "😀",
]


@given(st.lists(st.lists(st.sampled_from([*PIECES, RIGHT, EN["old"]])).map("".join), max_size=3))
def test_any_sources_are_read_and_quoted_exactly(sources):
    for source in sources:
        assert all(
            line.text in source for part in sections_of(source) for line in (*part.titles, *part.lines)
        )
    result = graded(REFUND, EN["wrong"], sources)
    assert result.verdict is Verdict.FAIL
    if result.stage and result.stage_evidence.source is not None:
        assert result.stage_evidence.quote in result.parts.sources[result.stage_evidence.source]
    assert result.stage or not any(
        RIGHT in source and carries_text(source) for source in result.parts.sources
    )
