import json
import unicodedata

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ragcheck import Case, Condition, Criteria, InputError, Keyword
from ragcheck.cases.file import case_from_json, case_to_json, read_question_file, write_questions
from ragcheck.cases.spellings import flatten
from ragcheck.files.schemas import validate
from tests.faq.reading import delimited, read_questions, save, workbook

ODD = st.sampled_from(
    ["=1+1", "a|b, c; d", '["x"]', "_x000D_", "<r>x</r>", "two\nlines", "a\r\nb", "007", "😎", "\x01", "a\tb"]
)
WORDS = st.one_of(st.text("ab가 \n", min_size=1, max_size=6).map(str.strip).filter(bool), ODD)
TEXTS = st.one_of(st.just(""), WORDS, WORDS.map(" {} ".format))
LISTS = st.lists(WORDS, max_size=2).map(tuple)
WEIGHTS = st.sampled_from([1.0, 0.0, 0.35, 2.0, 1e-05])
CRITERION = (WORDS, LISTS, st.just("") | WORDS, WEIGHTS, st.booleans())
CASES = st.builds(
    Case,
    id=WORDS,
    question=WORDS,
    expected=TEXTS,
    topic=st.sampled_from(["", "TS_APP", "결제"]),
    criteria=st.builds(
        Criteria,
        st.lists(st.builds(Keyword, *CRITERION), max_size=2).map(tuple),
        st.lists(st.builds(Condition, *CRITERION), max_size=2).map(tuple),
    ),
    should_ask=st.booleans(),
    forbidden=LISTS,
    expect=st.sampled_from([None, "handoff", "decline"]),
    references=LISTS,
    turns=LISTS,
    paraphrases=LISTS,
    frequency=st.sampled_from([None, "high", "3", 0, 3, 0.5]),
    entry_id=st.sampled_from(["", "parent"]),
    weights=st.dictionaries(st.sampled_from(["keyword", "tone"]), WEIGHTS),
    extra=st.sampled_from(
        [
            {},
            {"note": "x", "tags": [1]},
            {"follow_up_info": {"about": ["os"]}},
            {"needs_review": {"set_aside": {"keywords": ["x"]}}},
        ]
    ),
)


@given(CASES)
def test_json_form_gives_the_same_case_back(case):
    assert case_from_json(json.loads(json.dumps(case_to_json(case))), "here") == case


@settings(max_examples=30)
@given(CASES)
def test_what_is_written_fits_the_published_schema(case):
    validate(flatten(case_to_json(case), "here")[0], "questions", "here")


@settings(max_examples=15)
@given(st.lists(CASES, min_size=4, max_size=8, unique_by=lambda case: case.id))
def test_a_workbook_gives_the_same_cases_back(tmp_path_factory, cases):
    extra = {"owner": "_x0041_ 팀"}
    stored = read_question_file(write_questions(tmp_path_factory.getbasetemp() / "q.xlsx", cases, extra))
    assert (stored.cases, stored.extra) == (cases, extra)


def test_a_text_too_long_for_a_cell_survives(tmp_path):
    case = Case("a", "Why?", "가나 " * 20_000, criteria=Criteria((Keyword("x"),)))
    assert read_questions(write_questions(tmp_path / "q.xlsx", [case])) == [case]


def test_edits_in_a_workbook(tmp_path):
    cases = [Case(name, f"{name}?", "=cmd()", criteria=Criteria((Keyword(name),))) for name in "abc"]
    path = write_questions(tmp_path / "q.xlsx", cases)
    book = openpyxl.load_workbook(path)
    questions, criteria = book["Questions"], book["Criteria"]
    assert questions["D2"].data_type == "s"
    questions["A4"], questions["E2"], questions["N1"], questions["N2"] = "renamed", "Yes", "remark", "ask Kim"
    questions.delete_rows(3)
    questions.append([None, None, "New?"])
    criteria.append([None, "New?", "Condition", "at night", "closed\nshut"])
    book.save(path)
    first, renamed, new = read_questions(path)
    assert (first.should_ask, first.extra) == (True, {"remark": "ask Kim"})
    assert (renamed.id, renamed.criteria) == ("renamed", cases[2].criteria)
    assert new.criteria.conditions == (Condition("at night", ("closed", "shut")),)
    criteria.append([None, "New?", "keyword", "x", None, "x is so", None, "perhaps"])
    book.save(path)
    with pytest.raises(InputError, match="row 6: if_needed must be yes or no, not 'perhaps'"):
        read_questions(path)
    criteria["H6"] = "예"
    criteria.append(["nobody", None, "keyword", "x"])
    book.save(path)
    with pytest.raises(InputError, match="'Criteria' row 7"):
        read_questions(path)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_table_made_by_hand(tmp_path, suffix):
    rows = [("질문", "답변", "Keywords"), ("수수료는?", "1,000원입니다.", "1,000원|천 원, 수수료")]
    path = tmp_path / f"q.{suffix}"
    [case] = read_questions(
        workbook(path, {"S": rows}) if suffix == "xlsx" else save(path, delimited(rows), "cp949")
    )
    assert case.expected == "1,000원입니다."
    assert case.criteria.keywords == (Keyword("1,000원", ("천 원",)), Keyword("수수료"))


def test_a_damaged_hidden_sheet_is_refused(tmp_path):
    path = write_questions(tmp_path / "q.xlsx", [Case("a", "Why?")])
    book = openpyxl.load_workbook(path)
    book["Data"]["A1"] = '|{"file": {}, "ids": [[]], "originals": {}}|'
    book.save(path)
    with pytest.raises(InputError, match="Delete that sheet"):
        read_questions(path)


CRITERIA = {"keywords": [{"word": "fee"}], "conditions": [{"condition": "early", "check_phrases": ["free"]}]}


@pytest.mark.parametrize(
    "document",
    [
        [{"question": "Q?", "answer": "A.", **CRITERIA}],
        {"test_cases": [{"question": "Q?", "expected_answer": "A.", "scoring": CRITERIA}]},
        {"questions": [{"Question": "Q?", "expected": {"answer": "A.", **CRITERIA}}]},
        {
            "metadata": {},
            "topics": [{"questions": [{"q": "Q?", "a": "A.", "evaluation": {"criteria": CRITERIA}}]}],
        },
        {
            "questions": {
                "first": {
                    "query": "Q?",
                    "reference": "A.",
                    "required_keywords": ["fee"],
                    "conditions": CRITERIA["conditions"],
                }
            }
        },
    ],
)
def test_other_spellings_and_nestings(tmp_path, document):
    [case] = read_questions(save(tmp_path / "q.json", document, "utf-16"))
    assert (case.question, case.expected) == ("Q?", "A.")
    assert case.criteria == Criteria((Keyword("fee"),), (Condition("early", ("free",)),))


def test_only_the_question_is_required(tmp_path):
    decomposed = unicodedata.normalize("NFD", "왜요?")
    document = ["How?", "How?", {"question": decomposed, "expected": "배송비는 3,000원입니다."}]
    bare, again, answered = read_questions(save(tmp_path / "q.json", document))
    assert bare.id != again.id
    assert not bare.criteria
    assert answered.criteria
    assert answered.question == "왜요?"


def test_troubleshooting_topics_ask_unless_told_not_to(tmp_path):
    document = {
        "questions": {
            "TS_APP": [{"question": "a"}, {"question": "b", "follow_up_info": {"should_ask": False}}]
        }
    }
    assert [case.should_ask for case in read_questions(save(tmp_path / "q.json", document))] == [True, False]


def test_weights_of_the_file_and_of_a_question(tmp_path):
    document = {
        "scoring": {"weights": {"keywords": 0.5, "follow_up": 0.1}},
        "questions": [{"question": "a"}, {"question": "b", "scoring": {"weights": {"keyword": 1}}}],
    }
    stored = read_question_file(save(tmp_path / "q.json", document))
    assert [c.weights for c in stored.cases] == [
        {"keyword": 0.5, "followup": 0.1},
        {"keyword": 1, "followup": 0.1},
    ]
    assert read_question_file(write_questions(tmp_path / "again.json", stored.cases, stored.extra)) == stored


@pytest.mark.parametrize(
    ("cell", "frequency"), [("1,200", 1200), ("1 200 000", 1_200_000), ("0,125", 0.125), ("High", "High")]
)
def test_a_frequency_as_a_spreadsheet_shows_it(tmp_path, cell, frequency):
    [case] = read_questions(save(tmp_path / "q.csv", f'question,frequency\nWhy?,"{cell}"\n'))
    assert case.frequency == frequency


def test_an_empty_table_is_called_empty(tmp_path):
    with pytest.raises(InputError, match="is empty"):
        read_questions(save(tmp_path / "q.csv", "\n"))


def test_weights_in_yaml(tmp_path):
    text = "weights: {keyword: 0.5}\nquestions:\n- question: a\n  keywords:\n  - {term: b, weight: 2}\n"
    [case] = read_questions(save(tmp_path / "q.yaml", text))
    assert (case.weights, case.criteria.keywords[0].weight) == ({"keyword": 0.5}, 2)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"format_version": 2, "questions": []}, "format_version 2.*upgrade"),
        ({"questions": []}, "no questions"),
        ({"faq_pairs": [{"question": "a"}]}, "is an FAQ"),
        ([{"question": "a"}, {"qestion": "b"}], "question 2.*'question' is a required"),
        ([{"id": "x", "question": "a"}, {"id": "x", "question": "b"}], "same id 'x'"),
        (
            [{"id": "x", "question": "a", "keywords": [{"variants": ["b"]}]}],
            r"question 1 \('x'\): keywords\[0\]",
        ),
        ([{"question": "a", "keywrods": ["b"]}], "Rename it to 'keywords'"),
        ([{"question": "a", "expect": "escalate"}], "handoff"),
        ([{"question": "a", "follow_up_info": {"ask": True}}], "should_ask"),
        ([{"question": "a", "scoring": {"weights": {"keyword": -1}}}], "weights.keyword"),
        ([{"question": "a", "weights": {"keyword": True}}], "weights.keyword must be a number"),
        ([{"question": "a", "weights": {"keyword": "inf"}}], "weights.keyword must be a number"),
        ([{"question": "a", "keywords": [{"term": "b", "weight": "high"}]}], "weight must be a number"),
        ([{"question": "a", "expected": ["b", "c"], "references": 0}], "expected must be text"),
        ([{"question": "a", "turns": ["b", " "]}], r"turns\[1\] is empty"),
        ([{"question": "a", "should_ask": "perhaps"}], "should_ask must be true or false, not 'perhaps'"),
    ],
)
def test_what_cannot_be_read_is_an_error_with_its_place(tmp_path, document, message):
    with pytest.raises(InputError, match=message):
        read_questions(save(tmp_path / "q.json", document))
