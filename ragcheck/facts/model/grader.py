"""The grader that has an entailment model revise what the rules found."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ragcheck.core.assessment import Assessment, Doubt
from ragcheck.core.components import Grader
from ragcheck.core.context import Context
from ragcheck.core.model import Case, Verdict
from ragcheck.core.parallel import map_in_parallel
from ragcheck.facts.model.classifiers import fitted_classifiers
from ragcheck.facts.model.entailment import MODEL, EntailmentModel
from ragcheck.facts.model.opinion import Signals, log_odds
from ragcheck.facts.model.reading import opinions_on
from ragcheck.facts.model.revision import revise
from ragcheck.facts.model.store import Store
from ragcheck.facts.rules.criteria import with_criteria_checked
from ragcheck.facts.rules.grader import RulesGrader

SURE_FROM = 0.84  # the estimated chance that the reply is on the right side of passing
_REPLIES_AT_ONCE = 1000  # the model's states for each take about 60 kB


class ModelGrader(Grader):
    """Checks each fact again with a multilingual entailment model. It needs the `semantic` extra."""

    def __init__(
        self, context: Context, model: str | None = None, device: str = "cpu", cache: bool = True
    ) -> None:
        self._rules = RulesGrader(context)
        store = Store(context.cache_folder if cache else None, context.terminal.warn)
        name = str(Path(model).expanduser()) if model and model.startswith("~") else model or MODEL
        self._model = EntailmentModel(name, device, store, context.terminal)
        self._model.check()  # now, so that a missing model costs no chat

    def assess(self, case: Case, reply: str, faq: Sequence[Case]) -> Assessment:
        return self.assess_all([(case, reply)], faq)[0]

    def assess_all(self, replies: Sequence[tuple[Case, str]], faq: Sequence[Case]) -> list[Assessment]:
        by_rules = map_in_parallel(lambda pair: self._rules.read(*pair, faq), replies)
        read = [(case, reply, before) for (case, reply), before in zip(replies, by_rules, strict=True)]
        assessments = []
        for start in range(0, len(read), _REPLIES_AT_ONCE):
            part = read[start : start + _REPLIES_AT_ONCE]
            graded = [(before.graded_as or case, reply, before) for case, reply, before in part]
            for (case, reply, before), opinion in zip(part, opinions_on(graded, self._model), strict=True):
                after = revise(opinion, fitted_classifiers()) if opinion else before
                assessments.append(with_criteria_checked(case, reply, after))
        return assessments

    def doubt(self, case: Case, assessment: Assessment, score: float, verdict: Verdict) -> Doubt | None:
        return None if self.is_sure(case, assessment, score, verdict) else Doubt("")

    def is_sure(self, case: Case, assessment: Assessment, score: float, verdict: Verdict) -> bool:
        has_facts = any(keyword.fact for keyword in (assessment.graded_as or case).criteria.keywords)
        asks_back = case.should_ask and assessment.kind.asks
        rests_on_facts = assessment.contradictions or (has_facts and not asks_back)
        if "semantic" not in assessment.signals or not rests_on_facts:
            return self._rules.is_sure(case, assessment, score, verdict)
        right = fitted_classifiers().probability("right", certainty_signals(assessment))
        return (right if verdict is Verdict.PASS else 1 - right) >= SURE_FROM

    def usage(self) -> Mapping[str, Any]:
        return {"passages_read": self._model.computed, "passages_cached": self._model.cached}


def certainty_signals(revised: Assessment) -> Signals:
    conflict = log_odds(revised.signals["semantic"])
    return {
        "conflict": conflict,
        "much_conflict": max(0.0, conflict),
        "coverage": log_odds(revised.share_stated),
        "little_coverage": max(0.0, 0.8 - revised.coverage),
        "rules_conflict": revised.signals["rules_conflict"],
        "rules_coverage": revised.signals["rules_coverage"],
    }
