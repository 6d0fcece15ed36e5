"""What a reply's claims are checked against: the FAQ and `knowledge`, now and in a stored run."""

import json
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

import ragcheck
from ragcheck import Case, Context, Document, InputError, Settings
from ragcheck.cases import documents
from ragcheck.cases.known import Known
from ragcheck.core.outcome import RunInfo
from ragcheck.core.settings import Composed
from ragcheck.store.manifest import Manifest, read_manifest, write_manifest
from tests.runs.conftest import LITERAL, write_rows

TRIAL = "The trial lasts 14 days. Teams can ask for an extension by email."
FAQ = [
    {"faq_id": "trial", "question": "How long is the trial?", "answer": TRIAL},
    {"faq_id": "hours", "question": "When are you open?", "answer": "We open at 9 am."},
]
ROW = {"question": "How long is the trial?", "reference": TRIAL}


@pytest.fixture
def shop(project):
    project.write("faq.json", {"faq_pairs": FAQ})
    project.write("docs/parking.md", "# Parking\n\nParking is free.")
    facts = ("We open at 9 am.", "Parking is free.", "Code X1 saves $5.")
    write_rows(project, "rows.jsonl", *({**ROW, "answer": f"{TRIAL} Fact: {fact}"} for fact in facts))
    return project


def graded(*arguments, **settings):
    return ragcheck.run(*LITERAL, *arguments, **settings)


def sources(run):
    return [(result.verdict, result.claims[0].source) for result in run.results]


def read(*paths, **settings):
    settings = Settings(knowledge=tuple(Path(path).absolute() for path in paths), **settings)
    return documents.read_documents(Context(settings))


def test_a_claim_lowers_a_verdict_only_where_the_whole_faq_is_known(shop):
    assert sources(graded(replies="rows.jsonl")) == [("PASS", "")] * 3
    whole = graded(replies="rows.jsonl", faq="faq.json", knowledge=[Path("docs")])
    assert sources(whole) == [("PASS", "hours"), ("PASS", "parking.md"), ("PARTIAL", "")]


def test_a_stored_run_needs_neither_file_and_takes_typed_ones(shop):
    before = graded(replies="rows.jsonl", faq="faq.json", knowledge="docs/parking.md", out="r")
    for name in ("faq.json", "docs/parking.md", "rows.jsonl"):
        Path(name).unlink()
    assert sources(ragcheck.run(mode="rescore", run="r")) == sources(before)
    assert sources(ragcheck.run(resume="r")) == sources(before)

    shop.write("혜택 (1).txt", "Code X1 saves $5.")
    again = ragcheck.run("knowledge=혜택 (1).txt", mode="rescore", run="r")
    assert [source for _, source in sources(again)] == ["hours", "", "혜택 (1).txt"]
    shop.write("new.json", {"faq_pairs": FAQ[:1]})
    again = ragcheck.run(mode="rescore", run="r", faq="new.json")
    assert [source for _, source in sources(again)] == ["", "parking.md", ""]
    shop.write("own.json", [{"question": ROW["question"], "keywords": ["trial"]}])
    assert sources(ragcheck.run(mode="rescore", run="r", questions="own.json")) == sources(before)


def test_a_question_file_brings_the_faq_that_it_records(shop):
    assert shop.cli("mode=generate", "faq=faq.json", "out=made").status == 0
    file = json.loads(Path("made/test-questions.json").read_text("utf-8"))
    settings = {"replies": "rows.jsonl", "questions": "made/test-questions.json"}
    shop.write("made/test-questions.json", {**file, "questions": file["questions"][:1]})
    assert sources(graded(**settings)) == [("PASS", "hours"), ("PARTIAL", ""), ("PARTIAL", "")]

    Path("faq.json").unlink()
    finished = shop.cli(*LITERAL, "replies=rows.jsonl", "questions=made/test-questions.json", "out=r")
    assert "lacks some entries of its FAQ" in finished.text
    assert shop.verdicts("r") == ["PASS"] * 3
    shop.write("made/test-questions.json", file)
    assert sources(graded(**settings))[1] == ("PARTIAL", "")
    shop.write("made/test-questions.json", file["questions"])  # as a person would write it
    assert sources(graded(**settings))[1] == ("PASS", "")


def test_rows_with_their_own_questions_keep_their_references(shop):
    extension = "Teams can ask for an extension by email."
    write_rows(
        shop, "own.jsonl", {"question": "Can we extend it?", "reference": extension, "answer": extension}
    )
    [result] = graded(replies="own.jsonl", faq="faq.json").results
    assert (result.verdict, result.case.expected) == ("PASS", extension)
    assert all("14" not in keyword.fact for keyword in result.case.criteria.keywords)
    write_rows(shop, "bare.jsonl", {"question": "Can we extend it?", "answer": extension})
    assert "None of the replies" in shop.cli("replies=bare.jsonl", "faq=faq.json").text


def test_a_reference_that_the_faq_does_not_hold_gives_way_with_a_warning(shop):
    part, stale = "Teams can ask for an extension by email.", "The trial lasts 4 days."
    write_rows(shop, "own.jsonl", *({**ROW, "reference": text, "answer": text} for text in (part, stale)))
    finished = shop.cli("replies=own.jsonl", "faq=faq.json", "out=r")
    assert "1 row has a reference that is not the FAQ's" in finished.text
    assert shop.verdicts("r") == ["PASS", "FAIL"]


def test_each_kind_of_file_is_read(project):
    project.write("k/page.html", "<html><script>var x=77</script><p>Fee: <b>5,000원</b></p></html>")
    project.write("k/sub/faq.csv", "question,answer\nIs it free?,It is free.\n")
    project.write("k/prices.csv", "plan,price,seats\nPro,$9,5\n")
    project.write("k/faq.json", {"faq_pairs": FAQ[1:]})
    project.write("k/plans.yaml", "plans:\n  - name: Pro\n    seats: 5\n")
    Path("k/old.txt").write_bytes("배송은 사흘이 걸립니다. 제주는 하루가 더 걸립니다.".encode("cp949"))
    with xlsxwriter.Workbook("k/fees.xlsx") as book:
        book.add_worksheet("Fees").write_row(0, 0, ["Late fee", 3000])
    assert {d.name: (d.title, d.text) for d in read("k")} == {
        "page.html": ("", "Fee: 5,000원"),
        "sub/faq.csv": ("Is it free?", "It is free."),
        "prices.csv": ("", "| plan | price | seats |\n|---|---|---|\n| Pro | $9 | 5 |"),
        "faq.json": ("When are you open?", "We open at 9 am."),
        "plans.yaml": ("", "plans: name: Pro, seats: 5"),
        "old.txt": ("", "배송은 사흘이 걸립니다. 제주는 하루가 더 걸립니다."),
        "fees.xlsx": ("Fees", "| Late fee | 3000 |\n|---|---|"),
    }


def test_a_folder_gives_no_replies_and_names_what_it_skips(shop, capsys):
    graded(replies="rows.jsonl", out="docs/run")
    Path("rows.jsonl").rename("docs/rows.jsonl")
    Path("docs/terms.pdf").write_bytes(b"%PDF-1.7")
    assert [d.name for d in read("docs", replies=Path("docs/rows.jsonl"))] == ["parking.md"]
    assert "terms.pdf" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("docs/parkin.md", None, "does not exist. Did you mean 'parking.md'"),
        ("empty.md", b" ", "is empty"),
        ("terms.pdf", b"%PDF-1.7", "Save it as plain text"),
        ("broken.json", b'{"a": ', "broken.json"),
        ("rows.jsonl", None, "cannot vouch for themselves"),
    ],
)
def test_a_bad_file_is_named_before_any_work(shop, name, content, problem):
    if content:
        Path(name).write_bytes(content)
    finished = shop.cli("replies=rows.jsonl", f"knowledge={name}")
    assert (finished.status, Path("outputs").exists()) == (2, False)
    assert "knowledge: " in finished.text
    assert problem in finished.text


def test_too_much_knowledge_is_refused(project):
    project.write("big.txt", "word " * (documents.MAX_CHARACTERS // 5 + 1))
    with pytest.raises(InputError, match=r"big\.txt is past a limit"):
        read("big.txt")


TEXTS = st.text("ab가\n", min_size=1, max_size=2).map("x{}x".format)
DOCUMENTS = st.lists(st.builds(Document, TEXTS, TEXTS, TEXTS), max_size=3).map(tuple)


@given(st.lists(TEXTS, max_size=4), DOCUMENTS, DOCUMENTS, st.booleans())
def test_what_is_known_survives_storing(tmp_path_factory, answers, entries, files, is_whole):
    folder = tmp_path_factory.mktemp("run")
    cases = tuple(Case(f"q{n}", f"Q{n}?", answer) for n, answer in enumerate(answers))
    known = Known(entries, is_whole, files).with_answers_of(reversed(cases))
    write_manifest(folder, Manifest(RunInfo(), cases[:2], cases[2:], known=known), Composed())
    assert read_manifest(folder).known == known
    stored = json.loads((folder / "run.json").read_text("utf-8"))
    assert sum(isinstance(entry, dict) for entry in stored["faq"]) <= len(entries)  # no answer stands twice


def test_the_gates_on_passes_claims_and_scored_questions(shop):
    def met(**gate):
        run = graded(replies="rows.jsonl", faq="faq.json", knowledge="docs", gate=gate)
        return {check.name: check.met for check in run.gates}

    assert met(min_pass_rate=2 / 3, max_unsupported=1) == {"gate.min_pass_rate": 1, "gate.max_unsupported": 1}
    assert met(min_pass_rate=0.7, max_unsupported=0) == {"gate.min_pass_rate": 0, "gate.max_unsupported": 0}
    unscored = [{"question": f"Q{n}?", "answer": "Yes."} for n in range(4)]
    write_rows(shop, "few.jsonl", {**ROW, "answer": TRIAL}, *unscored)
    assert shop.cli("replies=few.jsonl").status == 0
    finished = shop.cli("replies=few.jsonl", "gate.min_score=0.9")
    assert (finished.status, "gate.min_scored MISSED: 1 of 5" in finished.text) == (1, True)
    assert shop.cli("replies=few.jsonl", "gate.min_score=0.9", "gate.min_scored=0.2").status == 0
    assert shop.cli("replies=few.jsonl", "gate.min_scored=0.8").status == 1
