"""The agent target, what it indexes, and the samples."""

import json
from inspect import signature

import pytest
from selectolax.lexbor import LexborHTMLParser

import ragcheck
from ragcheck import Case, Cause, Chat, Context, InputError, Settings, Verdict
from ragcheck_agent import RAGAgent
from ragcheck_agent.agent_target import AgentTarget
from ragcheck_agent.knowledge import documents_for
from tests.targets.api_server import ask_each


@pytest.mark.parametrize(("company", "questions"), [("kamoa", 46), ("kmong", 25)])
def test_the_first_ten_of_a_sample_get_every_kind_of_verdict(tmp_path, company, questions):
    run = ragcheck.run("target=agent", company=company, count=10, out=tmp_path / "run")

    assert run.summary.in_file == questions
    assert {result.verdict for result in run.results} == {Verdict.PASS, Verdict.PARTIAL, Verdict.FAIL}
    assert all(result.reply.text != result.case.expected for result in run.results)


@pytest.mark.parametrize(
    ("company", "differing", "missing", "invented"),
    [
        ("kamoa", ("5일", "10일"), "예약 확인서", "WELCOME15"),
        ("kmong", ("12%", "15%"), "포트폴리오", "3,300원"),
    ],
)
def test_the_first_ten_of_a_sample_show_each_kind_of_evidence(
    tmp_path, company, differing, missing, invented
):
    run = ragcheck.run("target=agent", "grader=rules", company=company, count=10, out=tmp_path / "run")
    page = LexborHTMLParser((run.folder / "test-rag-report.html").read_text("utf-8"))

    def marked(selector):
        return [mark.text() for mark in page.css(selector)]

    assert marked(".text mark.contradicted") == list(differing)
    assert not set(differing).intersection(marked(".text mark.found"))
    assert missing in marked(".text mark.missed")
    assert marked("[aria-labelledby=unsupported] mark") == [invented]
    assert marked(".reply .bold")
    assert not any(result.other_entry for result in run.results)  # each reply is from its own document


def test_the_users_own_company_is_indexed_in_place_of_the_sample(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data" / "kamoa").mkdir(parents=True)
    faq = [{"question": "예약을 취소하면 수수료가 있나요?", "answer": "수수료는 777원입니다."}]
    (tmp_path / "data" / "kamoa" / "faq.json").write_text(json.dumps(faq))

    run = ragcheck.run("target=agent", company="kamoa", out=tmp_path / "run")

    assert [result.reply.text for result in run.results] == ["수수료는 777원입니다."]


def test_a_folder_is_split_into_sections_paragraphs_and_entries(tmp_path, capsys):
    markdown = "\ufeff---\ntitle: x\n---\n# Help\r\n## Refunds\r\nIn 7 days.\n\n```\n# code\n```\n"
    markdown += "Parking\n---\nFree."
    (tmp_path / "a.md").write_bytes(markdown.encode())
    (tmp_path / "b.txt").write_bytes("배송은 사흘 걸립니다.\n\n반품은 무료입니다.".encode("cp949"))
    (tmp_path / "c").mkdir()
    (tmp_path / "c" / "faq.csv").write_text("question,answer\nWhen do you open?,At nine.\n")
    (tmp_path / "logo.png").write_bytes(b"\x89PNG\r\n")
    (tmp_path / ".hidden.md").write_text("Private.")

    documents = documents_for(Context(), str(tmp_path))

    assert [(document.title, document.text) for document in documents] == [
        ("Refunds", "In 7 days.\n\n```\n# code\n```"),
        ("Parking", "Free."),
        ("", "배송은 사흘 걸립니다."),
        ("", "반품은 무료입니다."),
        ("When do you open?", "At nine."),
    ]
    assert "logo.png" in capsys.readouterr().err


def test_the_order_in_which_documents_are_chosen(tmp_path):
    for name in ("chosen", "faq"):
        (tmp_path / f"{name}.json").write_text(json.dumps([{"question": "Which?", "answer": name}]))
    cases = (Case("1", "Which?", "cases"), Case("2", "What?", "cases", entry_id="1"), Case("3", "None?"))
    with_faq = Context(Settings(faq=tmp_path / "faq.json"), cases=cases)

    def texts(context, chosen=None):
        return [document.text for document in documents_for(context, chosen)]

    assert texts(with_faq, str(tmp_path / "chosen.json")) == ["chosen"]
    assert texts(with_faq) == ["faq"]
    assert texts(Context(cases=cases)) == ["cases"]


@pytest.mark.parametrize(
    ("name", "message"), [(None, "nothing to index"), ("gone", "do not exist"), (".", "no doc")]
)
def test_a_bot_with_no_documents_is_refused(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        documents_for(Context(cases=(Case("1", "q"),)), name and str(tmp_path / name))


def test_a_turn_is_read_alone_or_else_with_what_came_before():
    cases = (Case("1", "Where is my parcel?", "On its way."), Case("2", "Is there parking?", "Yes, free."))
    chats = [Chat("Where is my parcel?", (turn,)) for turn in ("A-1234", "And parking?", "Any jobs?")]

    replies = ask_each("agent", chats, context=Context(cases=cases))

    assert [reply.text for reply in replies[:2]] == ["On its way.", "Yes, free."]
    assert "could not find" in replies[2].text
    assert all(reply.earlier == ("On its way.",) and reply.total_seconds >= 0 for reply in replies)


def test_a_model_that_hangs_times_out(openai_api):
    openai_api.play(lambda handler: handler.server.ended.wait())
    context = Context(cases=(Case("1", "q", "a"),))

    [reply] = ask_each("agent", [Chat("q", timeout=0.2)], context=context, embedder="offline")

    assert reply.error is Cause.NO_REPLY


def test_the_config_shows_the_defaults_of_the_agent():
    options = dict(Context().registry.configured("target", "agent").options)
    parameters = {**signature(RAGAgent).parameters, **signature(RAGAgent.query).parameters}

    assert options == {name: getattr(AgentTarget, name) for name in options}
    assert options.pop("documents") is None
    assert options == {name: parameters[name].default for name in options}


def test_the_retrieved_documents_are_the_sources_and_give_each_failure_its_stage(tmp_path):
    run = ragcheck.run("target=agent", "target.k=3", company="kamoa", count=10, out=tmp_path / "run")

    assert all(len(result.reply.sources) == 3 for result in run.results)
    assert all((result.stage is None) == (result.verdict is Verdict.PASS) for result in run.results)
    [refund] = [result for result in run.results if "10일" in result.reply.text]
    assert (refund.stage, refund.stage_evidence.quote) == ("knowledge", refund.reply.text)
    assert run.summary.stages["retrieval"] and not run.summary.stages["generation"]
