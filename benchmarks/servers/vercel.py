"""The Vercel AI SDK, in the small Node server `apps/vercel.mjs`."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.servers.model import DOCUMENTS
from benchmarks.servers.scenarios import (
    BASICS,
    KEY,
    KEYS,
    MIDWAY,
    REASONING,
    SEARCHES,
    SOURCES,
    TOKEN_LIMIT,
    Endpoint,
)
from benchmarks.servers.software import APPS, Software, free_port


@contextmanager
def serve(software: Software, home: Path, model: str) -> Iterator[list[Endpoint]]:
    shutil.copy(APPS / "vercel.mjs", home)
    (home / "node_modules").symlink_to(software.folder / "node_modules")
    url = f"http://127.0.0.1:{(port := free_port())}"
    env = {"PORT": str(port), "MODEL_URL": model, "KEY": KEY, "DOCUMENTS": json.dumps(DOCUMENTS)}
    with software.running("node", "vercel.mjs", home=home, env=env, ready=url):
        yield [
            Endpoint(
                "chat", "vercel", f"{url}/chat", (*BASICS, SOURCES, REASONING, *MIDWAY, TOKEN_LIMIT, *KEYS)
            ),
            Endpoint("search tool", "vercel", f"{url}/tool", (SOURCES, SEARCHES, *MIDWAY)),
            Endpoint("text stream", "vercel", f"{url}/text", BASICS),  # it ends a cut answer like a whole one
        ]
