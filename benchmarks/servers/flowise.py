"""Flowise, with a conversation chain, a retrieval chain and an Agentflow."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from benchmarks.servers.model import DOCUMENTS
from benchmarks.servers.scenarios import BASICS, KEYS, MIDWAY, SOURCES, THINK_TAGS, TOKEN_LIMIT, Endpoint
from benchmarks.servers.software import APPS, Software, free_port

OWNER = {"name": "Owner", "email": "owner@example.com", "credential": "Loopback-0nly!"}
# Flowise's own list of addresses that a flow may not call, less IPv4 loopback, where the model is.
DENIED = (
    *("0.0.0.0", "10.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.168.0.0/16", "224.0.0.0/3"),
    *("::1", "fc00::/7", "fe80::/10", "ff00::/8"),
)
Nodes = dict[str, dict[str, Any]]  # the inputs of each kind of node


def _link(name: str) -> str:
    return f"{{{{{name}_0.data.instance}}}}"


def _chatflows(model: str) -> dict[str, Nodes]:
    chat = {"modelName": "scripted", "basepath": model, "temperature": 0, "streaming": True}
    return {
        "chain": {
            "chatOpenAICustom": chat,
            "bufferMemory": {},
            "conversationChain": {"model": _link("chatOpenAICustom"), "memory": _link("bufferMemory")},
        },
        "retrieval": {
            "chatOpenAICustom": chat,
            "openAIEmbeddingsCustom": {"modelName": "scripted", "basepath": model, "encodingFormat": "float"},
            "characterTextSplitter": {"chunkSize": 50, "chunkOverlap": "0", "separator": "\n"},
            "plainText": {"text": "\n".join(DOCUMENTS), "textSplitter": _link("characterTextSplitter")},
            "memoryVectorStore": {
                "document": [_link("plainText")],
                "embeddings": _link("openAIEmbeddingsCustom"),
            },
            "conversationalRetrievalQAChain": {
                "model": _link("chatOpenAICustom"),
                "vectorStoreRetriever": _link("memoryVectorStore"),
                "returnSourceDocuments": True,
            },
        },
        "agentflow": {
            "startAgentflow": {"startInputType": "chatInput"},
            "agentAgentflow": {"agentModel": "chatOpenAICustom", "agentModelConfig": chat},
        },
    }


def _flow_data(api: httpx.Client, nodes: Nodes) -> str:
    """What the editor would save: each node's own description and defaults, with our inputs."""
    drawn, links = [], []
    for name, inputs in nodes.items():
        data = api.get(f"nodes/{name}").raise_for_status().json()
        parameters = data["inputs"]
        data |= {
            "id": f"{name}_0",
            "inputParams": parameters,
            "inputAnchors": [],
            "outputAnchors": [],
            "inputs": {parameter["name"]: parameter.get("default", "") for parameter in parameters} | inputs,
            "outputs": {"output": data["outputs"][0]["name"]} if data.get("outputs") else {},
            "credential": "",
        }
        drawn.append({"id": data["id"], "position": {"x": 0, "y": 0}, "data": data})
        links += [(source, name) for source in nodes if _link(source) in str(inputs)]
    if "startAgentflow" in nodes:
        links.append(tuple(nodes))
    edges = [
        {"id": f"{a}-{b}", "source": f"{a}_0", "target": f"{b}_0", "sourceHandle": a, "targetHandle": b}
        for a, b in links
    ]
    return json.dumps({"nodes": drawn, "edges": edges})


def _set_up(url: str, model: str) -> tuple[dict[str, str], str]:
    """Makes the first account and the flows. Returns their ids, and their key."""
    headers = {"x-request-from": "internal"}  # as the editor sends it, beside its cookie
    with httpx.Client(base_url=f"{url}/api/v1", headers=headers, timeout=120, trust_env=False) as api:

        def post(path: str, **body: Any) -> Any:
            return api.post(path, json=body).raise_for_status().json()

        post("account/register", user=OWNER)
        post("auth/login", email=OWNER["email"], password=OWNER["credential"])
        key = post("apikey", keyName="ragcheck", permissions=["chatflows:view"])[0]
        ids = {
            name: post(
                "chatflows",
                name=name,
                type="AGENTFLOW" if name == "agentflow" else "CHATFLOW",
                flowData=_flow_data(api, nodes),
                apikeyid=key["id"],
            )["id"]
            for name, nodes in _chatflows(model).items()
        }
    return ids, key["apiKey"]


@contextmanager
def serve(software: Software, home: Path, model: str) -> Iterator[list[Endpoint]]:
    url = f"http://127.0.0.1:{(port := free_port())}"
    env = {
        "HOST": "127.0.0.1",
        "PORT": str(port),
        "LOG_PATH": str(home),
        "DISABLE_FLOWISE_TELEMETRY": "true",
        "OFFLINE": "true",
        "MODEL_LIST_CONFIG_JSON": str(software.folder / "node_modules/flowise-components/models.json"),
        "NODE_OPTIONS": f'--require "{APPS / "local_tiktoken.cjs"}"',
        "PACKAGES": str(software.folder),
        "OPENAI_API_KEY": "unused",
        "HTTP_SECURITY_CHECK": "false",
        "HTTP_DENY_LIST": ",".join(DENIED),
    }
    shown = {
        "chain": (*BASICS, THINK_TAGS, *KEYS),
        "retrieval": (SOURCES,),
        "agentflow": (*BASICS, TOKEN_LIMIT),
    }
    with software.running("flowise", "start", home=home, env=env, ready=f"{url}/api/v1/ping"):
        ids, key = _set_up(url, model)
        yield [
            Endpoint(name, "flowise", f"{url}/api/v1/prediction/{ids[flow]}", scenarios, settings, key)
            for flow in ids
            for name, scenarios, settings in (
                (f"{flow}, streamed", (*shown[flow], *MIDWAY), ()),
                (flow, shown[flow], ("target.body.streaming=false",)),
            )
        ]
