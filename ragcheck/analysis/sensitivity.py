"""Which verdicts of a sweep depend on how the replies were graded, and not on the replies."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ragcheck.core.model import Result
from ragcheck.core.outcome import Run


@dataclass(frozen=True)
class Sensitivity:
    """The jobs that graded one question file's replies."""

    name: str
    jobs: tuple[int, ...]
    compared: int  # replies that more than one job scored
    unstable: tuple[Mapping[int, Result], ...]  # one reply's results by job, where the verdicts differ


def sensitivities(runs: Sequence[Run | None]) -> list[Sensitivity]:
    files: dict[str, dict[tuple[object, ...], dict[int, Result]]] = defaultdict(lambda: defaultdict(dict))
    for job, run in enumerate(runs):
        if run is None:
            continue
        for result in run.results:
            if result.score is not None:
                case = result.case
                reply = case.id, case.question, case.expected, result.repeat, result.reply.text
                files[run.info.name][reply][job] = result
    found = []
    for name, replies in files.items():
        if shared := [by_job for by_job in replies.values() if len(by_job) > 1]:
            jobs = tuple(sorted({job for by_job in shared for job in by_job}))
            unstable = tuple(by_job for by_job in shared if len({r.verdict for r in by_job.values()}) > 1)
            found.append(Sensitivity(name, jobs, len(shared), unstable))
    return found
