"""A scripted model with OpenAI's chat API, for the real servers to call. The question picks what it does."""

import json
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

PLAIN = "How long does a refund take?"
RECALL = "Which orders did I mention?"
CITE = "What does delivery cost?"
THINK = "Can I return a gift?"
ANNOUNCE = "Is delivery free?"
THINK_ALOUD = "Can I return a present?"
REFUSE = "Where is my parcel?"
DROP = "How do I change my address?"
BREAK = "How do I close my account?"
CUT = "What does the warranty cover?"

ANSWER = 'Refunds take 5 days.\n\n환불은 "5일" 걸립니다 🙂\nВозврат занимает 5 дней.'
CITED_ANSWER = "Delivery costs 3,000 won."
DOCUMENTS = ("Delivery costs 3,000 won for each order.", "제주 지역은 배송비가 5,000원입니다.")
THOUGHT = "The rule might be 90 days. No, it is 14."
THOUGHT_ANSWER = "You can return a gift within 14 days."
ANNOUNCEMENT = "Let me look that up."
HALF_ANSWER = "Open the settings page, and then"

_TEXTS = {
    CITE: CITED_ANSWER,
    ANNOUNCE: CITED_ANSWER,
    THINK_ALOUD: f"<think>{THOUGHT}</think>\n\n{THOUGHT_ANSWER}",
    THINK: THOUGHT_ANSWER,
    DROP: HALF_ANSWER,
    BREAK: HALF_ANSWER,
    CUT: HALF_ANSWER,
}
_FAILURE = {"error": {"message": "The scripted model broke.", "type": "server_error"}}
_USAGE = {"prompt_tokens": 9, "completion_tokens": 9, "total_tokens": 18}
_HEAD = {"id": "chatcmpl-1", "created": 1, "model": "scripted"}


def recalled(*orders: str) -> str:
    return f"You mentioned {' and '.join(orders) or 'no order'}."


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # chunked and kept alive, so that a dropped connection differs from an end

    def handle(self) -> None:
        with suppress(ConnectionError):  # servers hang up on a model that fails
            super().handle()

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.endswith("/embeddings"):
            return self._embed(request["input"])
        if not self.path.endswith("/chat/completions"):
            return self._send(404, {"error": {"message": f"No route {self.path}"}})
        messages = request["messages"]
        asked = str([message["content"] for message in messages if message["role"] == "user"][-1])
        question = next((known for known in (RECALL, REFUSE, *_TEXTS) if known in asked), PLAIN)
        if question == REFUSE or (question in (DROP, BREAK) and not request.get("stream")):
            return self._send(400, _FAILURE)  # LangChain would retry a 500 for minutes
        message: dict[str, Any] = {"role": "assistant", "content": _TEXTS.get(question, ANSWER)}
        finish = "length" if question == CUT else "stop"
        if question == RECALL:
            message["content"] = recalled(*sorted(set(re.findall(r"ORDER-\d+", str(messages)))))
        if question == THINK:
            message["reasoning_content"] = THOUGHT
        if question in (CITE, ANNOUNCE) and request.get("tools") and messages[-1]["role"] != "tool":
            function = {"name": request["tools"][0]["function"]["name"], "arguments": '{"input": "delivery"}'}
            call = {"index": 0, "id": "call_1", "type": "function", "function": function}
            message |= {"content": ANNOUNCEMENT if question == ANNOUNCE else "", "tool_calls": [call]}
            finish = "tool_calls"
        if request.get("stream"):
            return self._stream(question, message, finish)
        choice = {"index": 0, "message": message, "finish_reason": finish}
        return self._send(200, _HEAD | {"object": "chat.completion", "choices": [choice], "usage": _USAGE})

    def _embed(self, texts: str | list[str]) -> None:
        count = 1 if isinstance(texts, str) else len(texts)
        rows = [{"object": "embedding", "index": index, "embedding": [1.0, 0.0]} for index in range(count)]
        self._send(200, {"object": "list", "data": rows, "model": "scripted", "usage": _USAGE})

    def _stream(self, question: str, message: dict[str, Any], finish: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self._delta({"role": "assistant", "content": ""})
        for key in ("reasoning_content", "content"):
            for word in re.findall(r"\s*\S+", message.get(key, "")):
                self._delta({key: word})
        if "tool_calls" in message:
            self._delta({"tool_calls": message["tool_calls"]})
        if question in (DROP, BREAK):
            time.sleep(0.5)  # lets the server pass the first words on
        if question == DROP:
            self.close_connection = True
            return
        if question == BREAK:
            self._event(json.dumps(_FAILURE))
        else:
            self._delta({}, finish, usage=_USAGE)
            self._event("[DONE]")
        self.wfile.write(b"0\r\n\r\n")

    def _delta(self, delta: dict[str, Any], finish: str | None = None, **more: Any) -> None:
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        self._event(json.dumps(_HEAD | {"object": "chat.completion.chunk", "choices": [choice]} | more))

    def _event(self, data: str) -> None:
        event = f"data: {data}\n\n".encode()
        self.wfile.write(b"%x\r\n%s\r\n" % (len(event), event))

    def _send(self, status: int, content: dict[str, Any]) -> None:
        body = json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def scripted_model() -> Iterator[str]:
    """Yields the API's base address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
