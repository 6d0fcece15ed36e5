"""ragcheck beside promptfoo on n8n's widget, four chats at once. Linux only.

python -m benchmarks.widgets.speed DATA [SETTING ...] [--promptfoo FOLDER]

A setting, such as grader=rules, goes to ragcheck. The model keeps its readings, so its first run is the
slowest; grader.cache=false makes every run a first one.

DATA holds speed.json and promptfoo.yaml. FOLDER holds the node_modules of `npm install promptfoo playwright
playwright-extra puppeteer-extra-plugin-stealth`, and `node` must be 22 or later. With it, the benchmark moves
into a network namespace that has only loopback.
"""

import argparse
import csv
import itertools
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.widgets.catalog import WIDGETS, installed
from benchmarks.widgets.measuring import CONCURRENCY, Usage, measure, results_in, run_ragcheck
from benchmarks.widgets.script import Script

BROWSERS = ("chromium-headless-shell", "chromium")
QUIET = 2  # seconds
SILENCED = ("TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION")


def run_promptfoo(
    url: str, script: Script, folder: Path, *, config: Path, home: Path, browser: str
) -> tuple[Usage, list[str]]:
    folder.mkdir()
    text = re.sub(r"http://127\.0\.0\.1:\d+/", url, config.read_text(encoding="utf-8"))
    (folder / "promptfoo.yaml").write_text(text, encoding="utf-8")
    with (folder / "tests.csv").open("w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows([["question"], *([question] for question in script)])
    environment = os.environ | {f"PROMPTFOO_DISABLE_{name}": "1" for name in SILENCED}
    environment |= {"PROMPTFOO_CONFIG_DIR": str(folder), "PLAYWRIGHT_BROWSERS_PATH": str(folder / "browsers")}
    # promptfoo takes only Playwright's own browser, so ours goes where the error says that is missing.
    launch = "require('playwright').chromium.launch().catch(error => console.log(error.message))"
    missing = subprocess.check_output(["node", "-e", launch], cwd=home, env=environment, text=True)
    place = Path(re.findall(r"doesn't exist at (\S+)", missing)[0])
    place.parent.mkdir(parents=True)
    place.symlink_to(browser)
    command = [home / "node_modules/.bin/promptfoo", "eval", "-c", "promptfoo.yaml", "-j", "4", "--no-cache"]
    usage = measure([*command, "-o", "results.json"], folder, environment)
    results = json.loads((folder / "results.json").read_text(encoding="utf-8"))["results"]["results"]
    outputs = {result["vars"]["question"]: (result.get("response") or {}).get("output") for result in results}
    return usage, [outputs.get(question) or "" for question in script]


def floor_of(script: Script) -> float:
    """The seconds that the bot's replies take, with the usual wait for quiet after each."""
    return (
        sum(QUIET + sum(pause for pause, *_ in reply.timeline()) for reply in script.values()) / CONCURRENCY
    )


def enter_loopback_namespace() -> None:
    if [name for _, name in socket.if_nameindex()] != ["lo"] and "IN_LOOPBACK_NAMESPACE" not in os.environ:
        again = [
            "sh",
            "-c",
            'ip link set lo up && exec "$@"',
            "sh",
            sys.executable,
            "-m",
            __spec__.name,
            *sys.argv[1:],
        ]
        os.execvpe(
            "unshare",
            ["unshare", "--map-root-user", "--net", *again],
            os.environ | {"IN_LOOPBACK_NAMESPACE": "1"},
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("settings", nargs="*")
    parser.add_argument("--promptfoo", type=Path)
    parser.add_argument("--browsers", nargs="+", default=BROWSERS)
    arguments = parser.parse_args()
    installed(WIDGETS["n8n"])
    if arguments.promptfoo:
        enter_loopback_namespace()
    script, folder = Script.read(arguments.data / "speed.json"), Path(tempfile.mkdtemp(prefix="speed-"))
    expected = {question: " ".join(reply.bubbles) for question, reply in script.items()}
    seconds: dict[tuple[str, str], float] = {}
    floor = floor_of(script)

    def report(tool: str, browser: str, usage: Usage, answers: list[str]) -> None:
        whole = sum(reply.is_captured_by(text) for reply, text in zip(script.values(), answers, strict=True))
        seconds[tool, browser] = usage.seconds
        print(f"{tool} on {browser}: {whole} of {len(script)} whole, {usage}")
        print(f"  {usage.seconds / floor:.2f} times the floor of {floor:.0f} s", flush=True)

    with WIDGETS["n8n"].server(script).running() as server:
        for name in arguments.browsers:
            browser = shutil.which(name) or sys.exit(f"{name} is not on PATH.")
            home, settings = (
                folder / f"ragcheck-{name}",
                (f"target.browser.path={browser}", *arguments.settings),
            )
            report("ragcheck", name, *run_ragcheck(server.url, expected, home, *settings))
            print(f"  graded by: {results_in(home)['summary']['grader']['name']}")
            if arguments.promptfoo:
                peer = {"config": arguments.data / "promptfoo.yaml", "home": arguments.promptfoo.resolve()}
                report(
                    "promptfoo",
                    name,
                    *run_promptfoo(server.url, script, folder / f"promptfoo-{name}", browser=browser, **peer),
                )
    for ours, theirs in itertools.product(arguments.browsers, repeat=2) if arguments.promptfoo else ():
        ratio = seconds["ragcheck", ours] / seconds["promptfoo", theirs]
        print(f"ragcheck on {ours} / promptfoo on {theirs}: {ratio:.2f}")
    print(f"Logs: {folder}")


if __name__ == "__main__":
    main()
