"""How often `target=web` tells the answer from reasoning, sources and errors in a widget's own components.

python -m benchmarks.widgets.parts [WIDGET ...] [--replies FILE]
"""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.widgets.capture import replies_from
from benchmarks.widgets.catalog import WIDGETS
from benchmarks.widgets.script import Script, Scripted
from ragcheck import Case, Reply
from ragcheck.core.settings import Notices
from ragcheck.grading.capture import Captures
from ragcheck.text.parts import reply_parts

ALL = ("reasoning", "sources", "error")
# What each widget has a component for.
COMPONENTS = {
    "carbon": ALL,
    "patternfly": ALL,
    "antd-x": ALL,
    "semi": ALL,
    "shiny": ALL,
    "gradio": ALL,
    "chainlit": ALL,
    "flowise": ALL,
    "webchat": ("sources",),
    "deep-chat": ("error",),
}


def error_in(question: str, reply: Reply) -> str | None:
    return Captures(Notices()).of(Case("", question), reply).error


def checks(question: str, scripted: Scripted, reply: Reply, components: tuple[str, ...]) -> dict[str, bool]:
    """Whether each part that the widget drew was told rightly."""
    error = error_in(question, reply)
    if scripted.error:
        return {"error": error is not None}
    parts = reply_parts(reply)
    found = {"answer": error is None and scripted.is_captured_by(parts.answer)}
    if scripted.reasoning and "reasoning" in components:
        found["reasoning"] = _holds(parts.reasoning, scripted.reasoning)
    if scripted.sources and "sources" in components:
        # Some widgets show only a source's title, and others only its text.
        cited = " ".join(parts.sources)
        found["sources"] = all(
            _holds(cited, source["title"]) or _holds(cited, source["text"]) for source in scripted.sources
        )
    return found


def _holds(text: str, piece: str) -> bool:
    return " ".join(piece.split()) in " ".join(text.split())


def measure(url: str, script: Script, folder: Path, components: tuple[str, ...]) -> str:
    asked = Script({q: reply for q, reply in script.items() if not reply.error or "error" in components})
    results = defaultdict(list)
    for (question, scripted), reply in zip(asked.items(), replies_from(url, asked, folder), strict=True):
        found = checks(question, scripted, reply, components)
        for part, right in found.items():
            results[part].append(right)
        if missed := [part for part, right in found.items() if not right]:
            print(f"  {question} missed {', '.join(missed)}: {reply_parts(reply)} {reply.detail}")
        elif scripted.error:
            # A chat that was never found is an error too, so the cause is worth seeing.
            print(f"  {question} is {error_in(question, reply)}: {reply.detail}")
    return ", ".join(
        f"{part} {sum(results[part])} of {len(results[part])}" for part in ("answer", *ALL) if part in results
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("widgets", nargs="*", default=list(COMPONENTS), help=", ".join(COMPONENTS))
    parser.add_argument("--replies", type=Path, default=Path(__file__).with_name("parts.json"))
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.widgets if name not in COMPONENTS]:
        parser.error(f"{unknown[0]} is not one of {', '.join(COMPONENTS)}")
    script, folder = Script.read(arguments.replies), Path(tempfile.mkdtemp(prefix="parts-"))
    for name in arguments.widgets:
        with WIDGETS[name].serve(arguments.replies) as url:
            print(f"{name}: {measure(url, script, folder / name, COMPONENTS[name])}", flush=True)
    print(f"Screenshots of errors: {folder}")


if __name__ == "__main__":
    main()
