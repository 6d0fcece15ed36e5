import json
import signal
import subprocess
import sys
import time

import pytest

from ragcheck import Cause, Chat, InputError, StopRun
from ragcheck.core.messages import worded
from tests.targets.api_server import ask, ask_each

BOT = """
import asyncio, os, pathlib, sys, threading, types
import ragcheck

release = threading.Event()
meeting = threading.Barrier(3)
NOT_A_FUNCTION = 1

def plain(question): return f"re: {question}"
async def later(question): return f"re: {question}"
def pieces(question): yield from ("re", ": ", question)
async def later_pieces(question):
    for piece in pieces(question): yield piece
def keyed(question): return {"answer": plain(question), "sources": ["a"]}
def boxed(question): return types.SimpleNamespace(message=types.SimpleNamespace(content=plain(question)))
class Bot:
    async def __call__(self, question): return plain(question)
    def method(self, question): return plain(question)
bot = Bot()

def remembers(question, history, chat_id):
    return f"{chat_id} {[m['content'][-1] for m in history]} {question}"
def meets(question): return str(meeting.wait(30))
async def which_loop(question): return str(id(asyncio.get_running_loop()))

def silent(question): pass
def raises(question): raise ValueError(f"bad key {os.environ['BOT_API_KEY']}")
def times_out(question): raise TimeoutError("upstream")
def exits(question): sys.exit(4)
async def exits_later(question): sys.exit(4)
def over_quota(question): raise ragcheck.StopRun("over quota")
def breaks_off(question):
    yield "half"
    raise OSError("gone")
def hangs(question):
    pathlib.Path("called").touch()
    release.wait()
async def blocks(question): hangs(question)
async def sleeps(question): await asyncio.sleep(600)
class Message(types.SimpleNamespace): pass
class Node:
    node = types.SimpleNamespace(text="doc")
    @property
    def text(self): raise ValueError("not a text node")
DOCS = [types.SimpleNamespace(page_content="doc", metadata={"source": "a.pdf"})]
BLOCKS = [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "7일"}]

def chain(question): return {"input": question, "context": DOCS, "answer": Message(type="ai", content=BLOCKS)}
def chain_pieces(question):
    yield from ({"input": question}, {"context": DOCS}, {"type": "reasoning", "text": "hm"})
    yield from ({"answer": "7"}, "일")
def old_chain(question):
    return {"query": question, "result": "7일", "source_documents": DOCS, "reasoning": "hm"}
def graph(question):
    kinds = [("human", "old"), ("tool", "old"), ("human", question), ("tool", "doc"), ("ai", BLOCKS)]
    return {"messages": [Message(type=kind, content=content) for kind, content in kinds]}
def engine(question): return Message(response="7일", source_nodes=[Node()], reasoning="hm")
def engine_pieces(question): return Message(response_gen=iter("7일"), source_nodes=[Node()], reasoning="hm")
def own_reply(question): return ragcheck.Reply("7일", reasoning="hm", sources=DOCS)
def own_keys(question): return {"said": "7일", "why": ["hm"], "hits": [{"text": "doc"}], "sources": ["no"]}
def pair(question): return "7일", DOCS
def staffed(question): return ragcheck.Reply(staff="상담원입니다")
def cut(question): return Message(type="ai", content="7", response_metadata={"finish_reason": "length"})
def reports(question): return {"answer": "Sorry.", "error": f"bad key {os.environ['BOT_API_KEY']}"}
def needs_two(question, user): pass
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop" / "bot.py").write_text(BOT)
    (tmp_path / "shop" / "broken.py").write_text("\nimport no_such_library\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("BOT_API_KEY", "s3cr3t-0123456789")
    yield
    if bot := sys.modules.pop("shop.bot", None):
        bot.release.set()
    sys.modules.pop("shop", None)


@pytest.mark.parametrize(
    "name",
    [
        f"shop.bot.{name}"
        for name in ("plain", "later", "pieces", "later_pieces", "keyed", "bot", "bot.method")
    ]
    + ["shop.bot:plain", "./shop/bot.py:plain"],
)
def test_each_kind_of_function_answers(name):
    reply = ask("python", function=name)

    assert (reply.text, reply.error) == ("re: 환불은?", None)
    assert 0 <= reply.first_text_seconds <= reply.total_seconds


def test_a_path_reaches_into_objects():
    assert "Text is at: message.content" in ask("python", function="shop.bot.boxed").detail
    assert ask("python", function="shop.bot.boxed", reply="message.content").text == "re: 환불은?"


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in ("chain", "chain_pieces", "old_chain", "graph", "engine", "engine_pieces")),
        ("own_reply", {}),
        ("own_keys", {"reply": "said", "reasoning": "why", "sources": "hits"}),
    ],
)
def test_reasoning_and_sources_come_beside_the_text(name, options):
    reply = ask("python", function=f"shop.bot.{name}", **options)

    assert (reply.text, reply.reasoning, reply.sources, reply.error) == ("7일", "hm", ("doc",), None)


def test_a_pair_holds_the_documents_and_a_reply_may_hold_only_staff():
    pair, staffed = (ask("python", function=f"shop.bot.{name}") for name in ("pair", "staffed"))

    assert (pair.text, pair.sources) == ("7일", ("doc",))
    assert (staffed.staff, staffed.error) == ("상담원입니다", None)


def test_a_second_reply_that_is_not_found_stops_the_run():
    with pytest.raises(StopRun, match=r"target\.reply=message\.content"):
        ask_each("python", [Chat("a"), Chat("b")], function="shop.bot.boxed")


def test_a_conversation_has_its_own_history_and_id():
    first, second = ask_each("python", [Chat("a", ("b",)), Chat("c")], function="shop.bot.remembers")

    chat_id = first.earlier[0].split()[0]
    assert first.text == f"{chat_id} ['a', 'a'] b"
    assert second.text.endswith(" [] c")
    assert chat_id not in second.text


def test_sync_calls_run_at_once_and_async_calls_share_a_loop():
    chats = [Chat("q")] * 3

    assert {reply.text for reply in ask_each("python", chats, function="shop.bot.meets")} == {"0", "1", "2"}
    assert len({reply.text for reply in ask_each("python", chats, function="shop.bot.which_loop")}) == 1


@pytest.mark.parametrize(
    ("name", "cause", "words"),
    [
        ("silent", Cause.NO_REPLY, "empty"),
        ("raises", Cause.TARGET_ERROR, "ValueError: bad key *** (bot.py, line"),
        ("times_out", Cause.TARGET_ERROR, "upstream"),
        ("exits", Cause.TARGET_ERROR, "SystemExit"),
        ("exits_later", Cause.TARGET_ERROR, "SystemExit"),
        ("cut", Cause.INCOMPLETE_REPLY, "length"),
        ("reports", Cause.TARGET_ERROR, "bad key ***"),
        ("breaks_off", Cause.INCOMPLETE_REPLY, "gone"),
    ],
)
def test_a_failure_costs_only_its_chat(name, cause, words):
    for reply in ask_each("python", [Chat("a"), Chat("b")], function=f"shop.bot.{name}"):
        assert reply.error is cause
        assert words in reply.detail


def test_a_failure_can_be_worded_in_korean_and_holds_no_secret_there():
    detail = worded(ask("python", function="shop.bot.raises").detail, "ko")

    assert detail.startswith("shop.bot.raises 함수에서 오류가 났습니다: ValueError: bad key *** (bot.py ")


def test_the_function_can_stop_the_run():
    with pytest.raises(StopRun, match="over quota"):
        ask("python", function="shop.bot.over_quota")


@pytest.mark.parametrize("name", ["hangs", "blocks", "sleeps"])
def test_a_function_that_hangs_times_out(name):
    reply = ask("python", function=f"shop.bot.{name}", timeout=0.2)

    assert (reply.error, reply.ended_by) == (Cause.NO_REPLY, "timeout")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (None, "target.function=module.name"),
        ("answer", "Write module.name"),
        ("no_such_shop.answer", "no module 'no_such_shop'"),
        ("shop.bot.plian", "Did you mean 'plain'"),
        ("shop.broken.answer", r"no_such_library.*broken.py, line 2"),
        ("shop.bot.NOT_A_FUNCTION", "not a function"),
        ("shop.bot.needs_two", "'user'"),
    ],
)
def test_a_bad_name_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        ask("python", function=name)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize(("interrupt", "status"), [(True, 130), (False, 3)])
def test_the_process_ends_though_the_function_hangs(tmp_path, interrupt, status):
    (tmp_path / "q.json").write_text(json.dumps([{"question": "q", "keywords": ["a"]}]))
    arguments = ["questions=q.json", "target=python", "target.function=shop.bot.hangs", "out=run"]
    with subprocess.Popen(
        [sys.executable, "-m", "ragcheck", *arguments, f"timeout={600 if interrupt else 0.2}"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        try:
            while process.poll() is None and not (tmp_path / "called").exists():
                time.sleep(0.05)
            if interrupt:
                process.send_signal(signal.SIGINT)
            assert process.wait(90) == status
        finally:
            process.kill()
