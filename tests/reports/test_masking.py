import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import message
from ragcheck.analysis.personal import mask
from ragcheck.core.criteria import Criteria, Keyword
from ragcheck.core.model import Cause, Claim, Evidence, Parts, Score
from ragcheck.core.terminal import Terminal
from ragcheck.modes.printing import print_run
from ragcheck.reporters.evidence import Shown
from ragcheck.reporters.masking import masked
from ragcheck.store.results import write_results
from tests.reports.builders import context, full_run, result, run_of

PERSONAL = """
010-1234-5678 | 01012345678 | 010 1234 5678 | 010.1234.5678 | 010 - 1234 - 5678
031)123-4567 | 070-4123-9876 | 0507-1234-5678 | 1588-1234 | +82-10-1234-5678
０１０－１２３４－５６７８ | (415) 555-0132 | 415.555.0132 | 1-800-555-0199 | +1 415 555 0132
07700 900123 | +7 (999) 123-45-67 | 8 800 555-35-35 | 8(495)123-45-67 | 89991234567 | 123-45-67
hong.gil+faq@example.co.kr | HELP@EXAMPLE.COM | иван@пример.рф | 900101-1234567 | 900101-1******
4111 1111 1111 1111 | 4111-1111-1111-1111 | 3782 822463 10005 | 110-123-456789 | 3333-01-1234567
DE89 3704 0044 0532 0130 00 | M12345678 | 45 06 123456 | 112-233-445 95 | 203.0.113.7 | 12가 3456
eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl
sk-abcdefghijklmnop1234 | 123-45-6789 | 123-45-67890 | 02-123-4567 | +82 (0)10 1234 5678
(02) 1234-5678 | +44 20 7946 0958
"""
HARMLESS = """
2026-03-02 | 2026-03-02 09:30 | 2026.03.02 | 02.03.2026 | 2026-03-02T09:00:00+09:00
09:00-18:00 | 09:00 - 18:00 | 0900-1800 | 1,000,000원 | 15000000원 | 1500-2000원 | 1588 2000원
3-5일 | 1-2-3 | 100-200-300원 | 2025-2026 | 10000000000원 | v1.2.3 | 127.0.0.1 | 0.3333333333333333 | 24/7
$1200 | 50% | 1600cc | @ragcheck | 200 300 1000원 | 2026 03 02 10 | 30 60 90 | 10나 2000원
2026-03-02-2026-03-09 | 10 000 000 руб
"""


def items(table):
    return [item.strip() for line in table.strip().splitlines() for item in line.split(" | ")]


@pytest.mark.parametrize("frame", ["연락처:{}로 연락 주세요", "Use {}.", "{}"])
def test_personal_data_is_blanked_whole(frame):
    blanked = {text: "".join("•" if c.isalnum() else c for c in text) for text in items(PERSONAL)}
    assert [text for text in blanked if mask(frame.format(text)) != frame.format(blanked[text])] == []


def test_long_repetitive_text_is_left_alone():
    """A pattern that backtracks would take minutes over this."""
    text = "eyJ" * 100_000
    assert mask(text) == text


def test_dates_times_and_amounts_stay():
    assert [mask(text) for text in items(HARMLESS)] == items(HARMLESS)


@given(st.text("0123456789 -+().@a가\n", max_size=60))
def test_masking_only_blanks_characters(text):
    assert all(new in (old, "•") for old, new in zip(text, mask(text), strict=True))


def test_no_output_holds_the_data_or_a_piece_of_it(tmp_path):
    text = "Call 010-4821-7395 or write to minji77@example.com."
    evidence = (
        Evidence("found", "4821-7395", "4821-7395", "7395 or"),
        Evidence("missed", "minji77", "minji77"),
    )
    case = {"question": text, "expected": text, "topic": text, "turns": (text,), "references": (text,)}
    case |= {"forbidden": (text,), "extra": {"memo": [text]}, "criteria": Criteria((Keyword("7395"),))}
    row = result(
        "minji77@example.com",
        0.5,
        answer=text,
        case=case,
        reply={"earlier": (text,), "detail": text, "screenshot": "captures/late.png"},
        reason="Missing 01048217395 and 7395",
        other_entry=text,
        scores={"keyword": Score(0.5, text, evidence, details={"raw": {"judge": text}})},
    )
    full_run(tmp_path)  # for its screenshot
    run = masked(run_of([row], tmp_path, notes=(text,), stopped=text))
    files = [
        context().build("reporter", name).write(run, tmp_path)
        for name in ("html", "junit", "csv", "markdown")
    ]
    for file in (*files, write_results(run)):
        written = file.read_text("utf-8")
        assert "•••-••••-••••" in written
        assert [piece for piece in ("4821", "7395", "minji77", "image/png") if piece in written] == []


@pytest.mark.parametrize("language", ["en", "ko"])
def test_claims_parts_and_sentences_are_masked_and_still_match(tmp_path, capsys, language):
    thought, source = "Is it 010-3917-6052?", "[1] Desk 010-2846-9173"
    said, coupon = "Room 7395 is at 010-4821-7395[1] now", "Or ask kim@example.com for a coupon"
    other = "The desk is at 010-5038-8264"  # only in another entry
    row = result(
        score=0.2,
        answer=f"<think>{thought}</think>{said}. {coupon}.\nSources:\n{source}",
        parts=Parts(f"{said.replace('[1]', '')}. {coupon}.", thought, (source,), "I am on 010-6149-2750"),
        causes=(Cause.CONTRADICTION, Cause.UNSUPPORTED_CLAIM),
        reason=message("quoting.contradiction", said="4821-7395", expected="5038-8264"),
        evidence=(Evidence("contradicted", "value", "5038-8264", "4821-7395", other, said, "desk.md"),),
        claims=(
            Claim(said, "contradicted", "desk.md", other, "4821"),
            Claim(coupon, "unsupported", words="kim"),
        ),
        sure=False,
        doubt=message("quoting.forbidden_claim", quotes="4821 or 8264"),
    )
    run = masked(run_of([row], tmp_path))
    print_run(run, [], Terminal(), language)
    reporters = (context(language).build("reporter", name) for name in ("html", "junit", "csv", "markdown"))
    files = (write_results(run), *(reporter.write(run, tmp_path) for reporter in reporters))
    for written in (capsys.readouterr().out, *(file.read_text("utf-8") for file in files)):
        assert "••••-••••" in written
        pieces = ("3917", "2846", "4821", "-7395", "5038", "8264", "6149", "kim")
        assert [piece for piece in pieces if piece in written] == []
    [hidden] = run.results
    [clash] = hidden.evidence
    assert clash.reply_quote in clash.reply_sentence in hidden.reply.text
    assert clash.expected_quote in clash.expected_sentence
    assert all(claim.words in claim.quote in hidden.reply.text for claim in hidden.claims)
    drawn = Shown(hidden).reply()
    assert ["".join(text for text, _ in pieces) for status, pieces in drawn if status] == [
        *("••••-••••", "Or ask •••@•••••••.••• for a coupon")
    ]
    assert hidden.parts.reasoning == "Is it •••-••••-••••?"


def test_evidence_is_still_a_quote_and_ids_stay_apart():
    found = Evidence("found", "phone", reply_quote="5678 now")
    rows = [result(f"0101234567{n}", answer="Call 010-1234-5678 now", evidence=(found,)) for n in (1, 2)]
    run = masked(run_of(rows))
    assert run.results[0].evidence[0].reply_quote == "•••• now"
    assert run.results[0].case.id != run.results[1].case.id
    assert run.info.started_at == "2026-03-02T09:00:00+00:00"
    assert masked(run) == run
    for plain in ("q-0101234567", "360012345678"):
        assert masked(run_of([result(plain)])).results[0].case.id == plain
