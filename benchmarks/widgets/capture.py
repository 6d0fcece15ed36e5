"""How many replies `target=web` captures exactly, with no selectors.

python -m benchmarks.widgets.capture DATA [WIDGET ...] [--host]
"""

import argparse
import asyncio
import tempfile
from pathlib import Path

from benchmarks.widgets.asking import LOOPBACK_ONLY, ask_all
from benchmarks.widgets.catalog import WIDGETS, App
from benchmarks.widgets.script import Script
from ragcheck import Context, Reply, Settings

PATIENCE = 90  # seconds; this measures exactness, which a busy machine should not change


def replies_from(url: str, script: Script, folder: Path) -> list[Reply]:
    target = Context(Settings(url=url)).build(
        "target", "web", LOOPBACK_ONLY | {"wait": {"startup": PATIENCE}}
    )
    return asyncio.run(ask_all(target, script, folder, timeout=PATIENCE))


def measure(url: str, script: Script, folder: Path) -> int:
    exact = 0
    for scripted, reply in zip(script.values(), replies_from(url, script, folder), strict=True):
        if not reply.error and scripted.is_captured_by(reply.text):
            exact += 1
        else:
            print(f"  {reply.error or 'wrong'}: {reply.text!r} {reply.detail}")
    return exact


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with replies.json")
    parser.add_argument("widgets", nargs="*", default=list(WIDGETS), help=", ".join(WIDGETS))
    parser.add_argument("--host", action="store_true", help="in a shop page's cross-site frame")
    arguments = parser.parse_args()
    replies = arguments.data / "replies.json"
    script, folder = Script.read(replies), Path(tempfile.mkdtemp(prefix="capture-"))
    for widget in (WIDGETS[name] for name in arguments.widgets):
        if not (arguments.host and isinstance(widget, App)):
            with widget.serve(replies) as url:
                exact = measure(url + "host" * arguments.host, script, folder / widget.name)
            print(f"{widget.name}: {exact} of {len(script)} exact", flush=True)
    print(f"Screenshots of errors: {folder}")


if __name__ == "__main__":
    main()
