"""The servers, at the versions that were checked."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.servers import flowise, litellm, n8n, rasa, vercel
from benchmarks.servers.scenarios import Endpoint
from benchmarks.servers.software import Software

NODE = "nodejs=24.16.0"


@dataclass(frozen=True)
class Server:
    software: Software
    # Takes an empty folder and the model's address.
    serve: Callable[[Software, Path, str], AbstractContextManager[list[Endpoint]]]


SERVERS = {
    "vercel": Server(
        Software(NODE, npm="ai@7.1.5 @ai-sdk/openai-compatible@3.0.103 zod@4.6.7"), vercel.serve
    ),
    "vercel4": Server(
        Software(NODE, npm="ai@4.3.19 @ai-sdk/openai-compatible@0.2.16 zod@3.25.76"), vercel.serve
    ),
    "n8n": Server(Software(NODE, npm="n8n@2.40.7", compiled="sqlite3"), n8n.serve),
    "flowise": Server(Software(NODE, npm="flowise@3.1.4", compiled="sqlite3"), flowise.serve),
    "rasa": Server(Software("python=3.10.22 uv=0.12.21", pypi="rasa==3.6.21"), rasa.serve),
    "litellm": Server(Software("python=3.12 uv=0.12.21", pypi="litellm[proxy]==1.108.22"), litellm.serve),
}
