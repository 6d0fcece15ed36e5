"""RAGAgent, its saved index and the auto-check."""

import json
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import InputError, RagcheckError
from ragcheck_agent import Document, RAGAgent, auto_check_graph, store
from tests.agent.conftest import KEY
from tests.targets.api_server import respond

REFUND = "A refund reaches your card within 7 days."
SHIPPING = "배송은 결제 후 3일 걸립니다."
PASSWORD = "Пароль можно поменять в настройках профиля."
QUESTION = "When do I get a refund?"


def agent_with(*documents, path=None):
    agent = RAGAgent(path)
    agent.add_documents(iter(documents or (REFUND, SHIPPING, PASSWORD)))
    return agent


@pytest.mark.parametrize(
    ("question", "answer"),
    [(QUESTION, REFUND), ("배송이 얼마나 걸려요?", SHIPPING), ("Как поменять пароли?", PASSWORD)],
)
def test_it_quotes_the_best_document(question, answer):
    assert agent_with().query(question) == answer


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Is there parking?", "could not find"),
        ("주차 되나요?", "찾을 수 없"),
        ("Есть парковка?", "нет информации"),
    ],
)
def test_it_declines_in_the_language_of_the_question(question, words):
    assert words in agent_with().query(question)
    assert words in RAGAgent().query(question)


@pytest.mark.parametrize(
    "titles", [("What is the summit?", "Where is the summit?"), ("매장은 무엇이죠?", "매장은 어디죠?")]
)
def test_a_question_word_tells_two_entries_apart(titles):
    agent = agent_with(*(Document(str(number), title) for number, title in enumerate(titles)))

    assert [agent.query(title) for title in titles] == ["0", "1"]


def test_one_fact_is_found_in_a_long_document():
    long = " ".join(f"Clause {n} covers topic{n} of the contract." for n in range(300)) + f"\n{REFUND}"
    agent = agent_with(long, SHIPPING)

    assert [hit.document.text for hit in agent.search("contract clause", k=9)] == [long, SHIPPING]
    assert agent.query(QUESTION) == long


def test_documents_come_in_many_shapes():
    agent = agent_with(
        SimpleNamespace(page_content=REFUND, metadata={}),
        {"question": "Is there parking?", "answer": "Yes, behind the shop."},
        Document("Until nine.", title="Opening hours"),
        " ",
    )
    agent.add_documents(SHIPPING)

    assert agent.document_count == 4
    assert [agent.query(text) for text in ("parking", "opening hours")] == [
        "Yes, behind the shop.",
        "Until nine.",
    ]
    with pytest.raises(InputError, match="Document 2 is a"):
        agent.add_documents(["fine", 7])
    assert agent.document_count == 4


@pytest.mark.parametrize("ids", [["a"], ["a", "a"]])
def test_ids_must_match_the_documents(ids):
    with pytest.raises(ValueError, match="id"):
        RAGAgent().add_documents([REFUND, SHIPPING], ids=ids)


@given(
    st.lists(st.dictionaries(st.sampled_from("abc"), st.sampled_from([REFUND, SHIPPING, "", "word " * 200])))
)
def test_an_id_holds_its_latest_document(batches):
    agent, latest = RAGAgent(), {}
    for batch in batches:
        agent.add_documents(batch.values(), ids=iter(batch))
        latest |= batch

    hits = agent.search(REFUND, k=9)

    assert {hit.document.id: hit.document.text for hit in hits} == {k: v for k, v in latest.items() if v}
    assert all((hit.score > 0.99) == (hit.document.text == REFUND) for hit in hits)


def test_a_saved_index_reopens_without_embedding_again(tmp_path, openai_api):
    folder = tmp_path / "색인" / "store"
    agent_with(REFUND, "odd \ud800\x01 text", path=folder)
    RAGAgent(folder).add_documents([SHIPPING, REFUND])
    sent = len(openai_api.requests)

    reopened = RAGAgent(str(folder))

    assert (reopened.document_count, len(openai_api.requests)) == (3, sent)
    assert openai_api.requests[-1].json["input"] == [SHIPPING]
    assert reopened.search("delivery")[0].document.text == SHIPPING
    assert sorted(path.suffix for path in folder.iterdir()) == [".faiss", ".json"]
    assert json.loads((folder / "documents.json").read_bytes())["format_version"] == 1


@pytest.mark.filterwarnings("error")
def test_a_save_that_is_cut_short_leaves_the_earlier_index(tmp_path, monkeypatch):
    agent, write = agent_with(path=tmp_path), store.write_bytes
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(
            store, "write_bytes", lambda path, data: 1 / 0 if path.suffix == ".json" else write(path, data)
        )
        agent.add_documents(["New."])

    assert (RAGAgent(tmp_path).document_count, RAGAgent(tmp_path).query(QUESTION)) == (3, REFUND)


def test_a_damaged_index_is_made_again(tmp_path):
    agent_with(path=tmp_path)
    next(tmp_path.glob("*.faiss")).write_bytes(b"damaged")

    with pytest.warns(UserWarning, match="damaged"):
        assert RAGAgent(tmp_path).query(QUESTION) == REFUND


@pytest.mark.parametrize("damage", [{"rows": 3}, {"rows": []}, {"index": "../elsewhere"}])
def test_a_damaged_record_of_the_index_is_made_again(tmp_path, damage):
    agent_with(path=tmp_path)
    manifest = tmp_path / "documents.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | damage))

    with pytest.warns(UserWarning, match="damaged"):
        assert RAGAgent(tmp_path).query(QUESTION) == REFUND


@pytest.mark.filterwarnings("error")
def test_a_document_of_signs_alone_is_indexed(tmp_path):
    agent_with("👍", path=tmp_path)

    assert RAGAgent(tmp_path).query("👍") == "👍"


def test_an_openai_index_opens_without_a_key_and_is_left_as_it_is(tmp_path, openai_api, monkeypatch):
    agent_with(path=tmp_path)
    saved = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.delenv("OPENAI_API_KEY")

    with pytest.warns(UserWarning, match="another embedder"):
        assert RAGAgent(tmp_path).query(QUESTION) == REFUND
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == saved


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format_version": 2}', "format_version 2"),
        ("[1", "not a saved vector store"),
        ("[]", "not a saved vector store"),
        ('{"format_version": 1, "documents": [{"text": 1}]}', "not a saved vector store"),
    ],
)
def test_a_manifest_that_cannot_be_read_is_refused(tmp_path, text, message):
    (tmp_path / "documents.json").write_text(text)

    with pytest.raises(InputError, match=message):
        RAGAgent(tmp_path)


def test_with_a_key_the_nearest_documents_and_scores_go_to_the_model(openai_api):
    answer = agent_with().query("환불 돼요?", k=2)

    request = openai_api.requests[-1]
    prompt = request.json["messages"][-1]["content"]
    first, second = json.loads(prompt)["documents"]
    assert answer == "You get your money back."
    assert request.headers["Authorization"] == f"Bearer {KEY}"
    assert "환불 돼요?" in prompt
    assert first["text"] == REFUND
    assert 1 == first["score"] > second["score"]


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (respond({"error": {"message": f"Bad key {KEY}"}}, 401), r"Bad key \*\*\*"),
        (respond({"choices": [{"finish_reason": "length", "message": {"content": "Half"}}]}), "cut"),
        (respond({"choices": []}), "no answer"),
    ],
)
def test_a_failing_model_is_an_error_and_not_an_answer(openai_api, response, message):
    openai_api.play(response)

    with pytest.raises(RagcheckError, match=message):
        RAGAgent().query(QUESTION)


@pytest.mark.parametrize(
    ("truth", "verdict"),
    [
        ({}, "UNKNOWN"),
        ({QUESTION: f"  {REFUND.upper()}\n"}, "PASS"),
        ({QUESTION: "Refunds reach the card within 7 days of your request."}, "PASS"),
        ({QUESTION: "We give store credit only."}, "FAIL"),
        ({QUESTION: ""}, "FAIL"),
    ],
)
def test_the_auto_check_needs_no_key(truth, verdict):
    result = auto_check_graph(QUESTION, agent_with(), truth)

    assert result == {"verdict_row": verdict, "answer": REFUND, "expected": truth.get(QUESTION)}
    assert type(result["verdict_row"]) is str


def test_the_auto_check_compares_with_the_expected_answer_and_not_the_question():
    echo = SimpleNamespace(query=lambda question: question)

    assert auto_check_graph(QUESTION, echo, {QUESTION: REFUND})["verdict_row"] == "FAIL"
    assert auto_check_graph(QUESTION, echo, {QUESTION: REFUND}, threshold=0.1)["verdict_row"] == "PASS"


def test_with_a_key_the_auto_check_uses_openai(openai_api):
    agent = agent_with()

    verdicts = [
        auto_check_graph(QUESTION, agent, {QUESTION: text})["verdict_row"] for text in (REFUND, SHIPPING)
    ]

    assert verdicts == ["PASS", "FAIL"]
