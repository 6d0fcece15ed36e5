"""What the model is given to read."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import Document
from ragcheck.facts.model import windows
from ragcheck.facts.model.inputs import HINTS, input_of
from ragcheck.facts.model.lines import LONGEST_LINE
from ragcheck.facts.model.windows import Framer, size_of
from ragcheck.facts.retrieval import DocumentIndex, grams_of

PIECES = [
    *("환불은 7일 이내", "Refunds take 5 days", "Возврат за 3 дня", "https://example.com/a/very/long/path"),
    *(
        "**",
        "\n",
        ". ",
        " ",
        "| a |",
        "- ",
        "😊",
        "[SEP]",
        "[CLS]",
        "\ud800",
        "\x00",
        "İ",
        "ﬁ",
        "㈜",
        "\u200b",
    ),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
DOCUMENTS = [
    Document("wrap", "선물 포장은 상품 하나에 2,000원입니다. 카드도 넣어 드립니다.", "선물 포장이 되나요?"),
    Document("hours", "The call centre is open on weekdays from 9 to 6.", "When can I call?"),
    Document("loss", "Потерянную карту заблокируют в приложении.", "Что делать при потере карты?"),
]


@given(TEXTS)
def test_lines_are_quotes_and_their_tokens_lie_inside(cutter, text):
    for line in cutter.lines_of(text):
        assert line.text == text[line.start : line.end]
        assert 0 < len(line.ids) == len(line.spans) <= LONGEST_LINE
        assert all(line.start <= start <= end <= line.end for start, end in line.spans)


@given(TEXTS, TEXTS, TEXTS)
def test_no_text_can_frame_the_input(cutter, question, expected, reply):
    for window in Framer(cutter, DocumentIndex(DOCUMENTS)).windows(question, expected, reply):
        read = input_of(window)
        assert [token for token in read.ids.tolist() if token < 3] == [1, 2, 2]
        assert read.hints.shape == (len(read.ids), HINTS)


@given(st.lists(st.integers(1, 150), max_size=30))
def test_windows_hold_a_reply_whole_and_in_order(cutter, lengths):
    reply = "\n".join("word " * length for length in lengths)
    framed = Framer(cutter, DocumentIndex(())).windows("Why?", "Because.", reply)
    read = [line.spans for window in framed for line in window.reply]
    assert read == [line.spans for line in cutter.lines_of(reply)]
    assert all(size_of(window.reply) <= windows.REPLY_TOKENS + LONGEST_LINE for window in framed)


def test_of_a_long_answer_the_lines_that_bear_on_the_reply_are_read(cutter):
    filler = [f"Locker row {number} is cleaned by the morning shift." for number in range(200)]
    expected = "\n".join([*filler[:150], "Towels cost $2 at the sauna desk.", *filler[150:]])
    [window] = Framer(cutter, DocumentIndex(())).windows("Any extras?", expected, "Sauna towels are $3.")
    assert "Towels cost $2 at the sauna desk." in [line.text for line in window.expected]
    assert size_of(window.expected) <= windows.EXPECTED_TOKENS


def test_a_remark_from_another_entry_is_read_beside_that_entry(cutter):
    framer = Framer(cutter, DocumentIndex(DOCUMENTS))
    expected = "배송은 이틀 걸립니다."
    [window] = framer.windows(
        "배송은요?", expected, "배송은 이틀 걸려요. 선물 포장은 상품 하나에 2,000원이에요."
    )
    assert [(found.document.name, found.line.text) for found in window.excerpts] == [
        ("wrap", "선물 포장은 상품 하나에 2,000원입니다.")
    ]
    assert framer.windows("배송은요?", expected, "배송은 이틀 걸려요.")[0].excerpts == ()


def test_documents_are_found_by_inflected_words():
    index = DocumentIndex(DOCUMENTS)
    asked = {"포장해서 선물하고 싶어요": "wrap", "Calling on a weekday": "hours", "блокировка карты": "loss"}
    assert {text: index.nearest(grams_of(text), 1)[0].name for text in asked} == asked
    assert index.nearest(grams_of("zzzz"), 3) == DocumentIndex(()).nearest(grams_of("포장"), 3) == []


def test_a_value_is_read_as_the_expected_answer_spells_it(cutter):
    [line] = cutter.lines_of("**일주일** 동안 5만 원, 저녁 9시까지예요.", "7일에 50,000원, 오후 8시까지")
    assert line.read == "7일 동안 50,000원, 저녁 9시까지예요."


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("It takes 5 business days.", "Within 5 calendar days."),
        ("5일 걸려요.", "5영업일 걸립니다."),
        ("오전 7시에 마감해요.", "7시에 마감합니다."),
    ],
)
def test_respelling_hides_no_difference(cutter, reply, expected):
    assert [line.read for line in cutter.lines_of(reply, expected)] == [reply]


def test_a_tick_is_read_in_a_cell_and_not_as_a_bullet(cutter):
    lines = cutter.lines_of("✅ Plans differ.\n\n| Basic | ❌ |\n| Pro | ✔️ |")
    words = [re.findall(r"\w+", line.read) for line in lines]
    assert words == [["Plans", "differ"], ["Basic", "no"], ["Pro", "yes"]]


def test_a_close_up_has_its_source_although_the_window_had_no_room(cutter):
    sports = ("chess", "rowing", "archery", "fencing", "sailing", "juggling", "tennis", "skiing", "diving")
    season = "from the first day of spring to the last of autumn"
    remarks = [f"The {sport} desk lends {sport} kits to {sport} clubs {season}." for sport in sports]
    framer = Framer(cutter, DocumentIndex([Document(text, text) for text in remarks]))
    [window] = framer.windows("Any extras?", "Towels are free.", " ".join(remarks))
    assert len(window.excerpts) < len(remarks)
    for line in window.reply:
        assert line.text in [excerpt.line.text for excerpt in framer.close_up(window, line).excerpts]
