"""How long a large report takes to write, open and search.

python benchmarks/report_speed.py [FOLDER of replies files] [RESULTS]
"""

import json
import os
import shutil
import sys
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

import ragcheck
from ragcheck.analysis.summary import summarize

CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def graded(data: Path, count: int, folder: Path) -> ragcheck.Run:
    """Up to 500 replies are really graded, and repeated under new ids to make up the count."""
    lines = [line for file in sorted(data.glob("*.jsonl")) for line in file.read_text("utf-8").split("\n")]
    rows = [row for row in map(json.loads, filter(None, lines)) if "answer" in row]
    replies = folder / "replies.jsonl"
    drawn = (row | {"id": str(n)} for n, row in enumerate(rows[:: max(len(rows) // 500, 1)][:500]))
    replies.write_text("\n".join(map(json.dumps, drawn)), "utf-8")
    run = ragcheck.run(replies=replies, grader="rules", out=folder / "run")
    results = tuple(
        replace(result, case=replace(result.case, id=f"q{n}", entry_id=""))
        for n, result in enumerate(islice(cycle(run.results), count))
    )
    return replace(run, results=results, summary=summarize(results, in_file=count, selected=count))


class Stopwatch:
    """Reads the CPU time of the page's thread, which other work on the machine does not inflate."""

    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.context.new_cdp_session(page)
        self._session.send("Performance.enable", {"timeDomain": "threadTicks"})
        self._last = 0.0

    def lap(self, script: str = "") -> float:
        """Seconds since the last lap, once `script` has run and the page is drawn."""
        self._page.evaluate(f"async () => {{ {script}; await {PAINTED} }}")
        metrics = self._session.send("Performance.getMetrics")["metrics"]
        before, self._last = self._last, next(m["value"] for m in metrics if m["name"] == "TaskDuration")
        return self._last - before


def cpu_seconds() -> float:
    """With those of the forked workers that draw a large report."""
    return sum(os.times()[:4])


def typing(text: str) -> str:
    return (
        f"const box = document.querySelector('[name=search]'); box.value = {json.dumps(text)};"
        " box.dispatchEvent(new Event('input', {bubbles: true}))"
    )


def main(data: Path, count: int) -> None:
    with TemporaryDirectory() as folder:
        run = graded(data, count, Path(folder))
        start = cpu_seconds()
        file = ragcheck.Context().build("reporter", "html").write(run, run.folder)
        print(f"| Write the file, of {file.stat().st_size / 1e6:.0f} MB | {cpu_seconds() - start:.1f} |")
        with sync_playwright() as playwright:
            chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
            page = playwright.chromium.launch(executable_path=chromium).new_page()
            watch = Stopwatch(page)
            page.goto(file.as_uri(), timeout=0)
            print(f"| Open it | {watch.lap():.1f} |")
            keys = [watch.lap(typing(run.results[-1].case.question[:n])) for n in range(1, 11)]
            print(f"| Search, the first key | {keys[0]:.2f} |")
            print(f"| Search, a later key (median) | {median(keys[1:]):.2f} |")
            for name, selector in (("Filter", ".tile.FAIL"), ("Open a result", ".result summary")):
                seconds = watch.lap(f"document.querySelector('{selector}').click()")
                print(f"| {name} | {seconds:.2f} |")


if __name__ == "__main__":
    main(
        Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "data",
        int((sys.argv[2:] or [5000])[0]),
    )
