"""Serves a folder, and a scripted bot over the wire protocol of each widget."""

import asyncio
import json
import threading
import uuid
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from aiohttp import web

from benchmarks.widgets.script import GREETING, Script, Scripted

PAGES = Path(__file__).with_name("pages")


class Server:
    def __init__(self, script: Script, *folders: Path) -> None:
        self.url = ""
        self.questions: list[str] = []
        self.requests: list[web.Request] = []
        self.events: list[dict] = []  # what pages posted to /event
        self._script = script
        self._folders = (*folders, PAGES)
        self._inboxes: dict[str, asyncio.Queue] = defaultdict(asyncio.Queue)
        self._activities: dict[str, list[dict]] = defaultdict(list)
        self._tasks: set[asyncio.Task] = set()

    @contextmanager
    def running(self) -> Iterator["Server"]:
        loop = asyncio.new_event_loop()
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        runner = asyncio.run_coroutine_threadsafe(self._start(), loop).result()
        try:
            yield self
        finally:
            asyncio.run_coroutine_threadsafe(self._stop(runner), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()

    async def _start(self) -> web.AppRunner:
        app = web.Application()
        app.add_routes(
            [
                web.post("/ask", self._ask),
                web.post("/event", self._event),
                web.get("/socket", self._socket),
                web.post("/inbox/{chat}", self._post_to_inbox),
                web.get("/inbox/{chat}", self._long_poll),
                web.post("/n8n", self._n8n),
                web.post("/deep-chat", self._deep_chat),
                web.post("/api/v1/prediction/{flow}", self._flowise),
                web.get("/api/v1/{setting:.*}", self._flowise_settings),
                web.post("/directline/conversations", self._directline_start),
                web.route("*", "/directline/conversations/{chat}/activities", self._directline),
                web.get("/{path:.*}", self._file),
            ]
        )
        runner = web.AppRunner(app, shutdown_timeout=0.05, handler_cancellation=True)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}/"
        return runner

    async def _stop(self, runner: web.AppRunner) -> None:
        await runner.cleanup()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _reply(self, question: str) -> Scripted:
        self.questions.append(question)
        return self._script.reply_to(question)

    async def _words(self, question: str) -> AsyncIterator[dict]:
        async for bubble, text in self._reply(question).words():
            yield {"bubble": bubble, "text": text}

    async def _file(self, request: web.Request) -> web.StreamResponse:
        self.requests.append(request)
        name = request.match_info["path"] or "index.html"
        for folder in self._folders:
            for path in (folder / name, folder / f"{name}.html"):
                if path.is_file() and ".." not in name:
                    return web.FileResponse(path)
        raise web.HTTPNotFound

    async def _event(self, request: web.Request) -> web.Response:
        self.events.append(await request.json())
        return web.json_response({})

    async def _ask(self, request: web.Request) -> web.StreamResponse:
        words = self._words((await request.json())["q"])
        if request.query.get("fault") == "refuse":
            raise web.HTTPServiceUnavailable
        return await _stream(request, words, cut=request.query.get("fault") == "cut")

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        async for message in socket:
            reply = self._reply(message.json()["q"])
            async for thought in reply.thoughts():
                await socket.send_json({"thought": thought})
            async for bubble, text in reply.words():
                await socket.send_json({"bubble": bubble, "text": text})
            await socket.send_json({"done": True, "sources": reply.sources, "error": reply.error})
        return socket

    async def _post_to_inbox(self, request: web.Request) -> web.Response:
        async def answer(question: str, inbox: asyncio.Queue) -> None:
            async for bubble in self._reply(question).whole_bubbles():
                inbox.put_nowait(bubble)

        question = (await request.json())["q"]
        self._tasks.add(asyncio.create_task(answer(question, self._inboxes[request.match_info["chat"]])))
        return web.json_response({})

    async def _long_poll(self, request: web.Request) -> web.Response:
        return web.json_response({"text": await self._inboxes[request.match_info["chat"]].get()})

    async def _n8n(self, request: web.Request) -> web.StreamResponse:
        async def events(question: str) -> AsyncIterator[dict]:
            node = None
            async for bubble, text in self._reply(question).words():
                current = {"nodeId": f"n{bubble}", "runIndex": 0}
                if current != node:
                    if node:
                        yield {"type": "end", "metadata": node}
                    yield {"type": "begin", "metadata": (node := current)}
                yield {"type": "item", "content": text, "metadata": node}
            yield {"type": "end", "metadata": node}

        body = await request.json()
        if body.get("action") != "sendMessage":
            return web.json_response({"data": []})
        return await _stream(request, events(body["chatInput"]))

    async def _deep_chat(self, request: web.Request) -> web.StreamResponse:
        async def events(reply: Scripted) -> AsyncIterator[dict]:
            async for text in reply.as_one_bubble():
                yield {"text": text}
            if reply.error:
                yield {"error": reply.error}

        question = (await request.json())["messages"][-1]["text"]
        return await _stream(request, events(self._reply(question)), sse=True)

    async def _flowise(self, request: web.Request) -> web.StreamResponse:
        async def events(reply: Scripted) -> AsyncIterator[dict]:
            yield {"event": "start", "data": ""}
            async for thought in reply.thoughts():
                yield {"event": "thinking", "data": thought}
            if reply.reasoning:
                yield {"event": "thinking", "data": "", "duration": 2}
            async for text in reply.as_one_bubble():
                yield {"event": "token", "data": text}
            if reply.sources:
                documents = [
                    {"pageContent": source["text"], "metadata": {"source": source["title"]}}
                    for source in reply.sources
                ]
                yield {"event": "sourceDocuments", "data": documents}
            yield (
                {"event": "error", "data": reply.error} if reply.error else {"event": "end", "data": "[DONE]"}
            )

        return await _stream(request, events(self._reply((await request.json())["question"])), sse=True)

    async def _flowise_settings(self, request: web.Request) -> web.Response:
        return web.json_response({"isStreaming": True} if "streaming" in request.path else {})

    def _add_activity(self, chat: str, activity: dict) -> str:
        stamp = {
            "id": uuid.uuid4().hex,
            "timestamp": datetime.now(UTC).isoformat(),
            "channelId": "directline",
        }
        self._activities[chat].append(
            {"from": {"id": "bot", "name": "Bot", "role": "bot"}, **activity, **stamp}
        )
        return stamp["id"]

    async def _directline_start(self, _: web.Request) -> web.Response:
        chat = uuid.uuid4().hex
        self._add_activity(chat, {"type": "message", "text": GREETING})
        return web.json_response({"conversationId": chat, "token": "local", "expires_in": 3600})

    async def _directline(self, request: web.Request) -> web.Response:
        async def answer(question: str) -> None:
            self._add_activity(chat, {"type": "typing"})
            reply = self._reply(question)
            async for bubble in reply.whole_bubbles():
                cites = reply.sources and bubble == reply.bubbles[-1]
                message = _cited(bubble, reply.sources) if cites else {"text": bubble}
                self._add_activity(chat, {"type": "message", **message})

        chat = request.match_info["chat"]
        if request.method == "GET":
            activities, seen = self._activities[chat], int(request.query.get("watermark") or 0)
            return web.json_response({"activities": activities[seen:], "watermark": str(len(activities))})
        activity = await request.json()
        if activity.get("type") == "message":
            self._tasks.add(asyncio.create_task(answer(activity["text"])))
        return web.json_response({"id": self._add_activity(chat, activity)})


def _cited(text: str, sources: list[dict[str, str]]) -> dict:
    """An activity's text and entities, as Web Chat's docs/CITATION.md asks for sources with no address."""
    numbered = list(enumerate(sources, 1))
    marks = " ".join(f"[{number}]" for number, _ in numbered)
    links = "\n".join(f'[{number}]: cite:{number} "{source["title"]}"' for number, source in numbered)
    claims = [
        {
            "@type": "Claim",
            "position": str(number),
            "appearance": {"@type": "DigitalDocument", "name": source["title"], "text": source["text"]},
        }
        for number, source in numbered
    ]
    message = {"@context": "https://schema.org", "@id": "", "@type": "Message", "citation": claims}
    return {
        "text": f"{text}{marks}\n\n{links}",
        "entities": [{"type": "https://schema.org/Message", **message}],
    }


async def _stream(
    request: web.Request, events: AsyncIterator[dict], *, sse: bool = False, cut: bool = False
) -> web.StreamResponse:
    response = web.StreamResponse(
        headers={"Content-Type": "text/event-stream" if sse else "application/json"}
    )
    await response.prepare(request)
    with suppress(ConnectionError):
        async for event in events:
            await response.write(
                (f"data: {json.dumps(event)}\n\n" if sse else f"{json.dumps(event)}\n").encode()
            )
        if cut and request.transport:
            await asyncio.sleep(0.3)
            request.transport.abort()
    return response
