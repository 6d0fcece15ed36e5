"""Whether what a target captured is a reply that can be graded."""

from ragcheck.core.model import Case, Cause, Parts, Reply
from ragcheck.facts.notices import is_only_notice
from ragcheck.facts.rules.reply_kind import is_handoff
from ragcheck.text.normal import nfc
from ragcheck.text.parts import is_cut_off, parts_of, reply_parts


def capture_error(case: Case, reply: Reply) -> Cause | None:
    """Why there is no reply to grade. A hand-off that the channel saw is one, even with no text."""
    if reply.error:
        return reply.error
    parts = reply_parts(reply)
    if not staff_took_over(reply, parts):
        if is_cut_off(nfc(reply.bot_text)):
            return Cause.INCOMPLETE_REPLY
        # Sources alone are all that the bot meant to send, so they are graded, as a reply that says nothing.
        if not parts.answer.strip() and not parts.sources:
            return Cause.NO_REPLY
    return Cause.SERVICE_NOTICE if is_only_notice(case, parts.answer) else None


def staff_took_over(reply: Reply, parts: Parts) -> bool:
    """Whatever the bot said."""
    return reply.handed_off or bool(parts.staff)


def was_handed_off(reply: Reply) -> bool:
    parts = reply_parts(reply)
    return staff_took_over(reply, parts) or is_handoff(parts.answer) or handed_off_earlier(reply)


def handed_off_earlier(reply: Reply) -> bool:
    return any(is_handoff(parts_of(nfc(text)).answer) for text in reply.earlier)
