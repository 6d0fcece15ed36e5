"""comparison.html: what changed between two runs, with both replies to each question."""

from pathlib import Path

from ragcheck.analysis.compare import pair_questions
from ragcheck.core.outcome import Run
from ragcheck.reporters.pages import write_page


def write_comparison_page(folder: Path, baseline: Run, run: Run, language: str) -> Path:
    pairs = sorted(pair_questions(baseline, run), key=lambda pair: -abs(pair.difference))
    changed = [pair for pair in pairs if pair.before.verdict is not pair.now.verdict]
    return write_page(
        folder / "comparison.html",
        "comparison.html",
        language,
        [run],
        baseline=baseline,
        run=run,
        changes={
            "newly_failing": [pair for pair in changed if pair.newly_failing],
            "newly_passing": [pair for pair in changed if pair.newly_passing],
            "moved": [pair for pair in changed if not pair.newly_failing and not pair.newly_passing],
        },
    )
