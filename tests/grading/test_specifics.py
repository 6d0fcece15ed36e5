import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import Case, Document, Knowledge
from ragcheck.facts.specifics import Specifics

DOCUMENTS = (
    Document(
        "gift", "선물 포장은 건당 2,500원입니다. 마이페이지 > 선물함에서 신청하세요.", "선물 포장이 되나요?"
    ),
    Document("desk", "고객센터는 02-555-1234, 메일은 help@shop.example입니다.", "연락처가 어떻게 되나요?"),
    Document("terms.md", "Terms: https://help.shop.example/terms/refunds?lang=en. New members get HELLO10."),
    Document("storage", "네, 보관함에 그대로 둡니다.", "택배를 45일 보관해 주나요?"),
)
REFUND = Case(
    "refund",
    "환불은 언제 되나요?",
    "환불은 7일 이내, 수수료는 3,000원입니다. [마이페이지 > 주문 내역 > 환불 신청]을 누르세요.",
)
INDEX = Specifics(Knowledge(DOCUMENTS, has_whole_faq=True))


def found(answer, case=REFUND):
    return [(answer[s.start : s.end], s.kind, s.found) for s in INDEX.of(answer, case)]


@pytest.mark.parametrize(
    ("answer", "words", "kind", "origin"),
    [
        ("일주일 안에 돼요.", "일주일", "figure", "expected"),
        ("수수료는 3천 원이에요.", "3천 원", "figure", "expected"),
        ("환불은 10일 이내에 돼요.", "10일", "figure", "nowhere"),
        ("**예시**\n- 월요일 수령\n\n문의는 1588-9999로 주세요.", "1588-9999", "contact", "nowhere"),
        ("선물 포장은 2500원이에요.", "2500원", "figure", "elsewhere"),
        ("첫 구매에는 2,500원 쿠폰을 드려요.", "2,500원", "figure", "nowhere"),
        ("택배는 45일 동안 보관돼요.", "45일", "figure", "elsewhere"),
        ("Gift wrapping is ₩2,500.", "₩2,500", "figure", "elsewhere"),
        ("9월 15일부터 바뀝니다.", "9월 15일", "date", "nowhere"),
        ("+82-2-555-1234로 전화 주세요.", "+82-2-555-1234", "contact", "elsewhere"),
        ("1588-9999로 전화 주세요.", "1588-9999", "contact", "nowhere"),
        ("Write to vip@shop.example.", "vip@shop.example", "contact", "nowhere"),
        ("See help.shop.example/terms.", "help.shop.example/terms", "link", "elsewhere"),
        ("See www.shop.example.", "www.shop.example", "link", "elsewhere"),
        ("See help.shop.example/term.", "help.shop.example/term", "link", "nowhere"),
        ("See [this](https://shop.example/vip).", "https://shop.example/vip", "link", "nowhere"),
        ("Use HELLO10.", "HELLO10", "code", "elsewhere"),
        ("지금 WELCOME15를 입력하세요.", "WELCOME15", "code", "nowhere"),
        ("Enter MAILMORE at checkout.", "MAILMORE", "code", "nowhere"),
        ("Промокод «SPRING» даст скидку.", "SPRING", "code", "nowhere"),
        ("Промокод «ВЕСНА» даст скидку.", "ВЕСНА", "code", "nowhere"),
        ("Would you like me to apply SAVE20?", "SAVE20", "code", "nowhere"),
        ("02-1234-5678로 전화 주세요.", "02-1234-5678", "contact", "nowhere"),
        ("Звоните 88005553535.", "88005553535", "contact", "nowhere"),
        ("Write to vip@example.com.", "vip@example.com", "contact", "nowhere"),
        ("| 지역 | 일수 |\n|---|---|\n| 제주 | 14 |", "14", "figure", "nowhere"),
        ("수수료는 **3,000**원이에요.", "3,000**원", "figure", "expected"),
        ("링크는 24시간 뒤에 만료돼요.", "24시간", "figure", "nowhere"),
        ("It takes a 40-watt bulb.", "40", "figure", "nowhere"),
        ("환불은 45일 이내에 돼요.", "45일", "figure", "nowhere"),
        ("환불 수수료는 2,500원입니다.", "2,500원", "figure", "nowhere"),
        ("Наберите *105#.", "*105#", "code", "nowhere"),
        ("마이페이지→주문내역→환불신청에서 하세요.", "마이페이지→주문내역→환불신청", "path", "expected"),
        ("**마이페이지 > 환불 신청**에서 하세요.", "마이페이지 > 환불 신청", "path", "expected"),
        ("마이페이지 > 선물함에서 봐요.", "마이페이지 > 선물함", "path", "elsewhere"),
        ("[마이페이지 > 간편 환불]에서 하세요.", "마이페이지 > 간편 환불", "path", "nowhere"),
        ("마이페이지 → 「빠른환불」에서 하세요.", "마이페이지 → 「빠른환불", "path", "nowhere"),
    ],
)
def test_where_a_specific_stands(answer, words, kind, origin):
    assert found(answer) == [(words, kind, origin)]


def test_a_source_is_named_with_its_sentence():
    fee, wrapping = INDEX.of("수수료는 3,000원, 선물 포장은 2,500원이에요.", REFUND)
    assert (fee.source, fee.source_quote) == ("refund", "환불은 7일 이내, 수수료는 3,000원입니다.")
    assert (wrapping.source, wrapping.source_quote) == ("gift", "선물 포장은 건당 2,500원입니다.")


def test_a_text_in_another_language_does_not_excuse_a_changed_figure():
    known = Specifics(Knowledge((Document("cards", "Gift cards are delivered within 14 days."),), True))
    assert [specific.found for specific in known.of("환불은 14일 이내에 돼요.", REFUND)] == ["nowhere"]


def test_a_date_in_digits_holds_its_year():
    case = Case("1", "언제예요?", "시행일: 2031.03.15")
    assert [origin for *_, origin in found("2031년 3월 15일입니다.", case)] == ["expected"] * 2
    assert [origin for *_, origin in found("2030년 3월 16일입니다.", case)] == ["nowhere"] * 2


def test_turns_and_other_right_answers_are_known():
    case = Case("1", "Refund?", "Yes.", references=("Within 9 days.",), turns=("I paid $47.",))
    assert found("You get $47 in 9 days.", case) == [
        ("$47", "figure", "question"),
        ("9 days", "figure", "expected"),
    ]


@pytest.mark.parametrize(
    ("question", "expected", "answer", "words"),
    [
        ("5만 원짜리를 반품하면요?", "반품비는 3,000원입니다.", "47,000원을 돌려받아요.", "47,000원"),
        ("We are 4 people.", "A ticket is $12.", "You pay $48.", "$48"),
        ("My order was $250.", "We keep 8%.", "You get $230.", "$230"),
        ("What do I get?", "We keep 15%.", "You get 85%.", "85%"),
        ("How much?", "It is $40, and $9 for delivery.", "It is $49 in total.", "$49"),
        ("How much?", "The deductible is 2%.", "That is $6,000 on a $300,000 home.", "$6,000"),
        ("I lost 6,000 miles.", "It is €10 for 1,000 miles.", "It costs €60.", "€60"),
        ("How heavy?", "Up to 23 kg.", "Up to 50 lb.", "50 lb"),
        ("How long?", "20 business days.", "Four weeks.", "Four weeks"),
        ("Вылет в 14:00.", "Регистрация закрывается за 40 минут.", "Успейте до 13:20.", "13:20"),
        ("3월 2일에 받았어요.", "7일 이내에 됩니다.", "3월 9일까지 돼요.", "3월 9일"),
        ("Who is free?", "Children under 12 years old.", "Up to 11 years old.", "11 years old"),
        ("반품돼요?", "30일 이내에 됩니다.", "30일 이내라서 20일째에 보내시면 돼요.", "20일"),
        ("How long?", "It takes 3-5 days.", "About 4 days.", "4 days"),
        ("얼마예요?", "편도 3,000원입니다.", "왕복은 6,000원이에요.", "6,000원"),
        ("How much?", "It is $4.99 a month.", "It is $59.88 a year.", "$59.88"),
        ("50번 했어요.", "80회에 확정입니다.", "80회에 확정이라 30번 남았어요.", "30번"),
        ("I have 2 kids.", "It is $520, and $95 a child.", "You get $710: $520, and $190 for them.", "$710"),
        ("Who is free?", "Up to 11 years old.", "Children under 12 years old.", "12 years old"),
        ("Which cards?", "Visa, Amex, Diners and JCB.", "We take 4 brands.", "4"),
    ],
)
def test_what_follows_is_derived(question, expected, answer, words):
    assert (words, "derived") in [
        (text, origin) for text, _, origin in found(answer, Case("1", question, expected))
    ]


@pytest.mark.parametrize("answer", ["It takes 7 days.", "It takes 4 days.", "If so, it takes over 4 days."])
def test_a_figure_is_not_derived_just_because_it_could_be(answer):
    case = Case("1", "How long?", "Packing takes 2 days. It arrives within 5 days.")
    assert [origin for *_, origin in found(answer, case)] == ["nowhere"]


@pytest.mark.parametrize(
    ("expected", "answer", "words"),
    [
        (
            "배송비는 15,000원, 회원은 10,000원입니다.",
            "배송비는 5,000원, 회원은 10,000원이에요.",
            ["5,000원"],
        ),
        (
            "도서는 1만 2천 원, 제주는 6천 원입니다.",
            "도서는 1만 8천 원, 제주는 6천 원이에요.",
            ["1만 8천 원"],
        ),
        ("It takes three to five days.", "It takes seven to ten days.", ["seven", "ten days"]),
        ("수수료는 10%입니다.", "수수료는 90%입니다.", ["90%"]),
        ("만 19세 이상만 삽니다.", "만 20세 이상만 사요.", ["20세"]),
        ("주류는 2개까지입니다.", "주류는 3개까지예요.\n- 와인\n- 맥주\n- 소주", ["3개"]),
        ("You can use 2 devices.", "You can use four devices.", ["four"]),
        ("Заказ хранится 5 лет.", "Заказ хранится год.", ["год"]),
        ("1. Open it.\n2. Add a field.\n3. Save.\nYou may add 5 fields.", "Add up to 3 fields.", ["3"]),
        ("포인트는 7% 적립됩니다.", "쿠폰은 7개까지 써요.", ["7개"]),
    ],
)
def test_a_changed_figure_is_not_excused(expected, answer, words):
    specifics = found(answer, Case("1", "?", expected))
    assert [text for text, _, origin in specifics if origin == "nowhere"] == words


@pytest.mark.parametrize(
    ("expected", "answer"),
    [("12/31까지", "12월 31일까지"), ("12월 31일까지", "12/31까지"), ("3/5까지", "3월 5일까지")],
)
def test_a_date_may_be_written_with_a_slash(expected, answer):
    assert [(kind, origin) for _, kind, origin in found(answer, Case("1", "?", expected))] == [
        ("date", "expected")
    ]


def test_a_common_figure_is_placed_by_its_subject_in_a_large_faq():
    others = [
        Document(str(n), f"{n + 100}호점 행사는 3일 동안 열립니다.", "행사 기간은요?") for n in range(300)
    ]
    pickup = Document(
        "pickup", "반품 수거는 접수 후 3일 안에 기사님이 방문합니다.", "반품 수거는 언제 오나요?"
    )
    index = Specifics(Knowledge((*others, pickup)))
    (true,) = index.of("반품 수거는 접수하고 3일 안에 기사님이 방문해요.", REFUND)
    (changed,) = index.of("환불은 3일 이내에 돼요.", REFUND)
    assert (true.found, true.source, changed.found) == ("elsewhere", "pickup", "nowhere")


@pytest.mark.parametrize(
    "answer",
    [
        "문서 2에 따르면 5G에서도 돼요. ASP.NET, 4K, 401(k), код ОКВЭД.",
        '<b style="font-size:14px">It&#39;s here</b> ![](https://cdn.shop.example/1.png)',
        "## 예시\n5월 10일에 받으셨어요.\n- 5월 12일: 접수",
        "Type it as name@example.com.",
        "1. 앱을 열어요.\n2. 한 번 눌러요.\n**3.** 1:1 문의를 남겨요.\n4️⃣ 끝\n| 5 | 완료 |",
        "Step 6: there are two ways, and 8 steps. We are here 24/7. One of them takes a day.",
        "방법은 3가지예요. 2단계에서는 언제든 24시간 하루 한 번 가능해요.",
        "예를 들어 80,000원을 내셨다고 해 볼게요. 010-0000-0000 형식으로 적어요.",
        "Type an address, e.g. amy@mail.test. Yours may be yourdomain.com.",
        "Send the PDF by SMS or use the SWIFT code. It is VERY IMPORTANT, on IPv4 and MP4 too.",
        "서류 미비 → 접수 불가\n<참고> 금액 > 0",
        "```\ntimeout = 300\n```",
        "Did you pay more than $75?",
    ],
)
def test_what_claims_nothing_is_never_unsupported(answer):
    assert [specific for specific in found(answer) if specific[2] == "nowhere"] == []


def test_the_faq_is_not_read_while_the_case_holds_everything():
    class Unreadable(str):
        def __format__(self, spec):
            raise AssertionError("The FAQ was read.")

    index = Specifics(Knowledge((Document("other", Unreadable("5일")),)))
    assert [s.found for s in index.of("마이페이지 > 환불 신청에서 7일 안에 하세요.", REFUND)] == [
        "expected"
    ] * 2


@given(st.integers(2, 10**6), st.integers(2, 50))
def test_a_price_times_the_customers_count_is_derived(price, count):
    case = Case("1", f"{count}명이 가요.", f"입장료는 {price * 100:,}원입니다.")
    assert found(f"{price * 100 * count:,}원입니다.", case)[0][2] == "derived"


PIECES = [
    "7일",
    "3,000원",
    "0",
    "15%",
    "-5도",
    "14:00",
    "3월 2일",
    " > ",
    "→",
    "[",
    "]",
    "**",
    "메뉴",
    "App",
    " ",
    "\n",
    ". ",
]
texts = st.lists(
    st.sampled_from([*PIECES, "SAVE20", "a.com/b", "1588-1234", "총 ", "ё", "```"]), max_size=10
).map("".join)


@given(texts, texts, texts)
def test_specifics_lie_in_order_inside_any_answer(question, expected, answer):
    specifics = INDEX.of(answer, Case("1", question, expected))
    assert all(0 <= specific.start < specific.end <= len(answer) for specific in specifics)
    assert [s.start for s in specifics] == sorted(s.start for s in specifics)


@given(texts)
def test_the_expected_answer_itself_invents_nothing(expected):
    assert all(origin != "nowhere" for *_, origin in found(expected, Case("1", "?", expected)))
