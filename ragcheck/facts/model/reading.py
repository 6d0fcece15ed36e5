"""Chooses the replies that are worth a second opinion, and has the model read them."""

from collections.abc import Sequence

from ragcheck.core.assessment import Assessment
from ragcheck.core.model import Case
from ragcheck.facts.model.entailment import EntailmentModel
from ragcheck.facts.model.opinion import Opinion, Sight
from ragcheck.facts.model.windows import Texts, Window, windows_of

Assessed = tuple[Case, str, Assessment]


def plan(case: Case, reply: str, assessment: Assessment) -> tuple[Texts, list[Window]]:
    """No windows where the rules leave no doubt, such as for a quotation or a hand-off."""
    texts = Texts.of(case, reply, assessment)
    is_settled = (
        assessment.signals.get("as_request")
        or assessment.kind.evades
        or assessment.signals.get("quotation")
        or assessment.bare_list
        or case.expect
        or not texts.reply_spans
        or assessment.other_language
    )
    return texts, [] if is_settled else windows_of(texts)


def opinions_on(replies: Sequence[Assessed], model: EntailmentModel) -> list[Opinion | None]:
    plans = [plan(*reply) for reply in replies]
    readings = iter(model.read([window.pair for _, windows in plans for window in windows]))
    return [
        Opinion(texts, assessment, [Sight(window, next(readings)) for window in windows]) if windows else None
        for (texts, windows), (_, _, assessment) in zip(plans, replies, strict=True)
    ]
