"""How often the 95% intervals hold the truth, and how often a comparison cries wolf or misses a change.

python benchmarks/intervals.py [TRIALS]
"""

import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from ragcheck import Case, Reply, Result, Run, Verdict
from ragcheck.analysis.compare import compare_runs, direction
from ragcheck.analysis.intervals import score_interval
from ragcheck.analysis.summary import summarize
from ragcheck.core.outcome import RunInfo

SIZES = (25, 46)

# A bot draws an FAQ entry, which in turn draws the score of each reply to it.
Entry = Callable[[], float]
Bot = Callable[[Random], Entry]


def right_or_wrong(rate: float) -> Bot:
    def entry(random: Random) -> Entry:
        score = float(random.random() < rate)
        return lambda: score

    return entry


def good_with_rare_failures(random: Random) -> Entry:
    broken = random.random() < 0.06
    return lambda: 0.0 if broken else random.uniform(0.9, 1.0)


def skewed(random: Random) -> Entry:
    level = random.betavariate(3, 0.4)
    return lambda: level


def flaky(random: Random) -> Entry:
    """Each of an entry's four facts is given with that entry's own chance."""
    chance = random.betavariate(1.2, 0.4)
    return lambda: fmean(random.random() < chance for _ in range(4))


def coin(random: Random) -> Entry:
    return lambda: float(random.random() < 0.5)


BOTS: dict[str, tuple[Bot, float]] = {
    "right 3% of the time": (right_or_wrong(0.03), 0.03),
    "right 50%": (right_or_wrong(0.5), 0.5),
    "right 90%": (right_or_wrong(0.9), 0.9),
    "right 98%": (right_or_wrong(0.98), 0.98),
    "0.9 to 1, with 6% zeros": (good_with_rare_failures, 0.95 * 0.94),
    "skewed": (skewed, 3 / 3.4),
    "flaky": (flaky, 0.75),
    "a coin for each reply": (coin, 0.5),
}


def ask(entries: list[Entry], sizes: list[int]) -> list[Result]:
    """`sizes` says how many wordings of each entry are asked."""
    results = []
    for n, (entry, size) in enumerate(zip(entries, sizes, strict=True)):
        for wording in range(size):
            case, score = Case(f"{n}-{wording}", f"{n}-{wording}", entry_id=str(n)), entry()
            results.append(Result(case, Reply(), Verdict.PASS if score >= 0.85 else Verdict.FAIL, score))
    return results


def coverage(name: str, questions: int, trials: int, most_wordings: int = 1) -> tuple[float, float, float]:
    """The share of intervals that hold the truth, their mean width, and that share for mean ± 1.96 errors."""
    (bot, truth), random = BOTS[name], Random(questions)
    held, widths, usual = [], [], []
    for _ in range(trials):
        sizes = [random.randint(1, most_wordings) for _ in range(questions)]
        results = ask([bot(random) for _ in sizes], sizes)
        low, high = score_interval(results)
        scores = [result.score for result in results]
        held.append(low <= truth <= high)
        widths.append(high - low)
        usual.append(abs(fmean(scores) - truth) <= 1.96 * stdev(scores) / len(scores) ** 0.5)
    return fmean(held), fmean(widths), fmean(usual)


def alarms(name: str, questions: int, trials: int, broken: float = 0.0) -> float:
    """The share of comparisons that report a change, when this share of the entries stops working."""
    (bot, _), random = BOTS[name], Random(questions)
    raised = []
    for _ in range(trials):
        before = [bot(random) for _ in range(questions)]
        after = [(lambda: 0.0) if n < broken * questions else entry for n, entry in enumerate(before)]
        raised.append(direction(compare_runs(_run(before), _run(after))) != "unclear")
    return fmean(raised)


def _run(entries: list[Entry]) -> Run:
    results = ask(entries, [1] * len(entries))
    return Run(RunInfo(), summarize((), in_file=len(entries), selected=len(entries)), tuple(results), Path())


def main(trials: int = 400) -> None:
    print("| Bot | Questions | Covered | Width | With 1 to 6 wordings | Usual interval | False alarms |")
    print("|---|---|---|---|---|---|---|")
    for name in BOTS:
        for questions in SIZES:
            held, width, usual = coverage(name, questions, trials)
            clustered = coverage(name, questions, trials, most_wordings=6)[0]
            figures = f"{held:.1%} | {width:.2f} | {clustered:.1%} | {usual:.1%}"
            print(f"| {name} | {questions} | {figures} | {alarms(name, questions, trials):.1%} |")
    print(
        "\n| Entries of the flaky bot that break | Noticed with 25 questions | 46 | 200 |\n|---|---|---|---|"
    )
    for broken in (0.1, 0.2, 0.3, 0.4):
        noticed = (f"{alarms('flaky', questions, trials // 4, broken):.0%}" for questions in (*SIZES, 200))
        print(f"| {broken:.0%} | {' | '.join(noticed)} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
