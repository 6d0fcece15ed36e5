import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.facts.differences import differing_words, lacking_words


@pytest.mark.parametrize(
    ("expected", "said", "words"),
    [
        ("환불은 5일 이내에 됩니다.", "환불은 10일 안에 받으실 수 있어요.", ("5일", "10일")),
        (
            "2회까지 무료, 이후 2,000원입니다.",
            "두 번은 무료이고 그 뒤엔 1,700원이에요.",
            ("2,000원", "1,700원"),
        ),
        ("국내는 3,000원, 해외는 5,000원입니다.", "국내는 5,000원이에요.", ("3,000원", "5,000원")),
        ("It takes 3-5 days.", "Allow 5-7 days.", ("3-5 days", "5-7 days")),
        ("It lasts 6 months.", "It lasts 6 weeks.", ("6 months", "6 weeks")),
        ("Keep it at -18°C.", "Keep it at 18°C.", ("-18°C", "18°C")),
        ("배송은 무료입니다.", "배송은 3,000원입니다.", ("무료", "3,000원")),
        ("3만 원 이상이면 됩니다.", "3만 원 미만이면 됩니다.", ("3만 원 이상", "3만 원 미만")),
        (
            "개봉한 상품은 환불이 불가합니다.",
            "개봉한 상품도 환불이 가능합니다.",
            ("불가합니다", "가능합니다"),
        ),
        ("Sale items are refundable.", "Sale items are not refundable.", ("refundable", "not refundable")),
        ("Вернуть товар нельзя.", "Вернуть товар можно.", ("нельзя", "можно")),
        ("배송비는 판매자가 부담합니다.", "배송비는 구매자가 부담해요.", ("판매자", "구매자")),
        ("앱의 쿠폰함에서 등록하세요.", "앱의 장바구니에서 등록하세요.", ("쿠폰함", "장바구니")),
        ("Click the Layout icon.", "Click the Animation icon.", ("Layout", "Animation")),
    ],
)
def test_the_words_that_differ(expected, said, words):
    assert differing_words(expected, said) == words


@pytest.mark.parametrize("said", ["Our showroom has a cafe.", "Bring your passport.", ""])
def test_whole_sentences_stay_where_nothing_stands_out(said):
    assert differing_words("Bring your passport.", said) == ("Bring your passport.", said)


@pytest.mark.parametrize(
    ("fact", "answer", "lacking"),
    [
        ("신분증, 도장, 통장 사본을 가져오세요.", "신분증과 도장을 챙겨 오세요.", ["통장 사본"]),
        ("준비물은 여권과 도장, 위임장입니다.", "도장, 위임장이요.", ["여권"]),
        (
            "카드, 계좌이체, 휴대폰 결제, 상품권, 적립금 등이 됩니다.",
            "카드, 계좌이체, 상품권 세 가지예요.",
            ["휴대폰 결제", "적립금"],
        ),
        ("간편결제(네이버페이·토스·카카오페이)가 됩니다.", "토스와 카카오페이요.", ["네이버페이"]),
        ("We take Visa, Amex, PayPal and Apple Pay.", "Two: Visa and PayPal.", ["Amex", "Apple Pay"]),
        ("Bring your passport, a photo and the form to the desk.", "A passport and a photo.", ["form"]),
        ("Возьмите паспорт, полис и СНИЛС.", "Приходите с паспортом и СНИЛС.", ["полис"]),
        ("서류:\n- 여권\n- 도장\n- 위임장", "여권, 도장", ["위임장"]),
        ("환불은 7일 이내에 가능합니다.", "환불은 가능해요.", ["7일"]),
        ("환불은 7일 이내에 가능합니다.", "일주일 안에 환불돼요.", []),
        ("신분증, 도장, 통장을 7일 안에 내세요.", "잘 모르겠어요.", []),
        ("If it fails, restart the app.", "Restart the app.", []),
    ],
)
def test_what_an_answer_lacks(fact, answer, lacking):
    assert lacking_words(fact, answer) == lacking


PIECES = [
    "환불",
    "여권과 ",
    "도장을 ",
    "수 ",
    "없어요",
    "5일",
    "무료",
    "3~",
    "이상",
    "not ",
    "card",
    ", ",
    " and ",
    "(",
    ")",
    "\n- ",
    " ",
]
texts = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


@given(texts, texts)
def test_only_exact_substrings_are_given(first, second):
    stated, said = differing_words(first, second)
    assert (stated in first, said in second) == (True, True)
    assert (bool(stated), bool(said)) == (bool(first), bool(second))
    assert all(words and words in first for words in lacking_words(first, second))


@given(texts)
def test_a_fact_lacks_nothing_of_itself(fact):
    assert lacking_words(fact, fact) == []
