"""Runs ragcheck's presets against real server software on loopback, with a scripted model behind it.

    python -m benchmarks.servers.check [NAME ...]

It needs micromamba and a C++ compiler. The first run installs each server into `.cache/servers/`.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.servers.catalog import SERVERS
from benchmarks.servers.model import ANSWER, scripted_model
from benchmarks.servers.scenarios import Endpoint, Scenario


def outcome(endpoint: Endpoint, scenario: Scenario, folder: Path) -> tuple[bool, str]:
    """Asks the scenario's chats in a run of their own, since a run stops early when a bot seems down."""
    questions = [{"question": first, "turns": turns, "expected": ANSWER} for first, *turns in scenario.chats]
    (folder / "questions.json").write_text(json.dumps(questions))
    variable = f"{endpoint.target.upper()}_API_KEY"
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_API_KEY")}
    if scenario.key:
        environment[variable] = scenario.key.format(right=endpoint.key)
    command = [
        *(sys.executable, "-m", "ragcheck", f"target={endpoint.target}", f"url={endpoint.url}"),
        *(f"questions={folder / 'questions.json'}", f"out={folder / 'run'}"),
        *("grader=rules", "concurrency=1", "timeout=180", *endpoint.settings),
    ]
    process = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    stored = folder / "run" / "test-rag-results.json"
    results = json.loads(stored.read_text(encoding="utf-8"))["results"] if stored.exists() else []
    if len(results) != len(questions):
        return False, f"{len(results)} results: {' '.join(process.stderr.split())[-300:]}"
    if fault := scenario.fault(results):
        return False, fault
    return True, results[0]["reason"][:160] if results[0]["verdict"] == "ERROR" else ""


def check(name: str) -> int:
    """Prints a line for each scenario, and returns how many went wrong."""
    server = SERVERS[name]
    server.software.install()
    print(f"{name}: {server.software.npm or server.software.pypi or server.software.conda}", flush=True)
    wrong = 0
    with (
        tempfile.TemporaryDirectory() as home,
        scripted_model() as model,
        server.serve(server.software, Path(home), model) as endpoints,
    ):
        for endpoint in endpoints:
            for scenario in endpoint.scenarios:
                right, remark = outcome(endpoint, scenario, Path(tempfile.mkdtemp(dir=home)))
                wrong += not right
                line = f"  {'ok' if right else 'WRONG':6}{endpoint.name:28}{scenario.name:20}{remark}"
                print(line.rstrip(), flush=True)
    return wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(SERVERS)}; by default all")
    names = parser.parse_args().names or list(SERVERS)
    if unknown := set(names) - set(SERVERS):
        parser.error(f"no server {', '.join(sorted(unknown))}; choose from {', '.join(SERVERS)}")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server is ended too
    return 1 if sum(map(check, names)) else 0


if __name__ == "__main__":
    sys.exit(main())
