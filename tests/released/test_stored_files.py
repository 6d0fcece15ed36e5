"""Question files, configs and the agent's index, as the release stored them."""

import re
import warnings
import zipfile

import pytest
import yaml

import ragcheck
from ragcheck_agent import RAGAgent, auto_check_graph
from tests.released import shop_bot
from tests.released.support import PLACEHOLDER, STORED, command, contents, losses, read_json, unchanged

pytestmark = pytest.mark.usefixtures("stored")

QUESTION_FILE = "data/moon/test-questions.json"
WORKBOOK = "data/moon/test-questions.xlsx"


def test_no_stored_file_names_a_real_folder():
    files = contents(STORED)
    with zipfile.ZipFile(STORED / WORKBOOK) as workbook:
        files |= {name: workbook.read(name) for name in workbook.namelist()}

    real_folder = re.compile(rb"/(tmp|home|root|work|Users)/")
    assert [name for name, content in files.items() if real_folder.search(content)] == []
    assert PLACEHOLDER.encode() in files[STORED / "runs/finished/config.yaml"]


@pytest.mark.parametrize("source", ["company=moon", f"questions={QUESTION_FILE}", f"questions={WORKBOOK}"])
def test_a_question_file_gives_the_same_questions(source):
    with unchanged("data"):
        run = ragcheck.run(source, *shop_bot.SETTINGS, out="new")

    released = ragcheck.load_run("runs/baseline")
    assert [result.case for result in run.results] == [result.case for result in released.results]
    assert run.summary.counts["PASS"] == 6
    assert run.results[1].case == ragcheck.Case(
        id="refund",
        question="환불은 언제까지 되나요?",
        expected="상품을 받은 날부터 7일 이내에 환불할 수 있습니다.",
        topic="HT_RETURN",
        criteria=ragcheck.Criteria(
            (ragcheck.Keyword("7일", ("일주일",)), ragcheck.Keyword("환불")),
            (ragcheck.Condition("받은 날부터", ("받은 날", "수령일")),),
        ),
        forbidden=("언제든지 환불",),
        references=("수령일부터 일주일 안에 환불됩니다.",),
        paraphrases=("환불 기한 알려 주세요",),
        frequency=40,
        weights={"keyword": 0.5, "condition": 0.3, "followup": 0.2},
        extra={"_memo": "법무팀 확인"},
    )


def test_the_workbook_exports_to_the_file_that_it_was_made_from():
    command("mode=generate", f"questions={WORKBOOK}", "export=data/moon/exported.json")

    original = read_json(QUESTION_FILE)
    original["questions"][1]["keywords"][1] = {"term": "환불"}  # the long form of a bare keyword
    assert not losses(original, read_json("data/moon/exported.json"))


def test_an_update_knows_edited_questions_from_generated_ones(stored):
    faq = stored / "data/moon/faq.json"
    faq.write_text(faq.read_text("utf-8").replace("3,000원", "4,000원").replace("7일", "14일"), "utf-8")
    before = {question["id"]: question for question in read_json(QUESTION_FILE)["questions"]}

    command("mode=generate", "company=moon", "update=true")

    now = {question["id"]: question for question in read_json(QUESTION_FILE)["questions"]}
    assert list(now) == [*before, "hours"]
    assert [id for id, question in now.items() if "needs_review" in question] == ["refund"]
    assert "4,000원" in now["shipping"]["expected"]
    assert now["refund"]["forbidden"] == ["언제든지 환불"]
    for id in ("phone", "wrapping", "login", "staff"):
        assert not losses(before[id], now[id])


def test_a_calibrated_config_applies_to_a_run_and_to_a_rescore(stored):
    fresh = ragcheck.run("company=moon", *shop_bot.SETTINGS, "count=1", "weights=calibrated", out="fresh")
    (stored / "conf").rename("fit")
    command("--config-dir", "fit", "mode=rescore", "run=runs/baseline", "weights=calibrated", "out=rescored")

    for run in (fresh, ragcheck.load_run("rescored")):
        assert run.info.thresholds == {"pass": 0.79, "partial": 0.6}
        assert run.info.weights == {"keyword": 0.4, "condition": 0.35, "followup": 0.25}


def test_an_inspected_target_config_keeps_its_options(stored, context_of):
    written = yaml.safe_load((stored / "conf/target/local.yaml").read_text("utf-8"))

    target = context_of("target=local").settings.target

    assert not losses(written, {"name": target.name, **target.options})


def test_the_agents_index_opens_without_being_made_again():
    with unchanged("index"), warnings.catch_warnings(action="error", category=UserWarning):
        agent = RAGAgent("index")
        answer = agent.query("배송비는 얼마인가요?")
        hit = agent.search("When do I get a refund?", k=1)[0]
        truth = {"When do I get a refund?": "Refunds reach the card within 7 days."}
        checked = auto_check_graph("When do I get a refund?", agent, truth)

    assert agent.document_count == 2
    assert "3,000원" in answer
    assert hit.document.id == "refund"
    assert not losses({"verdict_row": "PASS", "answer": hit.document.text}, checked)


def test_the_agents_index_takes_more_documents():
    RAGAgent("index").add_documents(
        ["The shop opens at ten.", "Refunds take a day."], ids=["hours", "refund"]
    )

    agent = RAGAgent("index")
    assert agent.document_count == 3
    assert agent.search("배송비", k=1)[0].document.title == "배송비는 얼마인가요?"
