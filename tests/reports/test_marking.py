"""Where marks fall in a text."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.core.model import Claim, Evidence, Parts
from ragcheck.reporters.evidence import Shown
from ragcheck.reporters.marking import Excerpt, Mark, Text, one_line
from ragcheck.text.parts import parts_of
from tests.reports.builders import claims_run, result


def written(drawn):
    """The text, with each mark as {status:words}."""

    def joined(stretches):
        return "".join(text for text, _ in stretches)

    return "".join(f"{{{status}:{joined(run)}}}" if status else joined(run) for status, run in drawn)


def marked(text, quote, sentence="", parts=None):
    whole = Text(text, parts)
    return written(whole.drawn([Mark(whole.find(quote, sentence), "x")]))


@pytest.mark.parametrize(
    ("text", "quote", "sentence", "wanted"),
    [
        ("17일 또는 7일", "7일", "", "17일 또는 {x:7일}"),
        ("1,500원 또는 500원", "500원", "", "1,500원 또는 {x:500원}"),
        ("2.5 or 2 kg", "2", "", "2.5 or {x:2} kg"),
        ("교환은 5일. 환불은 5일.", "5일", "환불은 5일", "교환은 5일. 환불은 {x:5일}."),
        ("환불은 5일", "5일", "a sentence that is not there", "환불은 {x:5일}"),
        (unicodedata.normalize("NFD", "배송은 3일"), "배송", "", "{x:배송}은 3일"),
        ("in 7 days", "absent", "", "in 7 days"),
    ],
)
def test_the_right_occurrence_is_marked(text, quote, sentence, wanted):
    assert marked(text, quote, sentence) == wanted


@pytest.mark.parametrize(
    ("quote", "wanted"),
    [
        ("5 days", "(<think>In 5 days.</think>)In {x:5}([2]){x: days}."),
        ("5[2] days", "(<think>In 5 days.</think>)In {x:5}([2]){x: days}."),
        ("5", "(<think>In 5 days.</think>)In {x:5}([2]) days.(\n\nSources:\n[2] In 5 days.pdf)"),
        ("5", "(<think>5</think>)"),
        ("2~3일", "배송은 {x:2\\~3일} 걸려요"),
    ],
)
def test_a_draft_a_citation_and_a_source_are_left_out(quote, wanted):
    """They stand in round brackets."""
    text = re.sub(r"\{x:|[}()]", "", wanted)
    assert marked(text, quote, parts=parts_of(text)) == re.sub(r"\([^)]*\)", "", wanted).replace("}{x:", "")


def test_a_result_without_parts_was_graded_whole():
    assert marked("<think>5</think>", "5", parts=Parts()) == "<think>{x:5}</think>"


def test_only_the_fault_of_a_sentence_is_marked_and_nothing_of_it_is_green():
    refund, pickup, _, delivery, shuttle, _ = map(Shown, claims_run().results)
    assert (
        written(refund.expected())
        == "{found:취소는 5일 전까지 되고}, 환불은 {contradicted:5일} 이내에 됩니다."
    )
    assert written(refund.reply()).endswith("환불은 **{contradicted:10일}** 이내에 돼요.")
    assert written(pickup.expected()) == "운전면허증, 신용카드, {missed:예약 확인서}를 준비해 주세요."
    assert "{" not in written(pickup.reply())
    assert "! {unsupported:지금 **WELCOME15**를 입력하면 할인돼요} " in written(delivery.reply())
    assert "{" not in written(shuttle.expected())  # its 9시 is not the other entry's


def test_a_contradicted_claim_is_not_green():
    found = Evidence("found", "fee", "The answer", "It costs $9")
    row = result(answer="It costs $9.", evidence=(found,), claims=(Claim("It costs $9", "contradicted"),))
    assert written(Shown(row).reply()) == "It costs $9."


def test_an_excerpt_drops_markdown_and_keeps_the_words_of_a_long_sentence():
    assert str(Excerpt("- **Fee**:\n **\\$5** a day", ("**\\$5**",), "x")) == "Fee: [[$5]] a day"
    long = str(Excerpt(f"{'before ' * 99}$5{' after' * 99}", ("$5",), "x"))
    assert (long[0], long[-1], "before [[$5]] after" in long, len(long) < 200) == ("…", "…", True, True)


PIECES = st.sampled_from(
    ["a", "1", " ", "\n", "**", "# ", "[1]", "\\~", "<think>", "</think>", "\nSources:\n"]
)


@given(st.lists(PIECES).map("".join), st.lists(PIECES, max_size=3).map("".join))
def test_drawing_keeps_all_but_the_asides(text, quote):
    whole = Text(text, parts_of(text))
    drawn = whole.drawn([Mark(whole.find(quote), "found")])
    kept = (letter for place, letter in enumerate(text) if not any(place in span for span in whole.asides))
    assert "".join(piece for _, run in drawn for piece, _ in run) == "".join(kept)


@pytest.mark.parametrize(
    ("expected", "said"),
    [
        ("and refunds take {14 days}", "Exchanges take 7 days and refunds take {7 days}."),
        ("Refunds take {14 days}", "Refunds take {7 days} and exchanges take 7 days."),
        ("Refunds take {14 days}", "Allow {7 days} for refunds, and allow 7 days for exchanges."),
        ("취소는 5일 전까지 가능하고 환불은 {5일} 이내에 됩니다", "환불은 **{10일}** 이내에 돼요"),
        ("교환은 **5일**, 환불은 **{5일}**", "교환은 **10일**, 환불은 **{9일}**"),
        ("환불은 {14일} 걸립니다", "환불은 17일 전에 신청하고 입금은 {7일} 뒤예요"),
        ("Возврат занимает {14 дней}", "Обмен занимает 7 дней, а возврат занимает {7 дней}."),
        ("Express | {$9}", "| Standard | $5 | Express | {$5} |"),
    ],
)
def test_of_two_like_figures_the_one_that_differs_is_marked(expected, said):
    words = [re.search(r"\{(.+)\}", text)[1] for text in (expected, said)]
    sentences = [re.sub("[{}]", "", text) for text in (expected, said)]
    clash = Evidence("contradicted", "wrong value", *words, *sentences)
    shown = Shown(result(answer=sentences[1], case={"expected": sentences[0]}, evidence=(clash,)))
    drawn = [written(side).replace("contradicted:", "") for side in (shown.expected(), shown.reply())]
    assert drawn == [expected, said]
    excerpts = [str(excerpt) for excerpt in (shown.clashes[0].expected, shown.clashes[0].said)]
    assert excerpts == [one_line(text).replace("{", "[[").replace("}", "]]") for text in (expected, said)]


def test_a_figure_is_found_only_where_it_is_not_the_wrong_one():
    expected = "Refunds take 14 days and exchanges take 7 days"
    found = Evidence("found", "7 days", "7 days", "7 days")

    def shown(said):
        clash = Evidence("contradicted", "wrong value", "14 days", "7 days", expected, said)
        claim = Claim(said, "contradicted", words="7 days")
        return Shown(
            result(answer=said, case={"expected": expected}, evidence=(clash, found), claims=(claim,))
        )

    twice = shown("Refunds take 7 days and exchanges take 7 days")
    assert written(twice.reply()) == "Refunds take {contradicted:7 days} and exchanges take {found:7 days}"
    assert twice.as_listed([found]) == [found]
    swapped = shown("Refunds take 7 days and exchanges take 14 days")
    assert "found" not in written(swapped.expected()) + written(swapped.reply())
    assert [item.status for item in swapped.as_listed([found])] == ["contradicted"]


def test_markdown_signs_stay_faint_in_invented_words_and_a_whole_sentence_has_none_that_stand_out():
    def styles(words):
        said = "Get **3 days** free"
        row = result(answer=said, claims=(Claim(said, "unsupported", words=words),))
        return [style for _, run in Shown(row).reply() for _, style in run]

    assert styles("3 days** free") == ["", "sign", "words", "sign", "words"]
    assert "words" not in styles("Get **3 days** free")


SENTENCES = st.lists(st.sampled_from(["5일", "1", " ", ", ", "환불은 ", "and ", "**", "|", "\n", "."])).map(
    "".join
)


@given(SENTENCES, SENTENCES, SENTENCES)
def test_whichever_occurrence_is_taken_the_mark_holds_the_words(before, between, after):
    expected, said = f"{before}5일{after}", f"{before}5일{between}5일{after}"
    clash = Evidence("contradicted", "wrong value", "5일", "5일", expected, said)
    shown = Shown(result(answer=said, case={"expected": expected}, evidence=(clash,)))
    for side in (shown.expected(), shown.reply()):
        assert re.findall(r"\{contradicted:(.*?)\}", written(side)) == ["5일"]
