"""Whether a reply answers at all."""

from ragcheck.core.criteria import Criteria
from ragcheck.core.model import Case
from ragcheck.facts.rules.measurement import Measurement
from ragcheck.facts.rules.reply_kind import Act, acts_of
from ragcheck.text.phrases import find_phrase

_SUBSTANCE = 4.5  # telling words: a reply with fewer, beside a hand-off, is only filler


def has_substance(measurement: Measurement, case: Case, contradicts: bool) -> bool:
    """Whether the reply says something of substance beside any asking back, declining or handing off."""
    alignment = measurement.alignment
    reference, reply, acts = alignment.reference, alignment.reply, alignment.clause_acts
    if all(act in (Act.STATES, Act.COURTESY, Act.ECHOES) for act in alignment.acts):
        is_telling = measurement.signals["overall"] > 0.3 and (Act.STATES in acts or Act.ECHOES not in acts)
        return Act.STATES in alignment.acts or is_telling
    own_acts = set(acts_of(reference.passage.folded, reference.passage.sentences)) - {
        Act.STATES,
        Act.COURTESY,
    }
    if own_acts and measurement.signals["overall"] >= 0.3 and own_acts & {*acts, Act.REFERS}:
        return True  # the FAQ itself asks, declines or sends the customer on
    stated = [
        t for t in reply.tokens if acts[t.clause] is Act.STATES and t.stem not in reference.question.synonyms
    ]
    if not reference.statements:
        return sum(token.weight for token in stated) >= 1.5 or _states_a_criterion(case.criteria, measurement)
    relevant = sum(token.weight for token in stated if not alignment.is_foreign(token))
    return (
        (contradicts and bool(stated))
        or (relevant >= 0.8 and measurement.signals["overall"] >= 0.2)
        or (measurement.signals["overall"] >= 0.6 and not {Act.ASKS, Act.ECHOES, Act.DECLINES} >= set(acts))
        or sum(token.weight for token in stated) >= _SUBSTANCE
        or bool(
            measurement.stances
            and measurement.agrees
            and Act.DECLINES not in acts
            and Act.HANDS_OFF not in acts
        )
        or _states_a_criterion(case.criteria, measurement)
    )


def _states_a_criterion(criteria: Criteria, measurement: Measurement) -> bool:
    alignment = measurement.alignment
    reply = alignment.reply
    stating = (s for s, act in zip(reply.sentences, alignment.acts, strict=True) if act is Act.STATES)
    text = "\n".join(reply.text[sentence.start : sentence.end] for sentence in stating)
    plain = (criterion for criterion in criteria.every if not criterion.fact)
    return any(find_phrase(spelling, text) for criterion in plain for spelling in criterion.spellings)
