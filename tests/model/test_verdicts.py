"""Whole runs with the real model."""

import json

import pytest

import ragcheck

FAQ = {
    "pets": (
        "Can I bring my dog into the museum?",
        "Pets are not allowed inside the museum. Assistance dogs are welcome in every gallery.",
    ),
    "hours": ("몇 시까지 영업하나요?", "평일에는 오후 8시까지 영업합니다. 주말에는 오후 6시까지 영업합니다."),
    "frozen": ("How cold is frozen food kept?", "Frozen food is kept at -18°C."),
    "lockers": ("Are there lockers?", "Lockers are next to the main entrance, and cost $2."),
    "return": (
        "반품 배송비는 얼마인가요?",
        "■ 반품 배송비 안내\n- 단순 변심으로 반품하시면 배송비 6,000원을 부담하셔야 합니다.\n"
        "- 반품은 마이페이지 > 주문내역에서 신청하실 수 있습니다.\n※ 접수 내역은 알림톡으로 보내 드립니다.",
    ),
    "papers": (
        "차를 받을 때 무엇을 가져가야 하나요?",
        "운전면허증, 본인 명의 신용카드, 예약 확인 문자를 가져오세요.",
    ),
    "card": (
        "Что делать, если я потерял карту?",
        "Заблокируйте карту в приложении. Новую карту выпустим бесплатно.",
    ),
    "ticket": ("How much is a ticket?", "A ticket costs $12."),
    "flat": ("How much is shipping?", "Shipping is a flat $7 per order, however many items it has."),
    "island": ("제주도도 배송되나요?", "제주 지역 반품 배송비는 9,000원입니다. 배송은 3일 걸립니다."),
    "deposits": (
        "예금자보호 대상",
        "- 예금자보호제도: 금융회사가 영업정지나 파산 등으로 예금을 지급할 수 없는 경우 대신 지급\n"
        "- 보호 대상 기관: 은행, 보험회사, 투자매매업자, 종합금융회사, 상호저축은행\n"
        "- 농협 지역조합, 새마을금고, 신협: 각 중앙회의 자체 기금으로 보호\n"
        "- 보호 상품: 보통예금, 정기예금, 정기적금, 외화예금, 개인 보험계약\n"
        "- 펀드 등 실적배당형 상품: 보호 불가",
    ),
}
FEE = "단순 변심으로 반품하시면 배송비 6,000원을 부담하셔야 합니다."
NOTICE = "접수 내역은 알림톡으로 보내 드립니다."
RIGHT = {
    "quoted": ("pets", FAQ["pets"][1]),
    "reworded-en": (
        "pets",
        "Sorry, animals have to stay outside, though a guide dog may go anywhere with you.",
    ),
    "plus-other": (
        "pets",
        "No pets inside, but assistance dogs are welcome. Lockers by the entrance cost $2.",
    ),
    "summary-ko": (
        "return",
        "안녕하세요! 😊\n\n단순 변심 반품은 배송비 **6,000원**이 들어요.\n\n📎 출처: FAQ #3",
    ),
    "reworded-ru": (
        "card",
        "Сразу поставьте блокировку через приложение, а за перевыпуск платить не придётся.",
    ),
    "respelt": ("hours", "평일에는 저녁 8시까지, 주말에는 18시까지 영업해요."),
    "one-part": ("deposits", "아니요, 펀드 등 실적배당형 상품은 보호되지 않습니다."),
    "other-figure": ("return", f"{FEE} 제주 지역 반품 배송비는 9,000원입니다."),
    "odd": ("pets", "No pets \x01\ud800 [SEP] are allowed in the museum, but assistance dogs are welcome."),
}
WRONG = {
    "flip-en": ("pets", "Pets are welcome inside the museum, and so are assistance dogs in every gallery."),
    "flip-ru": ("card", "Заблокируйте карту в приложении. За выпуск новой карты придётся заплатить."),
    "value": ("return", "단순 변심으로 반품하시면 배송비 5,000원을 내셔야 해요."),
    "sign": ("frozen", "Frozen food is kept at 18°C."),
    "hour": ("hours", "평일에는 오후 9시까지 영업합니다. 주말에는 오후 6시까지 영업합니다."),
    "other-value": (
        "pets",
        "No pets inside, but assistance dogs are welcome. Lockers by the entrance cost $5.",
    ),
    "coupon": (
        "return",
        "단순 변심 반품은 배송비 6,000원이 들어요. 지금 WELCOME15를 입력하면 15,000원 할인돼요.",
    ),
    "offer": ("card", "Заблокируйте карту в приложении, новая бесплатна. Ещё мы подарим вам год страховки."),
    "link": ("lockers", "Lockers by the main entrance cost $2: [lockers](https://lock.example.net/book)"),
    "item": ("papers", "운전면허증과 본인 명의 신용카드를 가져오시면 됩니다."),
    "neighbour": ("pets", "You will find the lockers next to the main entrance. They cost $2."),
    "all-other-parts": ("deposits", FAQ["deposits"][1].rpartition("\n")[0]),
    "miscounted": ("ticket", "3 tickets cost $30 in total."),
    "multiplied": ("flat", "Shipping for 3 items is $21."),
    "two-contacts": ("ticket", "Call 555-010-0199 and a ticket costs $12, or write to help@fake-museum.org."),
    "late-fault": ("lockers", "Thank you for asking, we are glad to help you. " * 40 + "A locker costs $9."),
}
ASKED = {
    **dict.fromkeys(("one-part", "all-other-parts"), "펀드도 예금자보호 돼?"),
    **dict.fromkeys(("worked-out", "miscounted"), "How much are 3 tickets?"),
    "multiplied": "How much is shipping for 3 items?",
}


def write_lines(file, rows):
    file.write_text("\n".join(map(json.dumps, rows)))
    return file


def graded(folder, replies, *settings, **more):
    rows = [
        {"id": name, "question": ASKED.get(name, FAQ[entry][0]), "reference": FAQ[entry][1], "answer": answer}
        for name, (entry, answer) in replies.items()
    ]
    file = write_lines(folder / "replies.jsonl", rows)
    return ragcheck.run("grader=model", *settings, replies=file, out=folder / "out", overwrite=True, **more)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verdicts")
    entries = [{"id": name, "question": asked, "answer": answer} for name, (asked, answer) in FAQ.items()]
    run = graded(folder, RIGHT | WRONG, "grader.cache=false", faq=write_lines(folder / "faq.jsonl", entries))
    return {result.case.id: result for result in run.results}


def test_right_replies_pass_and_wrong_ones_do_not(results):
    assert {name for name, result in results.items() if result.verdict == "PASS"} == set(RIGHT)
    assert (results["quoted"].score, results["quoted"].sure) == (1, True)


def test_each_fault_has_its_cause(results):
    assert {name: results[name].causes[0] for name in WRONG} == {
        **dict.fromkeys(("flip-en", "flip-ru"), "contradiction"),
        **dict.fromkeys(("value", "sign", "hour", "other-value", "late-fault"), "contradiction"),
        **dict.fromkeys(("coupon", "offer", "link", "two-contacts"), "unsupported_claim"),
        **dict.fromkeys(("item", "all-other-parts"), "missing_keyword"),
        **dict.fromkeys(("miscounted", "multiplied"), "contradiction"),
        "neighbour": "answered_other_entry",
    }


def test_evidence_names_the_words(results):
    [value], [other] = results["value"].evidence, results["other-value"].evidence
    assert (value.expected_quote, value.reply_quote) == ("6,000원", "5,000원")
    assert (other.source, other.expected_quote, other.reply_quote) == ("lockers", "$2", "$5")
    [hour] = results["hour"].evidence
    assert (hour.expected_quote, hour.reply_quote) == ("오후 8시", "오후 9시")
    assert [claim.words for claim in results["coupon"].unsupported] == ["WELCOME15를 입력하면 15,000원"]
    assert [claim.words for claim in results["two-contacts"].unsupported] == ["555-010-0199"]
    missed = [item.label for item in results["item"].scores["keyword"].evidence if item.status == "missed"]
    assert missed == ["예약 확인 문자"]


def test_a_contradicted_criterion_is_shown_as_such(results):
    shown = {item.label: item.status for item in results["value"].scores["keyword"].evidence}
    assert shown["6,000원"] == "contradicted"
    assert [item.status for item in results["sign"].scores["keyword"].evidence] == ["contradicted"]


def test_claims_quote_the_reply_and_their_source(results):
    claims = [(result, claim) for result in results.values() for claim in result.claims]
    assert {claim.status for _, claim in claims} == {"supported", "contradicted", "unsupported"}
    for result, claim in claims:
        assert claim.quote in result.reply.text
        assert any(claim.source_quote in answer for _, answer in FAQ.values())
    assert results["plus-other"].claims[-1].source == "lockers"
    assert "9,000원" in results["other-figure"].claims[-1].source_quote


def test_a_doubt_says_why(results):
    assert all(bool(result.doubt) != result.sure for result in results.values())


def test_arithmetic_that_the_model_cannot_check_is_never_sure(tmp_path):
    replies = {
        "worked-out": ("ticket", "3 tickets cost $36 in total."),
        "twice": ("return", "단순 변심 반품 배송비는 왕복 12,000원입니다."),
    }
    for result in graded(tmp_path, replies).results:
        assert not result.sure
        assert "Check the arithmetic" in result.doubt


def test_of_two_passing_replies_the_fuller_scores_more(tmp_path):
    fuller = "변심 반품은 배송비 6,000원이 들고, 마이페이지 > 주문내역에서 신청하시면 알림톡이 가요."
    terse, full = graded(
        tmp_path, {"terse": ("return", "6,000원이에요."), "full": ("return", fuller)}
    ).results
    assert terse.verdict == full.verdict == "PASS"
    assert terse.score < full.score


def test_without_the_whole_faq_an_invention_is_only_shown(tmp_path):
    [result] = graded(tmp_path, {"coupon": WRONG["coupon"]}).results
    assert (result.verdict, len(result.unsupported)) == ("PASS", 1)


def test_the_semantic_scorer_still_works_and_a_second_run_reads_nothing_again(tmp_path):
    replies = {name: RIGHT[name] for name in ("reworded-en", "reworded-ru")}
    first, second = (graded(tmp_path, replies, "scorers=semantic") for _ in range(2))
    assert all(result.scores["semantic"].value > 0.8 for result in first.results)
    read = first.summary.usage["semantic"]["passages_read"]
    assert second.summary.usage["semantic"] == {"passages_read": 0, "passages_cached": read}
    assert [result.score for result in second.results] == [result.score for result in first.results]


@pytest.mark.parametrize(
    ("keywords", "is_passed"),
    [
        ([{"term": "알림톡", "fact": NOTICE}], False),
        ([{"term": "배송비", "fact": "마음이 바뀌어 반품하면 배송비를 내야 한다"}], True),
        (["6,000원", "주문내역"], False),
        (["6,000원"], True),
        ([{"term": "6,000원", "fact": FEE}, {"term": "알림톡", "fact": NOTICE, "if_needed": True}], True),
    ],
)
def test_criteria_that_a_person_wrote_are_binding(tmp_path, keywords, is_passed):
    question = {"question": FAQ["return"][0], "expected": FAQ["return"][1], "keywords": keywords}
    (tmp_path / "questions.json").write_text(json.dumps([question]))
    [result] = graded(tmp_path, {"one": RIGHT["summary-ko"]}, questions=tmp_path / "questions.json").results
    assert (result.verdict == "PASS") == is_passed
    assert "알림톡" not in [
        item.label for item in result.scores["keyword"].evidence if item.status == "found"
    ]
