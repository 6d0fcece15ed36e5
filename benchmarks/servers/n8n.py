"""n8n, with an AI Agent behind a Chat Trigger and behind a Webhook."""

import json
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from benchmarks.servers.model import DOCUMENTS
from benchmarks.servers.scenarios import (
    BASICS,
    KEY,
    KEYS,
    MIDWAY,
    MISSING_KEY,
    NO_ANSWER,
    PLAIN,
    SEARCHES,
    SOURCES,
    THINK_TAGS,
    Endpoint,
)
from benchmarks.servers.software import Software, free_port

OFF = (
    "N8N_DIAGNOSTICS_ENABLED",
    "N8N_VERSION_NOTIFICATIONS_ENABLED",
    "N8N_VERSION_NOTIFICATIONS_WHATS_NEW_ENABLED",
    "N8N_TEMPLATES_ENABLED",
    "N8N_DYNAMIC_BANNERS_ENABLED",
    "N8N_COMMUNITY_PACKAGES_ENABLED",
    "N8N_VERIFIED_PACKAGES_ENABLED",
    "N8N_LICENSE_AUTO_RENEW_ENABLED",
)
PAGES = json.dumps([{"pageContent": text} for text in DOCUMENTS], ensure_ascii=False)
AI = "@n8n/n8n-nodes-langchain"


def _node(name: str, kind: str, version: float, parameters: dict[str, Any], **more: Any) -> dict[str, Any]:
    node = {"id": str(uuid.uuid4()), "name": name, "type": kind, "typeVersion": version, "position": [0, 0]}
    return node | {"parameters": parameters} | more


def _chat_trigger(name: str, mode: str, authentication: str = "none") -> dict[str, Any]:
    parameters = {"public": True, "mode": "webhook", "options": {"responseMode": mode}}
    parameters["authentication"] = authentication
    credentials = {"httpBasicAuth": {"id": "password", "name": "password"}}
    return _node("Start", f"{AI}.chatTrigger", 1.3, parameters, webhookId=name, credentials=credentials)


def _webhook(name: str, mode: str) -> dict[str, Any]:
    parameters = {"httpMethod": "POST", "path": name, "responseMode": mode, "authentication": "headerAuth"}
    credentials = {"httpHeaderAuth": {"id": "key", "name": "key"}}
    return _node("Start", "n8n-nodes-base.webhook", 2.1, parameters, webhookId=name, credentials=credentials)


def _workflow(name: str, start: dict[str, Any]) -> dict[str, Any]:
    sent = "$('Start').first().json" + (".body" if start["type"].endswith("webhook") else "")
    agent = {"promptType": "define", "text": f"={{{{ {sent}.chatInput }}}}"}
    search = {"description": "Searches the help pages.", "jsCode": f"return {json.dumps(PAGES)}"}
    memory = {"sessionIdType": "customKey", "sessionKey": f"={{{{ {sent}.sessionId }}}}"}
    model = {"model": {"__rl": True, "mode": "id", "value": "scripted"}, "options": {"maxRetries": 0}}
    credentials = {"openAiApi": {"id": "model", "name": "model"}}
    nodes = [
        start,
        _node("Agent", f"{AI}.agent", 3, agent | {"options": {"returnIntermediateSteps": True}}),
        _node("Search", f"{AI}.toolCode", 1.3, search),
        _node("Memory", f"{AI}.memoryBufferWindow", 1.3, memory),
        _node("Model", f"{AI}.lmChatOpenAi", 1.2, model, credentials=credentials),
    ]
    links = {"Start": "main", "Memory": "ai_memory", "Search": "ai_tool", "Model": "ai_languageModel"}
    connections = {
        source: {kind: [[{"node": "Agent", "type": kind, "index": 0}]]} for source, kind in links.items()
    }
    settings = {"executionOrder": "v1"}
    return {"id": name, "name": name, "nodes": nodes, "connections": connections, "settings": settings}


@contextmanager
def serve(software: Software, home: Path, model: str) -> Iterator[list[Endpoint]]:
    starts = {
        "chat": _chat_trigger("chat", "lastNode"),
        "chat-stream": _chat_trigger("chat-stream", "streaming"),
        "chat-guarded": _chat_trigger("chat-guarded", "lastNode", "basicAuth"),
        "hook-at-once": _webhook("hook-at-once", "onReceived"),
        "hook": _webhook("hook", "lastNode"),
        "hook-stream": _webhook("hook-stream", "streaming"),
    }
    login = {"user": "customer", "password": KEY}
    header = {"name": "Authorization", "value": f"Bearer {KEY}"}
    credentials = [
        {"id": "model", "name": "model", "type": "openAiApi", "data": {"apiKey": "unused", "url": model}},
        {"id": "key", "name": "key", "type": "httpHeaderAuth", "data": header},
        {"id": "password", "name": "password", "type": "httpBasicAuth", "data": login},
    ]
    (home / "credentials.json").write_text(json.dumps(credentials))
    (home / "workflows.json").write_text(json.dumps([_workflow(*start) for start in starts.items()]))
    url = f"http://127.0.0.1:{(port := free_port())}"
    env = dict.fromkeys(OFF, "false") | {
        "N8N_LISTEN_ADDRESS": "127.0.0.1",
        "N8N_PORT": str(port),
        "N8N_DISABLED_MODULES": "mcp-registry",  # it fetches a list as n8n starts
        "N8N_RUNNERS_BROKER_PORT": str(free_port()),
    }
    software.run("n8n", "import:credentials", "--input=credentials.json", home=home, env=env)
    software.run("n8n", "import:workflow", "--input=workflows.json", home=home, env=env)
    for name in starts:
        software.run("n8n", "publish:workflow", f"--id={name}", home=home, env=env)
    with software.running("n8n", "start", home=home, env=env, ready=f"{url}/healthz/readiness"):
        hooks = f"{url}/webhook"
        guarded = hooks.replace("//", f"//customer:{KEY}@")
        endpoints = [
            Endpoint("Chat Trigger", "n8n", f"{hooks}/chat/chat", (*BASICS, SOURCES)),
            Endpoint(
                "Chat Trigger, streamed",
                "n8n",
                f"{hooks}/chat-stream/chat",
                (*BASICS, *MIDWAY, SEARCHES, THINK_TAGS),
            ),
            Endpoint("Chat Trigger, password", "n8n", f"{guarded}/chat-guarded/chat", (PLAIN,)),
            Endpoint("Chat Trigger, no password", "n8n", f"{hooks}/chat-guarded/chat", (MISSING_KEY,)),
            Endpoint("Webhook", "n8n", f"{hooks}/hook", (*BASICS, SOURCES, *KEYS)),
            Endpoint("Webhook, streamed", "n8n", f"{hooks}/hook-stream", (*BASICS, *MIDWAY)),
            Endpoint("Webhook, at once", "n8n", f"{hooks}/hook-at-once", (NO_ANSWER,)),
        ]
        for endpoint in endpoints:
            _await_webhook(endpoint.url)
        yield endpoints


def _await_webhook(url: str) -> None:
    """n8n says that it is ready before it has started every workflow."""
    for _ in range(120):
        if httpx.post(url, json={}, timeout=60, trust_env=False).status_code != httpx.codes.NOT_FOUND:
            return
        time.sleep(1)
    raise RuntimeError(f"n8n did not start the workflow at {url}")
