import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ragcheck
from ragcheck import Chat, Context, InputError, Settings
from ragcheck.cases.replies import read_replies, read_replies_file
from ragcheck.core.messages import worded
from ragcheck.files.source_texts import LONGEST_SOURCES, MOST_SOURCES, source_texts
from tests.faq.reading import KOREAN, delimited, save, workbook
from tests.targets.api_server import ask_each


def json_lines(tmp_path, *rows):
    return save(tmp_path / "replies.jsonl", "\n".join(map(json.dumps, rows)), "utf-8-sig")


def test_labels_never_reach_the_case(tmp_path):
    row = {"question": "Q?", "expected": "Within 7 days.", "answer": "A. <b>Raw</b>", "topic": "TS_X"}
    labels = {"verdict": "PASS", "correct": True, "keywords": ["leak"]}
    plain, labelled = (read_replies(json_lines(tmp_path, row | more))[0] for more in ({}, labels))
    assert (labelled.case, labelled.labels, labelled.answer) == (plain.case, labels, row["answer"])
    assert labelled.case.should_ask
    assert labelled.case.criteria


def test_rows_of_one_question_have_their_own_ids_and_one_cluster(tmp_path):
    rows = [{"question": q, "reference": "R.", "answer": "A."} for q in ("One?", "One?", "Two?")]
    cases = [
        row.case for row in read_replies(json_lines(tmp_path, *rows, *({"id": 1, **row} for row in rows)))
    ]
    assert len({case.id for case in cases}) == 6
    assert cases[0].cluster == cases[1].cluster == cases[3].cluster != cases[2].cluster


def test_references_and_missing_parts(tmp_path):
    rows = [{"question": "Q?", "references": ["x", "y"], "answer": None}, {"question": "R?", "answer": 0}]
    first, second = read_replies(json_lines(tmp_path, *rows))
    assert (first.case.expected, first.case.references, first.answer) == ("x", ("y",), "")
    assert (second.case.expected, second.answer) == ("", "0")


@pytest.mark.parametrize("header", [("Question", "Reference", "Answer"), ("질문", "모범 답안", "챗봇 답변")])
@pytest.mark.parametrize("form", ["cp949", "utf-16", "xlsx"])
def test_tables_as_people_save_them(tmp_path, header, form):
    rows = [
        ("10월 점검",),
        (),
        (*header, "분류"),
        *((q, a, "네", topic) for (q, a), topic in zip(KOREAN, ("TS_A", None, "B"), strict=True)),
    ]
    path = tmp_path / "replies"
    read, notes = read_replies_file(
        workbook(path, {"S": rows}) if form == "xlsx" else save(path, delimited(rows, ";"), form)
    )
    assert [(row.case.question, row.case.expected, row.answer) for row in read] == [
        (*pair, "네") for pair in KOREAN
    ]
    assert [row.case.should_ask for row in read] == [True, True, False]
    assert f"answer = '{header[2]}'" in notes[1]


def test_two_answers_and_no_reference_are_refused_until_named(tmp_path):
    path = json_lines(tmp_path, {"question": "Q?", "answer": "FAQ's", "response": "Bot's"})
    with pytest.raises(InputError, match=r"adapter\.answer.*adapter\.reference"):
        read_replies(path)
    [row] = read_replies(path, {"reference": "answer", "sheet": None})
    assert (row.case.expected, row.answer) == ("FAQ's", "Bot's")


@pytest.mark.parametrize(
    "line", ['{"question": "Q?"}', '{"question": "Q?", "answer": {"a": 1}}', '{"question": "Q', "3"]
)
def test_a_broken_row_is_named(tmp_path, line):
    with pytest.raises(InputError, match="line 2"):
        read_replies(save(tmp_path / "r.jsonl", f'{{"question": "Q?", "answer": "A."}}\n{line}'))


def test_the_notes_name_an_unusual_encoding_in_both_languages(tmp_path):
    path = save(tmp_path / "r.csv", delimited([("질문", "챗봇 답변"), *KOREAN]), "cp949")
    read, columns = read_replies_file(path)[1]
    assert read == f"Read 3 replies from {path}, in cp949."
    assert "cp949 인코딩" in worded(read, "ko")
    assert "기준 답변이 있는 열은 없습니다" in worded(columns, "ko")


@pytest.mark.parametrize(
    ("cell", "sources"),
    [
        (["a", "b", "a"], ("a", "b")),
        ([{"title": "t", "content": "a"}, {"url": "https://b.example"}], ("a", "https://b.example")),
        ('[{"page_content": "a"}, "b"]', ("a", "b")),
        ("['a', \"it's\"]", ("a", "it's")),
        ("['a'\n 'b',\xa0'c']", ("a", "b", "c")),
        ("[Document(metadata={'page': -1}, page_content='a')]", ("a",)),
        ("[공지] 환불 | 교환\n7일 [1]", ("[공지] 환불 | 교환\n7일 [1]",)),
        *((nothing, ()) for nothing in ("[]", "nan", "-", None)),
    ],
)
def test_sources_are_read_as_people_and_libraries_write_them(tmp_path, cell, sources):
    row = {"user_input": "Q?", "retrieved_contexts": cell, "response": "A.", "reference": "R."}
    files = [json_lines(tmp_path, row)]
    if isinstance(cell, str):
        with (tmp_path / "r.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([row.keys(), row.values()])
        files.append(tmp_path / "r.csv")

    for [read] in map(read_replies, files):
        assert (read.reply.sources, read.answer, read.case.expected, read.labels) == (sources, "A.", "R.", {})


@given(st.lists(st.text(min_size=1).map(lambda text: f"a{text}b"), unique=True, max_size=4))
def test_a_printed_list_reads_back(texts):
    for cell in (json.dumps(texts), repr(texts), f"[{' '.join(map(repr, texts))}]"):
        assert source_texts(cell) == texts


def test_sources_are_bounded():
    assert len(source_texts([f"s{n}" for n in range(1000)])) == MOST_SOURCES
    assert sum(map(len, source_texts([str(n) * 10**6 for n in range(9)]))) == LONGEST_SOURCES


def test_a_rows_parts_reach_the_run_and_the_recorded_target(tmp_path):
    row = {"question": "Refund?", "reference": "Within 7 days.", "answer": "I don't know."}
    parts = {"Contexts": ["Refunds: 7 days."], "reasoning": "Hm.", "staff": "Within 7 days."}
    path = json_lines(tmp_path, {"id": "a", **row, **parts}, {"id": "b", **row, "staff": "FALSE"})

    joined, alone = ragcheck.run(replies=path, out=tmp_path / "run").results
    [again] = ask_each("recorded", [Chat("Refund?", id="a")], context=Context(Settings(replies=path)))

    for found in (joined.parts, again):
        assert (found.sources, found.reasoning, found.staff) == (
            ("Refunds: 7 days.",),
            "Hm.",
            "Within 7 days.",
        )
    assert (joined.handed_off, alone.handed_off) == (True, False)
