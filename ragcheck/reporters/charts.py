"""The figures behind the report's charts."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from ragcheck.analysis.summary import mean_of_scores
from ragcheck.core.model import Cause, Result, Verdict

_BIN_WIDTHS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 600)
_MOST_BINS = 8


@dataclass(frozen=True)
class TopicBar:
    """One topic's score and verdicts."""

    topic: str
    score: float | None
    counts: Mapping[Verdict, int]


@dataclass(frozen=True)
class Latency:
    """How long whole replies took, in seconds."""

    bins: Sequence[tuple[str, int]]
    median: float
    slow: float  # 19 replies in 20 took no longer
    first_text: float | None  # the median


def topic_bars(results: Sequence[Result]) -> list[TopicBar]:
    """The weakest topic first. Empty if no question has a topic."""
    topics = defaultdict(list)
    for result in results:
        topics[result.case.topic].append(result)
    bars = [
        TopicBar(topic, mean_of_scores(group), Counter(result.verdict for result in group))
        for topic, group in topics.items()
    ]
    return sorted(bars, key=lambda bar: (bar.score is None, bar.score)) if any(topics) else []


def cause_counts(results: Sequence[Result]) -> list[tuple[Cause | str, int]]:
    """Each result counts once, under its main cause."""
    return Counter(r.causes[0] for r in results if r.causes and r.verdict is not Verdict.PASS).most_common()


def latency(results: Sequence[Result]) -> Latency | None:
    """Of whole replies only: a time-out says how long we waited, not how long the bot took."""
    replies = [result.reply for result in results if not result.reply.error]
    seconds = sorted(reply.total_seconds for reply in replies if reply.total_seconds is not None)
    if not seconds:
        return None
    first = sorted(reply.first_text_seconds for reply in replies if reply.first_text_seconds is not None)
    slow = _percentile(seconds, 0.95)
    width = next((w for w in _BIN_WIDTHS if slow < w * (_MOST_BINS - 1)), _BIN_WIDTHS[-1])
    edges = [round(width * n, 1) for n in range(_MOST_BINS)]
    counts = Counter(bisect_right(edges, max(value, 0)) - 1 for value in seconds)
    labels = [f"{edge:g}–{edge + width:g}" for edge in edges[:-1]] + [f"{edges[-1]:g}+"]
    bins = [(labels[n], counts[n]) for n in range(min(counts), max(counts) + 1)]
    return Latency(bins, _percentile(seconds, 0.5), slow, _percentile(first, 0.5) if first else None)


def _percentile(ordered: Sequence[float], share: float) -> float:
    return ordered[ceil(share * len(ordered)) - 1]
