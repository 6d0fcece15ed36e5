import json
import re
from dataclasses import replace

import pytest

from ragcheck import Context, Entry, InputError, Keyword, Settings
from ragcheck.cases.building import draft_questions, finished
from ragcheck.cases.sources import load_questions, uses_sample
from ragcheck.core.messages import worded
from ragcheck.core.registry import Registry
from ragcheck.core.settings import Choice
from ragcheck.modes.generate import generate
from tests.faq.reading import ENGLISH, KOREAN, delimited, read, read_questions, save

REFUND = ("When do I get my refund?", "Refunds take 7 days. They go to your card.")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def acme(tmp_path):
    return tmp_path / "data/acme"


def write_faq(folder, entries):
    return save(folder / "faq.csv", delimited([("question", "answer"), *entries]))


def load(**settings):
    return load_questions(Context(Settings(**settings)))


def run(config=None, **settings):
    assert generate(Context(Settings(config=config or {}, **settings))) == 0


def edit(path, change):
    document = json.loads(path.read_text("utf-8"))
    change(document["questions"])
    save(path, document)


def drafted(*entries):
    return [draft.case for draft in draft_questions(entries)[0]]


def test_ids_survive_reordering_and_edits_to_other_entries():
    entries = [Entry(*pair) for pair in ENGLISH]
    ids = {case.question: case.id for case in drafted(*entries)}
    later = drafted(Entry("New?", "Yes."), entries[2], replace(entries[0], answer="By cash.", topic="Moved"))
    assert [case.id for case in later[1:]] == [ids[ENGLISH[2][0]], ids[ENGLISH[0][0]]]


def test_a_repeated_question_is_asked_once_and_an_unanswered_one_never():
    entries = [
        Entry("Why?", "So."),
        Entry("why ?", "So."),
        Entry("Why?", "Thus."),
        Entry("Who?", ""),
        Entry("Map?", "![](m.png)"),
    ]
    [case] = drafted(*entries)
    assert (case.expected, case.references) == ("So.", ("Thus.",))


def test_titles_that_need_their_category_are_asked_with_it():
    entries = [
        Entry("신청 방법", "앱에서 합니다.", topic="장기 렌트"),
        Entry("How much does it cost?", "$5.", topic="HT_Gift_wrap"),
        Entry("환불은 언제 되나요?", "3일", "1", "숙소"),
        Entry("환불은 언제 되나요?", "7일", "1", "항공"),
        Entry("쿠폰 사용 방법", "결제할 때 고릅니다.", topic="혜택"),
    ]
    cases = drafted(*entries)
    assert [case.question for case in cases] == [
        "장기 렌트 신청 방법",
        "Gift wrap: How much does it cost?",
        "숙소 환불은 언제 되나요?",
        "항공 환불은 언제 되나요?",
        "쿠폰 사용 방법",
    ]
    assert len({case.id for case in cases}) == 5


def test_a_companys_questions_are_saved_once_and_never_overwritten(acme):
    write_faq(acme, ENGLISH)
    first = load(company="acme")
    assert (first.own_file, first.generated, first.sample) == (acme / "test-questions.json", False, False)
    edit(first.own_file, lambda questions: questions.pop())
    saved = first.own_file.read_bytes()
    write_faq(acme, ENGLISH[::-1])
    assert load(company="acme").notes == ()
    write_faq(acme, [(ENGLISH[0][0], "By cash only."), *ENGLISH[1:], REFUND])
    run(company="acme")
    again = load(company="acme")
    assert again.cases == first.cases[:2]
    assert "1 changed answer, 1 new entry" in again.notes[0]
    assert first.own_file.read_bytes() == saved
    run(company="acme", overwrite=True)
    assert len(load(company="acme").cases) == 4


def test_faq_root_comes_before_a_sample_of_the_same_name(tmp_path):
    save(
        tmp_path / "root/kamoa/02_extraction/faq.json", {"faq_pairs": [{"question": "Why?", "answer": "So."}]}
    )
    assert not uses_sample(Settings(company="kamoa", faq_root=tmp_path / "root"))
    assert (
        load(company="kamoa", faq_root=tmp_path / "root").own_file
        == tmp_path / "data/kamoa/test-questions.json"
    )


def test_a_sample_and_a_named_faq_leave_nothing_behind(tmp_path):
    sample, named = load(company="kamoa"), load(faq=write_faq(tmp_path, ENGLISH))
    assert (sample.sample, sample.generated, sample.own_file, len(sample.cases)) == (True, True, None, 46)
    assert (named.sample, named.generated, named.name) == (False, True, "faq")
    assert [path.name for path in tmp_path.iterdir()] == ["faq.csv"]


@pytest.mark.parametrize(
    ("company", "message"),
    [("acne", "Did you mean 'acme'"), ("../x", "not a folder name"), ("acme", "several FAQs")],
)
def test_a_company_that_cannot_be_used(acme, company, message):
    write_faq(acme, ENGLISH)
    save(acme / "faq.md", "## Why?\nSo.")
    with pytest.raises(InputError, match=message):
        load(company=company)


def test_generating_exporting_and_converting_back(tmp_path, capsys):
    out = tmp_path / "out"
    run({"export": "xlsx"}, faq=write_faq(tmp_path, ENGLISH), out=out)
    assert capsys.readouterr().out.splitlines()[-1] == str(out / "test-questions.xlsx")
    with pytest.raises(InputError, match="overwrite=true"):
        run({"export": "json"}, questions=out / "test-questions.xlsx")
    run({"export": str(out / "back.json")}, questions=out / "test-questions.xlsx")
    assert (out / "back.json").read_text("utf-8") == (out / "test-questions.json").read_text("utf-8")


def test_an_update_keeps_edits(acme):
    write_faq(acme, [*ENGLISH, REFUND])
    path = load(company="acme").own_file

    def by_hand(questions):
        questions[0].update(question="how 2 pay", keywords=["card"], conditions=[])
        del questions[1]
        questions.append({"id": "own", "question": "Talk to a person", "expect": "handoff"})

    edit(path, by_hand)
    before = read_questions(path)
    write_faq(acme, [("Any gift cards?", "Not yet."), ("How long do refunds take?", REFUND[1]), *ENGLISH[:2]])
    run({"update": True}, company="acme")
    paying, refund, own, added = read_questions(path)
    assert (paying, own) == (before[0], before[3])
    assert (refund.id, refund.question) == (before[2].id, "How long do refunds take?")
    assert added.question == "Any gift cards?"
    assert [q["question"] for q in json.loads(path.read_text("utf-8"))["retired"]] == [ENGLISH[2][0]]
    assert load(company="acme").notes == ()
    run({"update": True}, company="acme")
    assert read_questions(path) == [paying, refund, own, added]


@pytest.mark.parametrize("edited", [False, True])
def test_after_an_update_no_criterion_holds_the_old_policy(acme, edited):
    write_faq(acme, [REFUND])
    path = load(company="acme").own_file
    if edited:
        keywords = [{"term": "7 days", "variants": ["a week"]}, "card", "please"]
        edit(
            path,
            lambda questions: questions[0].update(
                keywords=keywords, conditions=[], forbidden=["14 days", "cash"]
            ),
        )
    write_faq(acme, [(REFUND[0], REFUND[1].replace("7", "14"))])
    run({"update": True}, questions=path)
    [case] = read_questions(path)
    assert "14 days" in case.expected
    assert "14" in repr([(k.spellings, k.fact) for k in case.criteria.keywords])
    assert "7 days" not in repr(case.criteria)
    assert ("needs_review" in case.extra) == edited
    if edited:
        assert case.criteria.keywords[:2] == (Keyword("card"), Keyword("please"))
        assert case.forbidden == ("cash",)
        assert case.extra["needs_review"]["set_aside"] == {"keywords": keywords[:1], "forbidden": ["14 days"]}
        assert "needs_review" in load(company="acme").notes[0]


def test_a_question_with_an_id_of_your_own_is_still_updated(acme):
    write_faq(acme, [REFUND])
    path = load(company="acme").own_file
    edit(path, lambda questions: questions[0].update(id="refund"))
    write_faq(acme, [(REFUND[0], "At once.")])
    run({"update": True}, company="acme")
    assert [(case.id, case.expected) for case in read_questions(path)] == [("refund", "At once.")]


def test_an_edited_answer_with_its_old_criteria_is_pointed_out(acme):
    write_faq(acme, [REFUND])
    edit(
        load(company="acme").own_file, lambda questions: questions[0].update(expected="Refunds take 2 days.")
    )
    assert "'expected' was edited" in load(company="acme").notes[0]


PLUGIN = """
from dataclasses import replace
import ragcheck

class Arrows(ragcheck.Adapter):
    def detect(self, source):
        return float("=>" in source.text)

    def read(self, source):
        return ragcheck.Faq(tuple(ragcheck.Entry(*line.split("=>")) for line in source.text.splitlines()))

class Stamp(ragcheck.Generator):
    def refine(self, cases):
        return [replace(case, extra={"stamped": True}) for case in cases]

@ragcheck.hookimpl
def ragcheck_register_adapters(register):
    register("arrows", Arrows)

@ragcheck.hookimpl
def ragcheck_register_generators(register):
    register("stamp", Stamp)
"""


def test_a_plugins_adapter_and_generator(tmp_path):
    faq = save(tmp_path / "faq.txt", "Q. 왜요? => A. 그렇습니다.", "cp949")
    settings = Settings(faq=faq, generators={"stamp": {}}, out=tmp_path / "out")
    generate(Context(settings, Registry([save(tmp_path / "arrows.py", PLUGIN)])))
    [case] = read_questions(tmp_path / "out/test-questions.json")
    assert (case.question, case.expected, case.extra) == ("왜요?", "그렇습니다.", {"stamped": True})


def test_a_named_adapter_is_used_whatever_the_suffix(tmp_path):
    assert len(read(save(tmp_path / "faq.md", delimited(ENGLISH)), "csv").entries) == 3


def test_a_large_faq_gets_the_same_criteria_in_parallel():
    drafts = draft_questions([Entry(f"Fee of plan {n}?", f"It costs ${n}.") for n in range(2_000)])[0]
    assert finished(drafts)[-3:] == finished(drafts[-3:])


def test_every_note_can_be_worded_in_korean(acme):
    write_faq(acme, [REFUND, REFUND, ("Who?", "TBD")])
    generated = load(company="acme").notes[-3:]
    write_faq(acme, [(REFUND[0], "Refunds take 9 days."), ENGLISH[0]])
    [stale] = load(company="acme").notes
    assert "1 changed answer, 1 new entry. To take that over" in stale
    assert "바뀐 답변 1개, 새 항목 1개" in worded(stale, "ko")
    assert all(re.search("[가-힣]", worded(text, "ko")) for text in generated)


def test_a_question_file_says_its_encoding_and_takes_a_named_one(tmp_path):
    table = save(tmp_path / "q.csv", delimited([("질문", "답변"), *KOREAN]), "cp949")
    assert load(questions=table).notes == (f"Read {table} in cp949.",)
    short = save(tmp_path / "q.json", ["Is it “free” – or €5?"], "cp1252")
    [case] = load(questions=short, adapter=Choice("auto", {"encoding": "cp1252"})).cases
    assert case.question == "Is it “free” – or €5?"


def test_the_encoding_of_an_faq_is_not_applied_to_the_file_made_from_it(acme):
    save(acme / "faq.csv", delimited([("질문", "답변"), *KOREAN]), "cp949")
    adapter = Choice("auto", {"encoding": "cp949"})
    generated = load(company="acme", adapter=adapter)
    assert load(company="acme", adapter=adapter).cases == generated.cases
    assert load(questions=generated.own_file, adapter=adapter).cases == generated.cases


@pytest.mark.parametrize(
    "record", [None, [], {"faq": 1}, {"faq": "f", "digest": "d", "questions": {"a": "b c"}}]
)
def test_a_damaged_record_of_the_faq_counts_as_none(tmp_path, record):
    path = save(tmp_path / "q.json", {"questions": ["Why?"], "generated_from": record})
    assert load(questions=path).notes == ()
