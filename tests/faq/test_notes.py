"""What reading reports, in English and Korean."""

import pytest

from ragcheck import InputError
from ragcheck.core.messages import Message, worded
from ragcheck.core.wording import listed, noted
from tests.faq.reading import ENGLISH, KOREAN, delimited, read, said, save, workbook


def in_korean(faq):
    assert all(isinstance(note, Message) for note in faq.notes)
    return [worded(note, "ko") for note in faq.notes]


def test_a_workbooks_notes_and_places_are_worded_in_korean(tmp_path):
    rows = [("질문", "답변"), *KOREAN, ("", "주인 없는 답변입니다.")]
    path = workbook(tmp_path / "faq.xlsx", {"주문": rows, "결제": rows[:2], "옛날": rows}, hide=["옛날"])
    faq = read(path)
    assert faq.notes[2] == "Sheet '주문': Left out 1 row with no question: '주문' row 5."
    assert in_korean(faq) == [
        f"{path}에서 항목 4개를 excel 형식으로 읽었습니다.",
        "'주문' 시트: 사용한 열: 질문 = '질문'; 답변 = '답변'.",
        "'주문' 시트: 질문이 없는 행 1개를 제외했습니다: '주문' 5행.",
        "'결제' 시트: 사용한 열: 질문 = '질문'; 답변 = '답변'.",
        "숨겨져 있거나 질문이 없는 시트 1개를 건너뛰었습니다(adapter.sheet로 지정할 수 있습니다): '옛날'.",
    ]
    assert (faq.entries[0].place, type(faq.entries[0].place)) == ("'주문' row 2", str)


def test_a_folder_names_the_files_that_are_not_utf8(tmp_path):
    save(tmp_path / "old.csv", delimited([("질문", "답변"), *KOREAN]), "cp949")
    save(tmp_path / "new.md", "Welcome.\n\n" + "".join(f"## {q}\n{a}\n" for q, a in ENGLISH))
    faq = read(tmp_path)
    assert faq.notes[-1] == "Read 1 file in cp949: old.csv."
    assert "new.md: 어느 항목에도 속하지 않는 줄 1개를 건너뛰었습니다: 1번째 줄." in in_korean(faq)


def test_a_bots_project_names_the_files_that_are_not_utf8(tmp_path):
    question, answer = KOREAN[0]
    save(tmp_path / "nlu.yml", f"nlu:\n- intent: refund\n  examples: |\n    - {question}\n")
    save(tmp_path / "domain.yml", f"responses:\n  utter_refund:\n  - text: {answer}\n", "utf-16")
    assert "Read 1 file in utf-16: domain.yml." in said(read(tmp_path))


def test_a_large_folder_keeps_only_the_notes_that_matter(tmp_path):
    for number in range(21):
        save(tmp_path / f"{number}.csv", delimited([("q", "a"), ENGLISH[0], ("", "Stray." * (number == 7))]))
    assert read(tmp_path).notes[1:] == ("7.csv: Left out 1 row with no question: line 3.",)


@pytest.mark.parametrize(
    ("place", "korean"),
    [
        ("row 1200", "1200행"),
        ("pay/line 3.md line 4", "pay/line 3.md 4번째 줄"),
        ("line 4 of the text", "본문 4번째 줄"),
        ("intent faq/pay", "인텐트 faq/pay"),
        ("the top level", "문서 최상위"),
        ("items[3]", "items[3]"),
        ("arrow 3", "arrow 3"),
    ],
)
def test_places(place, korean):
    [note] = noted("read.no_question", [place])
    assert note == f"Left out 1 entry with no question: {place}."
    assert worded(note, "ko").endswith(f": {korean}.")


def test_a_long_list_is_cut():
    text = listed(list("abcd"), 2)
    assert (text, worded(text, "ko")) == ("a, b and 2 more", "a, b 외 2개")


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"header": "top"}, "'adapter.header' must be a whole number"),
        ({"drafts": "maybe"}, "'adapter.drafts' must be true or false"),
        ({"sheat": "1"}, "Did you mean 'sheet'"),
    ],
)
@pytest.mark.parametrize("adapter", ["auto", "csv"])
def test_a_wrong_option_is_named(tmp_path, adapter, options, error):
    with pytest.raises(InputError, match=error):
        read(save(tmp_path / "faq.csv", delimited(ENGLISH)), adapter, **options)
