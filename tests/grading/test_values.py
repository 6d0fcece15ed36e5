import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.text.normal import fold
from ragcheck.text.values import AT_LEAST, AT_MOST, find_values, scale_asked_for


def only_value(text):
    (value,) = find_values(fold(text))
    return value


@pytest.mark.parametrize(
    "spellings",
    [
        ["5만 원", "50,000원", "오만원", "50000원", "５만원", "₩50,000"],
        ["1만 5천원", "15,000원", "1.5만 원", "만 오천 원"],
        ["일주일", "7일", "1주", "one week", "seven days", "168 hours", "семь дней"],
        ["48 hours", "two days", "이틀", "двое суток", "2영업일"],
        ["12개월", "1년", "365 days", "one year"],
        ["1시간 30분", "90분", "한 시간 반", "1.5 hours", "полтора часа"],
        ["50%", "절반", "fifty percent", "50 процентов", "50퍼센트"],
        ["오후 6시", "18:00", "6 pm", "6 p.m.", "저녁 여섯 시", "6 вечера"],
        ["3월 15일", "March 15th", "15 March", "15 марта", "2031-03-15", "20310315"],
        ["50 тыс. рублей", "50 000 ₽", "пятьдесят тысяч рублей"],
        ["$1,200", "USD 1200", "twelve hundred dollars"],
        ["1588-1234", "1588 1234", "15881234"],
        ["https://www.shop.example/help/", "shop.example/help"],
        ["2GB", "2000 MB", "2기가"],
        [
            "−18 °C",
            "-18℃",
            "영하 18도",
            "냉동(-18도)",
            "минус 18 градусов",
            "–18 °С",
            "18 degrees below zero",
        ],
        ["18°C", "+18 °C", "영상 18도", "Fridge - 18 °C"],
        ["3,000원", "-3,000원", "할인 -3,000원", "3,000원일 경우", "3천원권"],
        ["1개월 이내", "1월 이내", "30일 이내"],
        ["$59,268 million", "$59.268 billion", "$59,268M", "$59.268bn"],
        ["1조 2,000억 원", "1.2조 원", "12,000억원"],
        ["2명", "두 분", "two guests"],
        ["3 дня", "3-х дней", "3일소요"],
        ["100 Mbps", "100 Мбит/с", "0.1Gbps"],
        ["6월 14일", "6/14(금)"],
        ["+7 495 123-45-67", "8 (495) 123-45-67", "+74951234567"],
        ["11st.co.kr/help", "https://www.11st.co.kr/help"],
    ],
)
def test_spellings_of_one_value_are_equal(spellings):
    first, *others = map(only_value, spellings)
    assert [first.equals(other) for other in others] == [True] * len(others)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("7일", "17일"),
        ("15분", "15시간"),
        ("$5", "€5"),
        ("오전 6시", "오후 6시"),
        ("10%", "10원"),
        ("1,5%", "15%"),
        ("-18°C", "18°C"),
        ("영하 18도", "영상 18도"),
        ("при -18 °C", "при +18 °C"),
        ("at -18", "18 °C"),
        ("by -5%", "by +5%"),
        ("40°F", "40°C"),
        ("1월", "1개월"),
        ("$5 million", "$5"),
    ],
)
def test_different_values_differ(first, second):
    assert not only_value(first).equals(only_value(second))


@pytest.mark.parametrize(
    "text",
    [
        "만일 한도를 넘으면",
        "이 분이 사원입니다",
        "네 맞아요",
        "one of them",
        "billed once",
        "넉넉해요",
        "반영 시간",
        "만일 불가하면",
        "놓아 두시면",
        "하루배송",
        "a one-time fee",
        "the new one won't",
        "in USD million",
    ],
)
def test_words_that_look_like_numbers_are_words(text):
    assert find_values(fold(text)) == []


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("7일 이내", AT_MOST),
        ("3만 원 이상", AT_LEAST),
        ("no more than 14 days", AT_MOST),
        ("more than 14 days", AT_LEAST),
        ("не менее 3 дней", AT_LEAST),
        ("14 days", 0),
    ],
)
def test_bounds(text, bound):
    assert only_value(text).bound == bound


@pytest.mark.parametrize(("text", "low"), [("3~5만 원", "30,000원"), ("3-5 business days", "3 days")])
def test_the_start_of_a_range_takes_the_unit_of_its_end(text, low):
    start = find_values(fold(text))[0]
    assert (start.dimension, start.amount) == (only_value(low).dimension, only_value(low).amount)


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("2-8°C", [2, 8]),
        ("2℃ -8℃", [2, 8]),
        ("-18~-15℃", [-18, -15]),
        ("영하 18~20도", [-18, -20]),
        ("от -5 до +5 °C", [-5, 5]),
        ("-2~5도", [-2, 5]),
    ],
)
def test_a_hyphen_in_a_range_is_no_sign(text, amounts):
    assert [value.amount for value in find_values(fold(text))] == amounts


@pytest.mark.parametrize(
    ("question", "bare", "scaled", "is_equal"),
    [
        ("Total assets? Answer in USD millions.", "$59268.00", "$59,268 million", True),
        ("Total assets (in millions)?", "59268", "$59.268 billion", True),
        ("Total assets in USD billions?", "$59268.00", "$59,268 million", False),
        ("Total assets?", "$59268.00", "$59,268 million", False),
        ("매출은? (단위: 억 원)", "120", "120억 원", True),
        ("Выручка в млн рублей?", "120", "120 млн рублей", True),
    ],
)
def test_a_question_may_set_the_scale(question, bare, scaled, is_equal):
    (first,), (second,) = (find_values(fold(text), scale_asked_for(question)) for text in (bare, scaled))
    assert first.equals(second) is second.equals(first) is is_equal


@given(st.integers(0, 10**12))
def test_any_amount_reads_the_same_in_digits_and_in_korean_groups(amount):
    hundred_millions, rest = divmod(amount, 10**8)
    groups = [(hundred_millions, "억"), (rest // 10**4, "만"), (rest % 10**4, "")]
    spoken = " ".join(f"{count}{scale}" for count, scale in groups if count) or "0"
    assert only_value(f"{amount:,}원").amount == only_value(f"{spoken}원").amount == amount


@given(st.text("0123456789,.:-~ %$원만일시분월반도°영하aphm@/(+тыс", max_size=40))
def test_values_lie_in_order_inside_any_text(text):
    spans = [edge for value in find_values(fold(text)) for edge in (value.start, value.end)]
    assert spans == sorted(spans)
    assert all(0 <= edge <= len(text) for edge in spans)
