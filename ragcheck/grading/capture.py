"""Whether what a target captured is a reply that can be graded."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import islice

from ragcheck.core.assessment import Doubt
from ragcheck.core.messages import message
from ragcheck.core.model import Answered, Case, Cause, Parts, Reply
from ragcheck.core.settings import Notices
from ragcheck.facts.notices.telling import Sign, Told, tell
from ragcheck.facts.rules.reply_kind import is_handoff
from ragcheck.text.normal import fold, nfc, squeeze
from ragcheck.text.parts import is_cut_off, parts_of, reply_parts

_UNRELATED_QUESTIONS = 3  # that get one text before it counts as repeated
_MOST_COMPARED = 8
_DOUBTFUL = 0.25  # a chance of being a notice
_CHANGING = re.compile(r"(?<![\w-])[a-z_-]{0,40}\d[\w-]*")  # a time, or the id of a request


@dataclass(frozen=True)
class Capture:
    """With an `error`, there is nothing to grade. With a `doubt`, there may be nothing."""

    error: Cause | None = None
    detail: str = ""
    doubt: Doubt | None = None
    notice: str = ""  # the text that was taken for one
    shared_by: int = 0  # the unrelated questions that got it, if only that shows it to be one


class Captures:
    """Looks at a run's replies together, since one text for unrelated questions is a sign of an outage."""

    def __init__(self, notices: Notices, answered: Iterable[Answered] = ()) -> None:
        self._notices = notices
        self._subjects: defaultdict[str, dict[str, Case]] = defaultdict(dict)  # by text
        for item in answered:
            self.add(item.case, item.reply)

    def add(self, case: Case, reply: Reply) -> None:
        if not reply.error:
            self._subjects[_gist(case, reply_parts(reply).answer)][case.expected or case.cluster] = case

    def of(self, case: Case, reply: Reply) -> Capture:
        """A hand-off that the channel saw is a reply, even with no text."""
        if reply.error:
            return Capture(reply.error, reply.detail)
        parts = reply_parts(reply)
        is_with_staff = staff_took_over(reply, parts)
        if not (is_with_staff or reply.alert):
            if is_cut_off(nfc(reply.bot_text)):
                return Capture(Cause.INCOMPLETE_REPLY)
            # Sources alone are all that the bot meant to send, so they are graded, as saying nothing.
            if not parts.answer.strip() and not parts.sources:
                return Capture(Cause.NO_REPLY)
        for number, text in enumerate(reply.earlier):
            so_far = replace(case, turns=case.turns[:number])
            if (said := self._of_text(so_far, parts_of(nfc(text)).answer)).error:
                detail = message("outage.earlier", number=number + 1)
                return Capture(Cause.SERVICE_NOTICE, detail, notice=said.notice)
        # Pages announce a queue or a person as an alert too.
        alert = "" if is_with_staff else nfc(reply.alert)
        return self._of_text(case, parts.answer, alert, reply.shared_by)

    def shared_by(self, case: Case, reply: Reply) -> int:
        """What must be stored with a reply, for it to stay a notice when the others are gone."""
        subjects = self._subjects.get(_gist(case, reply_parts(reply).answer), ())
        return self.of(case, reply).shared_by if len(subjects) >= _UNRELATED_QUESTIONS else 0

    def _of_text(self, case: Case, answer: str, alert: str = "", shared_by: int = 0) -> Capture:
        if _holds(f"{answer}\n{alert}", self._notices.always):
            return Capture(Cause.SERVICE_NOTICE, message("outage.listed"))
        if _holds(f"{answer}\n{alert}", self._notices.never):
            return Capture()
        alike = self._subjects.get(_gist(case, answer), {}).values()
        subjects = max(len(alike), shared_by)
        told = tell(case, answer, alert, is_repeated=subjects >= _UNRELATED_QUESTIONS)
        if told.is_excused and (shared_by or _is_notice_to_others(answer, alike)):
            told = Told(Sign.REPEATED)
        capture = _capture(told, subjects)
        notice = alert if told.sign is Sign.ALERT else answer
        return replace(capture, notice=notice) if capture.error else capture


def _is_notice_to_others(answer: str, alike: Collection[Case]) -> bool:
    """Then it fits one question only by chance."""
    if len(alike) < _UNRELATED_QUESTIONS:
        return False
    signs = (tell(case, answer, is_repeated=True).sign for case in islice(alike, _MOST_COMPARED))
    return sum(sign in (Sign.WORDING, Sign.REPEATED) for sign in signs) >= _UNRELATED_QUESTIONS - 1


def _capture(told: Told, subjects: int) -> Capture:
    match told.sign:
        case Sign.ALERT:
            return Capture(Cause.SERVICE_NOTICE, message("outage.alert"))
        case Sign.REPEATED:
            return Capture(Cause.SERVICE_NOTICE, message("outage.repeated", n=subjects), shared_by=subjects)
        case Sign.WORDING:
            return Capture(Cause.SERVICE_NOTICE)
        case Sign.BROKEN_OFF:
            return Capture(Cause.INCOMPLETE_REPLY, message("outage.broken_off"))
    is_doubtful = told.risk >= _DOUBTFUL
    return Capture(doubt=Doubt(message("outage.may_be"), round(told.risk, 4)) if is_doubtful else None)


def _gist(case: Case, answer: str) -> str:
    """What stays the same when one notice is sent for several questions."""
    return squeeze(_CHANGING.sub("", fold(answer).replace(fold(nfc(case.question)), "")))


def _holds(text: str, listed: Iterable[str]) -> bool:
    def evened(words: str) -> str:
        return " ".join(fold(nfc(words)).split())

    return any(evened(words) in evened(text) for words in listed if words.strip())


def staff_took_over(reply: Reply, parts: Parts) -> bool:
    """Whatever the bot said."""
    return reply.handed_off or bool(parts.staff)


def was_handed_off(reply: Reply) -> bool:
    parts = reply_parts(reply)
    return staff_took_over(reply, parts) or is_handoff(parts.answer) or handed_off_earlier(reply)


def handed_off_earlier(reply: Reply) -> bool:
    return any(is_handoff(parts_of(nfc(text)).answer) for text in reply.earlier)
