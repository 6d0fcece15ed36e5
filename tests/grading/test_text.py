import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.text.layout import split_sentences
from ragcheck.text.normal import fold, language_of
from ragcheck.text.passage import read_passage
from ragcheck.text.phrases import find_phrase
from ragcheck.text.tokens import FREE
from ragcheck.text.words import stems


def sentences(text):
    return [text[s.start : s.end] for s in split_sentences(text, fold(text))]


def test_a_korean_sentence_needs_no_full_stop():
    assert sentences("환불은 7일 이내 가능해요") == ["환불은 7일 이내 가능해요"]
    assert sentences("환불은 가능해요 배송비는 무료입니다") == ["환불은 가능해요", "배송비는 무료입니다"]


def test_decimals_and_abbreviations_end_no_sentence():
    assert sentences("It costs $2.50, e.g. by card. Ask Dr. Lee.") == [
        "It costs $2.50, e.g. by card.",
        "Ask Dr. Lee.",
    ]


@pytest.mark.parametrize(
    "cut",
    [
        "Роутер стоит 4 200 р. и остаётся вашим. ‖Аренда дешевле.",
        "**Покупка.** Роутер ваш. ‖Гарантия два года.",
        "**네, 가능합니다.** ‖다만 유료예요.",
        'Click "Forgot password?" on the page. ‖It says "Done." ‖Then leave.',
        "'비밀번호를 잊으셨나요?' 버튼을 누르세요. ‖[안 보여요 신고] 메뉴도 있어요.",
        "Read [Lost it? Start here](https://a.example) first.",
        "Tap the ⚙️ icon. ‖마이페이지 ➡ 주문내역에서 봐요 😊 ‖또 오세요",
        "2031. 3. 15. 시행됩니다.",
        "Step 1. Open the app. ‖It costs $5. ‖10 people fit.",
        "-18°C에서 보관합니다.",
    ],
)
def test_names_titles_and_dates_stay_whole(cut):
    assert sentences(cut.replace("‖", "")) == [piece.strip() for piece in cut.split("‖")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("방법1. 앱을 엽니다.2. 주문을 고릅니다.", ["방법", "앱을 엽니다.", "주문을 고릅니다."]),
        ("Do this: 1) open it 2) close it", ["Do this:", "open it", "close it"]),
        (
            "기준· 인기순 : 3일· 판매순 : 180일※ 당일 제외",
            ["기준", "인기순 : 3일", "판매순 : 180일", "당일 제외"],
        ),
        ("교환 · 반품은 위 ①번과 같아요", ["교환 · 반품은 위 ①번과 같아요"]),
        ("a. Open it.\n> - Close it.\n```python\nrun()\n```", ["Open it.", "Close it.", "run()"]),
    ],
)
def test_list_marks_are_no_sentences(text, expected):
    assert sentences(text) == expected


@given(st.text("ab 가다요.?!\n*|#-12)①※·[]'`", max_size=40))
def test_sentences_lie_in_order_inside_any_text(text):
    edges = [
        edge for sentence in split_sentences(text, fold(text)) for edge in (sentence.start, sentence.end)
    ]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])


@pytest.mark.parametrize(
    ("first", "second"),
    [("환불을", "환불은"), ("refunds", "refunded"), ("доставка", "доставкой"), ("paid", "pay")],
)
def test_inflections_share_a_stem(first, second):
    assert stems(first) == stems(second) != []


def test_stems_ignore_unicode_form_and_function_words():
    assert stems(unicodedata.normalize("NFD", "배송은 느립니다")) == stems("배송은 느립니다")
    assert stems("of the and") == []


def test_japanese_is_cut_into_pieces_that_can_be_compared():
    assert set(stems("返品期限は")) & set(stems("返品できます"))


@pytest.mark.parametrize(
    ("text", "negative"),
    [
        ("환불이 불가합니다", True),
        ("환불은 어렵습니다", True),
        ("환불이 안 돼요", True),
        ("현금은 받고 있지 않습니다", True),
        ("문이 열리지 않으면 앱을 다시 켜 주세요", False),
        ("14일 안에 접수해 주세요", False),
        ("Sale items are not eligible", True),
        ("If it does not open, restart the app", False),
        ("It takes no more than 3 days", False),
        ("Вернуть товар нельзя", True),
        ("Это займёт не больше 2 дней", False),
    ],
)
def test_polarity(text, negative):
    assert any(clause.negative for clause in read_passage(text).clauses) is negative


@pytest.mark.parametrize(
    ("text", "free"),
    [
        ("무료입니다", True),
        ("수수료가 없습니다", True),
        ("0원이에요", True),
        ("무료가 아닙니다", False),
        ("배송비는 환불되지 않습니다", False),
        ("There is no extra fee", True),
        ("It is not free", False),
        ("Feel free to ask", False),
        ("Комиссии нет", True),
    ],
)
def test_every_way_to_say_free_is_one_value(text, free):
    assert any(token.stem == FREE for token in read_passage(text).tokens) is free


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("전액 환불", "전액환불됩니다", "전액환불"),
        ("앱", "앱에서 하세요", "앱"),
        ("7일", "17일 걸려요", ""),
        ("가능", "불가능합니다", ""),
        ("app", "We are happy", ""),
        ("refund", "It is REFUNDED soon", "REFUNDED"),
        ("карта", "оплата картой", "картой"),
        ("50,000원", "5만 원이에요", "5만 원"),
        ("a.b*", "axbb a.b*", "a.b*"),
        ("* " * 50 + "끝", "* " * 60, ""),
        ("* - " * 50 + "end", "* - " * 60, ""),
        ("5 * 3 - 1", "is 5 * 3 - 1.", "5 * 3 - 1"),
    ],
)
def test_plain_phrases(phrase, text, found):
    assert find_phrase(phrase, text) == found


@given(st.text(max_size=80))
def test_folding_keeps_every_character_in_its_place(text):
    assert len(fold(text)) == len(text)


def test_a_link_does_not_change_the_language():
    assert language_of("안 돼요. https://help.example.com/hc/articles/refund-and-exchange-policy") == "ko"
