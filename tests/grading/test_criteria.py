import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import Condition, Criteria, InputError, Keyword
from ragcheck.cases.criteria import write_criteria
from ragcheck.cases.file import case_from_json
from ragcheck.facts.rules.criteria import fact_of
from ragcheck.facts.rules.generate import generate_criteria
from ragcheck.text.normal import nfc

CANCELLING = """안녕하세요, 바람렌터카입니다.
■ 취소 수수료
- 이용 24시간 전까지: 무료
- 이용 24시간 미만: 요금의 20%
※ 취소 내역은 문자로도 보내 드립니다.
감사합니다."""


def read_criteria(keys, place):
    return case_from_json({"question": "?", **keys}, place).criteria


def test_other_spellings_are_read():
    question = {
        "keywords": ["앱", {"keyword": "수수료", "variants": "위약금"}, {"word": 7}, ["환불", "환급"]],
        "criteria": {
            "conditions": [{"condition": "24시간 전", "check_phrases": ["무료"], "id": 3}, "당일은 불가"]
        },
    }
    assert read_criteria(question, "q") == Criteria(
        (Keyword("앱"), Keyword("수수료", ("위약금",)), Keyword("7"), Keyword("환불", ("환급",))),
        (Condition("24시간 전", ("무료",)), Condition("당일은 불가")),
    )


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"keywords": "앱"}, "keywords must be a list"),
        ({"keywords": ["앱", {"variants": ["x"]}]}, r'keywords\[1\] has no "term"'),
        ({"keywords": [" "]}, r"keywords\[0\] is empty"),
        ({"keywords": [None]}, r"keywords\[0\] must be text"),
        ({"keywords": [{"term": "a", "variants": [{}]}]}, r"keywords\[0\].variants\[0\] must be text"),
        ({"keywords": [{"term": "a", "varients": ["b"]}]}, "Did you mean 'variants'"),
        ({"keywords": [{"term": "a", "weight": -1}]}, r"keywords\[0\].weight must be a number"),
        ({"keywords": [{"term": "a", "if_needed": "often"}]}, r"if_needed must be true or false"),
        ({"conditions": [{"note": "x"}]}, r'conditions\[0\] has no "description"'),
    ],
)
def test_an_unreadable_criterion_names_its_place(question, message):
    with pytest.raises(InputError, match=f"^q.json, question 2: .*{message}"):
        read_criteria(question, "q.json, question 2")


@given(st.text(max_size=30), st.text("환불은 7일,.|:-\n※()무료않다 free no $5 and if и не", max_size=90))
def test_generated_criteria_survive_the_file(question, expected):
    criteria = generate_criteria(question, expected)
    assert read_criteria(json.loads(json.dumps(write_criteria(criteria))), "q") == criteria


def test_branches_become_conditions_and_asides_nothing():
    criteria = generate_criteria("취소 수수료가 얼마인가요?", CANCELLING)
    assert [keyword.term for keyword in criteria.keywords] == ["무료", "20%"]
    assert [(c.description, c.check_phrases[0]) for c in criteria.conditions] == [
        ("이용 24시간 전까지", "무료"),
        ("이용 24시간 미만", "20%"),
    ]


def test_branches_in_prose_become_conditions():
    criteria = generate_criteria(
        "반품 기한은요?", "냉장 상품은 2일, 상온 상품은 14일 안에 반품하실 수 있습니다."
    )
    assert [condition.description for condition in criteria.conditions] == ["냉장 상품은", "상온 상품은"]


def test_values_get_their_other_spellings():
    (keyword,) = generate_criteria("환불 기한이 어떻게 되나요?", "환불은 7일 이내에 가능합니다.").keywords
    assert keyword.term == "7일"
    assert "일주일" in keyword.variants


def test_the_questions_own_words_are_no_keywords():
    (keyword,) = generate_criteria(
        "영수증은 어디서 받나요?", "영수증은 키오스크에서 받으실 수 있습니다."
    ).keywords
    assert keyword.term == "키오스크"


def test_a_hint_keeps_an_aside():
    criteria = generate_criteria("취소 수수료가 얼마인가요?", CANCELLING, hints=["문자", "수수료"])
    assert [keyword.term for keyword in criteria.keywords] == ["무료", "20%", "문자"]


def terms(question, expected):
    return [keyword.term for keyword in generate_criteria(question, expected).keywords]


def test_step_numbers_and_titles_are_no_criteria():
    steps = (
        "쿠폰은 앱에서 등록할 수 있습니다.     1. 앱에서 등록하기1) [쿠폰함] 버튼을 눌러 주세요."
        "2) 쿠폰 번호를 입력해 주세요.3) 등록이 완료됩니다."
    )
    facts = [keyword.fact for keyword in generate_criteria("쿠폰은 어떻게 등록하나요?", steps).keywords]
    assert "[쿠폰함] 버튼을 눌러 주세요" in facts
    assert not any("등록하기" in fact or ")" in fact for fact in facts)
    path = "영수증 메뉴로 이동하기\n① 내 정보 ② 결제내역 ③ 나의 영수증"
    assert terms("영수증은 어디서 보나요?", path) == ["내 정보", "결제내역", "나의 영수증"]


def test_headings_and_links_are_no_criteria():
    answer = "▶ M-STOCK\n비밀번호는 지점에서만 초기화할 수 있습니다.\n"
    answer += "https://example.com/reset\n지점 찾기 바로가기"
    (keyword,) = generate_criteria("비밀번호를 잊었어요.", answer).keywords
    assert keyword.fact == "비밀번호는 지점에서만 초기화할 수 있습니다"


def test_an_exception_is_kept_and_named_with_its_denial():
    answer = "네, 타사 안경테도 렌즈 가공이 가능합니다. 다만 무테는 파손 위험이 있어 접수하지 않습니다."
    assert terms("다른 데서 산 테에 렌즈만 넣을 수 있나요?", answer)[-1].endswith("접수하지 않습니다")


def test_a_narrow_question_needs_only_its_row():
    plans = "- Basic plan: $10 a month\n- Team plan: $25 a month\n- Campus plan: $40 a month"
    assert terms("What do the plans cost?", plans) == ["$10", "$25", "$40"]
    assert terms("How much is the Team plan?", plans) == ["$25"]


def test_a_word_of_the_whole_list_picks_no_row():
    answer = "■ 환불 소요 기간\n- 신용카드 : 5일\n- 체크카드 : 3일\n- 계좌 환불 : 1일"
    assert terms("환불은 얼마나 걸리나요?", answer) == ["5일", "3일", "1일"]


@pytest.mark.parametrize(
    "fact",
    [
        "예약 상세 페이지에서 '운전자 추가 등록하기' URL을 보내 운전자 등록을 요청할 수 있어요",
        "정산예정금액은 결제일시로부터 최소 30분~최대 2시간 이내로 노출됩니다",
        "Enable the 'Guest Checkout' toggle so that visitors can buy without logging in",
    ],
)
def test_a_term_is_not_cut_inside_a_phrase(fact):
    assert terms("?", f"{fact}.") == [fact]


def test_a_question_in_the_answer_is_no_criterion():
    assert terms("Help", "Is there an official agency? We work with no agency.") == ["We work with no agency"]


def test_steps_with_a_trailing_clause_are_no_branches():
    steps = (
        "1. Log in to the host where your DNS is managed.\n2. Add the record provided by Google to your DNS."
    )
    assert generate_criteria("How do I verify my domain?", steps).conditions == ()


def test_a_long_answer_gets_few_criteria():
    things = ("cable", "router", "modem", "socket", "adapter", "antenna", "filter", "splitter", "battery")
    answer = " ".join(f"Unplug the {thing} and wipe it with a dry cloth." for thing in things)
    assert 1 <= len(terms("The line is dead. What can I do?", answer)) <= 4


@given(st.text("환불은 7일,.|:-\n※()[]①무료않다 free no $5 and if и не 1) 2) ", max_size=90).map(nfc))
def test_generated_facts_quote_the_answer_and_hold_their_terms(expected):
    for criterion in generate_criteria("환불 되나요?", expected).every:
        assert criterion.fact in expected
        assert criterion.if_needed == bool(criterion.fact)
        assert fact_of(criterion) == criterion.fact


def test_an_empty_answer_has_no_criteria():
    assert not generate_criteria("질문", " \n")
