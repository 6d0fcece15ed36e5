import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import InputError
from ragcheck.files.delimited import parse_delimited
from ragcheck.files.encoding import decode
from tests.faq.reading import ENGLISH, KOREAN, RUSSIAN, delimited, pairs, read, said, save, topics, workbook


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    ("separator", "line_end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r"), ("|", "\r\r\n")]
)
@pytest.mark.parametrize("header", [[("질문", "답변")], []])
def test_korean_text_however_it_is_saved(tmp_path, encoding, separator, line_end, header):
    path = save(tmp_path / "faq.csv", delimited(header + KOREAN, separator, line_end), encoding)
    assert pairs(read(path)) == KOREAN


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866", "utf-16"])
def test_russian_encodings(tmp_path, encoding):
    faq = read(save(tmp_path / "faq.txt", delimited([("ВОПРОС", "ОТВЕТ"), *RUSSIAN], ";"), encoding))
    assert pairs(faq) == RUSSIAN
    assert encoding in faq.notes[0]


@pytest.mark.parametrize("text", ["Où est le café?", "Größe: ±2 °C", "£5"])
def test_western_text_is_not_taken_for_korean_or_russian(text):
    assert decode(f"How much is it?,{text}".encode("cp1252"), "f")[0].endswith(text)


def test_a_wrong_guess_is_shown_and_the_setting_corrects_it(tmp_path):
    path = save(tmp_path / "faq.csv", "How much is it?,It’s “free” – €5", "cp1252")
    assert ", in cp125" in read(path).notes[0]  # too short to tell cp1252 from cp1251
    assert pairs(read(path, encoding="cp1252")) == [("How much is it?", "It’s “free” – €5")]


def test_decomposed_text_is_composed(tmp_path):
    text = unicodedata.normalize("NFD", delimited([("질문", "답변"), *KOREAN]))
    assert pairs(read(save(tmp_path / "faq.csv", text))) == KOREAN


def test_mixed_encodings_are_refused_with_the_line(tmp_path):
    content = delimited([("질문", "답변"), *KOREAN]).encode() + "왜요?,몰라요".encode("cp949")
    with pytest.raises(InputError, match=r"line 6.*adapter\.encoding"):
        read(save(tmp_path / "faq.csv", content))


def test_text_that_an_export_destroyed_is_refused(tmp_path):
    with pytest.raises(InputError, match="text is lost"):
        read(save(tmp_path / "faq.csv", delimited([("q", "a"), *KOREAN]).encode("ascii", "replace")))


def test_utf8_that_was_saved_as_western_text_is_repaired(tmp_path):
    text = delimited([("q", "a"), *RUSSIAN]).encode().decode("latin-1")
    assert pairs(read(save(tmp_path / "faq.csv", text))) == RUSSIAN


@given(
    st.lists(st.lists(st.text('ab가 ,;|"\n\\', max_size=8), min_size=2, max_size=4), max_size=6),
    st.sampled_from(",;\t|"),
)
def test_whatever_the_csv_module_writes_is_read_back(rows, separator):
    table = parse_delimited(delimited(rows, separator), "f", separator)
    assert list(table.rows.values()) == [row for row in rows if any(map(str.strip, row))]


@pytest.mark.parametrize(
    "header",
    [
        ("No", "Category", "Question", "Answer"),
        ("번호", "질문유형", "고객질문", "답변내용"),
        ("순번", "구분", "제목", "내용"),
        ("№", "Тема", "Текст вопроса", "Ответ на вопрос"),
        ("question_no", "question_category", "canonical_question", "answerText"),
        ("idx", "분류", "질문(Q)", "답변 (필수)"),
        ("", "cat", "Q", "A"),
        ("seq", "faq_category", "faq_title", "faq_content"),
        ("Nr", "Kategorie", "Kundenanliegen", "Auskunft"),
    ],
)
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_headers_below_a_title_and_among_empty_rows(tmp_path, header, suffix):
    first, *rest = [(number, "Orders", *pair) for number, pair in enumerate(ENGLISH, 1)]
    rows = [("Questions and answers",), ("Updated:", "2025-01-02"), (), header, first, (), ("", ""), *rest]
    path = tmp_path / f"faq.{suffix}"
    faq = read(workbook(path, {"Sheet1": rows}) if suffix == "xlsx" else save(path, delimited(rows)))
    assert pairs(faq) == ENGLISH
    assert topics(faq) == ["Orders"] * 3
    assert "Skipped 2 rows above the table" in said(faq)


def test_columns_about_the_answer_are_not_the_answer(tmp_path):
    rows = [
        ("질문자", "답변일자", "답변자", "답변 내용", "질문 내용"),
        ("김", "2025-01-01", "이", *KOREAN[0][::-1]),
    ]
    assert pairs(read(save(tmp_path / "faq.csv", delimited(rows)))) == KOREAN[:1]


@pytest.mark.parametrize("header", [("제목", "내용", "답변"), ("질문 제목", "질문 내용", "답변 내용")])
def test_of_a_title_and_a_text_the_one_that_asks_is_the_question(tmp_path, header):
    rows = [header, *((f"Case {number}", *pair) for number, pair in enumerate(ENGLISH))]
    assert pairs(read(save(tmp_path / "faq.csv", delimited(rows)))) == ENGLISH


def test_columns_are_found_by_content_in_any_order(tmp_path):
    shops = ["Pay", "Pay", "Post"]
    faq = read(
        save(
            tmp_path / "faq.csv", delimited([(7, a, t, q) for (q, a), t in zip(ENGLISH, shops, strict=True)])
        )
    )
    assert (pairs(faq), topics(faq)) == (ENGLISH, shops)
    assert "question = 'column D'; answer = 'column B'" in said(faq)


@pytest.mark.parametrize(
    ("header", "setting", "options"),
    [
        (("question", "answer", "answer"), "adapter.answer", {"answer": "B"}),
        (("question", "answer1", "answer2"), "adapter.answer", {"answer": "Answer 1"}),
        (("question", "answer_en", "answer_ko"), "adapter.language", {"language": "en"}),
        ((), "adapter.answer", {"answer": 2}),
    ],
)
def test_two_possible_answers_are_refused_until_one_is_named(tmp_path, header, setting, options):
    path = save(tmp_path / "faq.csv", delimited([header, *((q, a, f"Or: {a}") for q, a in ENGLISH)]))
    with pytest.raises(InputError, match=setting):
        read(path)
    assert pairs(read(path, **options)) == ENGLISH


def test_a_misspelt_column_gets_a_suggestion(tmp_path):
    with pytest.raises(InputError, match="Did you mean 'answer'"):
        read(save(tmp_path / "faq.csv", delimited([("question", "answer"), *ENGLISH])), answer="anwser")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("How big?,Small, light, and cheap.", "Small, light, and cheap."),
        ('How big?,It has a 15" screen.', 'It has a 15" screen.'),
        ('How big?,"Huge" is the word.', '"Huge" is the word.'),
        ('"How big?", "We say "huge" here."', 'We say "huge" here.'),
        ('"How big?","We say \\"huge\\", mostly."', 'We say "huge", mostly.'),
        (r"How big?,One.\nTwo. See C:\new", "One.\nTwo. See C:\\new"),
    ],
)
def test_lines_written_by_hand(tmp_path, line, answer):
    faq = read(save(tmp_path / "faq.csv", f'question,answer\n{line}\n"Why?","So."\n'))
    assert pairs(faq) == [("How big?", answer), ("Why?", "So.")]


@pytest.mark.parametrize("line", ['How big?,"Never closed', "If it is big, is it dear?,No."])
def test_a_line_that_could_be_misread_is_refused(tmp_path, line):
    with pytest.raises(InputError, match="line 2"):
        read(save(tmp_path / "faq.csv", f'question,answer\n{line}\nWhy?,"So, then."\n'))


def test_a_table_copied_with_its_code_fence(tmp_path):
    faq = read(save(tmp_path / "faq.csv", f"```csv\n{delimited([('q', 'a'), *ENGLISH])}```\n"))
    assert (pairs(faq), faq.entries[0].place) == (ENGLISH, "line 3")


def test_answers_alone_are_not_cut_into_questions(tmp_path):
    rows = [("Content",), *((f"{a}\n{q}\n{a}",) for q, a in ENGLISH)]
    with pytest.raises(InputError, match="no column of questions"):
        read(workbook(tmp_path / "faq.xlsx", {"S": rows}))


def test_no_row_is_dropped_without_a_word(tmp_path):
    rows = [
        ("q", "a", "status"),
        (*ENGLISH[0], "live"),
        ("", "Stray."),
        (*ENGLISH[1], "Draft"),
        ("q", "a", "status"),
        ("Why?",),
    ]
    path = save(tmp_path / "faq.csv", delimited(rows))
    faq = read(path)
    assert pairs(faq) == [ENGLISH[0], ("Why?", "")]
    assert all(f": line {number}." in said(faq) for number in (3, 4, 5))
    assert ENGLISH[1] in pairs(read(path, drafts=True))


def test_merged_cells(tmp_path):
    rows = [
        ("분류", "질문", "답변"),
        ("결제", *KOREAN[0]),
        (None, None, "카드는 5일입니다."),
        (None, *KOREAN[1]),
        ("계정", *KOREAN[2]),
    ]
    faq = read(workbook(tmp_path / "faq.xlsx", {"FAQ": rows}, merge=["A2:A4", "B2:B3"]))
    assert topics(faq) == ["결제", "결제", "계정"]
    assert faq.entries[0].answer == f"{KOREAN[0][1]}\n카드는 5일입니다."


def test_a_category_given_once_holds_for_its_block_but_a_gap_stays_a_gap(tmp_path):
    def read_topics(*categories):
        rows = [(category, *pair) for category, pair in zip(categories, ENGLISH, strict=True)]
        return topics(read(save(tmp_path / "faq.csv", delimited([("topic", "q", "a"), *rows]))))

    assert read_topics("Pay", "", "Post") == ["Pay", "Pay", "Post"]
    assert read_topics("Pay", "Pay", "") == ["Pay", "Pay", ""]


def test_section_rows_become_topics(tmp_path):
    rows = [("질문", "답변"), ("결제",), *KOREAN[:2], ("■ 계정",), KOREAN[2]]
    faq = read(workbook(tmp_path / "faq.xlsx", {"FAQ": rows}, merge=["A2:B2"]))
    assert (pairs(faq), topics(faq)) == (KOREAN, ["결제", "결제", "계정"])


def test_a_table_that_starts_far_from_the_corner_keeps_its_row_numbers(tmp_path):
    rows = [(), (), (None, None, "q", "a"), *((None, None, *pair) for pair in ENGLISH)]
    faq = read(workbook(tmp_path / "faq.xlsx", {"S": rows}), question="C", answer="D")
    assert (pairs(faq), faq.entries[0].place) == (ENGLISH, "row 4")


def test_sheets_are_topics_and_other_sheets_are_named(tmp_path):
    sheets = {
        "Cover": [("Title", "Description"), ("Version", "The third edition of this file")],
        "Paying": [("Question", "Answer"), *ENGLISH[:2]],
        "Post": [ENGLISH[2]],
        "Old": [("Question", "Answer"), ("Why?", "So.")],
    }
    path = workbook(tmp_path / "faq.xlsx", sheets, hide=["Old"])
    faq = read(path)
    assert (pairs(faq), topics(faq)) == (ENGLISH, ["Paying", "Paying", "Post"])
    assert "'Cover', 'Old'" in said(faq)
    assert pairs(read(path, sheet="old")) == [("Why?", "So.")]


@pytest.mark.parametrize(
    "lay_out",
    [lambda q, a: [(f"Q. {q}",), (f"A. {a}",)], lambda q, a: [("Q", q), ("A", a)], lambda q, a: [(q,), (a,)]],
)
def test_answers_below_their_questions(tmp_path, lay_out):
    rows = [row for pair in ENGLISH for row in lay_out(*pair)]
    assert pairs(read(workbook(tmp_path / "faq.xlsx", {"S": rows}))) == ENGLISH


def test_channel_workbook(tmp_path):
    header = (
        "id",
        "language",
        *(f"question{n}" for n in range(1, 12)),
        "answer",
        "publishState",
        "alfUsedCount",
    )
    rows = [
        header,
        (
            101,
            "ko",
            KOREAN[0][0],
            "환불 언제?",
            *[None] * 8,
            "돈은; 언제 와요?",
            "**3일** 걸립니다.",
            "published",
            12,
        ),
        (None, "ko", KOREAN[1][0], *[None] * 10, KOREAN[1][1], "published"),
        (103, "ko", "초안인가요?", *[None] * 10, "네.", "draft"),
    ]
    faq = read(
        workbook(
            tmp_path / "faq.xlsx", {"FAQs(Fix Me)": rows, "Guide": [("question", "answer"), ("How?", "So.")]}
        )
    )
    first = faq.entries[0]
    assert "as channelio" in faq.notes[0]
    assert pairs(faq) == [(KOREAN[0][0], "**3일** 걸립니다."), KOREAN[1]]
    assert (first.id, first.paraphrases, first.frequency) == ("101", ("환불 언제?", "돈은; 언제 와요?"), 12)
    assert "1 row marked as a draft" in said(faq)


def test_qna_maker_rows_share_an_id(tmp_path):
    text = (
        "Question\tAnswer\tSource\tMetadata\tIsContextOnly\tQnaId\n"
        'How do I pay?\t"Tap" once.\\nThen wait.\tkb\tcategory:billing\tfalse\t4\n'
        'Payment\t"Tap" once.\\nThen wait.\tkb\tcategory:billing\tfalse\t4\n'
        'Screen size?\t"15 inches\tkb\t\tfalse\t5\n'
        'Yes\tGood."\tkb\t\ttrue\t6\n'
    )
    faq = read(save(tmp_path / "kb.tsv", text))
    assert pairs(faq) == [("How do I pay?", '"Tap" once.\nThen wait.'), ("Screen size?", '"15 inches')]
    assert (faq.entries[0].paraphrases, faq.entries[0].topic) == (("Payment",), "billing")


def test_what_a_crawler_added_is_removed(tmp_path):
    rows = [("Title", "Content"), *((f"{q}\n이용", f"{a}\n{a}") for q, a in KOREAN)]
    faq = read(workbook(tmp_path / "faq.xlsx", {"S": rows}))
    assert (pairs(faq), topics(faq)) == (KOREAN, ["이용"] * 3)


def test_a_workbook_is_known_by_its_content(tmp_path):
    assert pairs(read(workbook(tmp_path / "faq.csv", {"S": [("q", "a"), *ENGLISH]}))) == ENGLISH


def test_a_number_whose_format_is_lost_is_reported(tmp_path):
    faq = read(
        workbook(tmp_path / "faq.xlsx", {"S": [("q", "a"), ("What is the fee?", 0.1), ("How many?", 3)]})
    )
    assert pairs(faq) == [("What is the fee?", "0.1"), ("How many?", "3")]
    assert "in 1 row: row 2" in said(faq)
