"""The default grader: an entailment model reads each reply, with the rules' exact checks beside it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ragcheck.core.assessment import Assessment, Doubt
from ragcheck.core.components import Grader
from ragcheck.core.context import Context
from ragcheck.core.model import Case, Verdict
from ragcheck.core.terminal import Terminal
from ragcheck.facts.model.certainty import doubt_on
from ragcheck.facts.model.findings import Examiner, Findings
from ragcheck.facts.model.hub import checked, model_folder
from ragcheck.facts.model.reader import Reader
from ragcheck.facts.model.revision import revised
from ragcheck.facts.model.store import Store
from ragcheck.facts.rules.grader import RulesGrader

_QUIET_BELOW = 20  # replies: fewer need no progress bar


class ModelGrader(Grader):
    """Checks each claim of a reply against the FAQ, and whether the reply states what its question needs."""

    version = "4"

    def __init__(self, context: Context, folder: str | None = None, cache: bool = True) -> None:
        # Fetched now, so that a missing model costs no chat.
        files = checked(Path(folder).expanduser()) if folder else model_folder(context.terminal)
        self._reader = Reader(files, Store(context.cache_folder if cache else None, context.terminal.warn))
        self._rules = RulesGrader(context)
        self._examiner = Examiner(self._reader, self._rules)
        self._has_whole_faq = context.knowledge.has_whole_faq
        self._terminal = context.terminal

    def findings(self, case: Case, reply: str, faq: Sequence[Case]) -> Findings | None:
        """What the verdict is weighed from. None where the model has nothing to read."""
        return self._examiner.findings(case, reply, faq)

    def prepare(self, case: Case, reply: str, faq: Sequence[Case]) -> None:
        self.findings(case, reply, faq)  # the reader remembers

    def assess(self, case: Case, reply: str, faq: Sequence[Case]) -> Assessment:
        findings = self.findings(case, reply, faq)
        if findings is None:
            return self._rules.assess(case, reply, faq)
        return revised(case, findings, self._examiner.framer, self._has_whole_faq)

    def assess_all(self, replies: Sequence[tuple[Case, str]], faq: Sequence[Case]) -> list[Assessment]:
        terminal = self._terminal if len(replies) >= _QUIET_BELOW else Terminal(quiet=True)
        assessments = []
        with terminal.progress("Grading", len(replies)) as advance:
            for case, reply in replies:
                assessments.append(self.assess(case, reply, faq))
                advance()
        return assessments

    def doubt(self, case: Case, assessment: Assessment, score: float, verdict: Verdict) -> Doubt | None:
        has_facts = any(criterion.fact for criterion in case.criteria.every)
        is_read = "model_fault" in assessment.signals and not assessment.signals.get("as_request")
        if is_read and (has_facts or assessment.contradictions):
            return doubt_on(assessment, verdict is Verdict.PASS)
        return self._rules.doubt(case, assessment, score, verdict)

    def usage(self) -> Mapping[str, Any]:
        return {"passages_read": self._reader.computed, "passages_cached": self._reader.cached}
