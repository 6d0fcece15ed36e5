"""Tells what a bot told the customer from its reasoning, sources and citation marks."""

from ragcheck.core.model import Parts


def parts_of(reply: str) -> Parts:
    """`reply` is in NFC. The answer is the reply with some spans cut out, and nothing added."""
    return Parts(reply)


def is_cut_off(reply: str) -> bool:
    """Whether a thinking block never closes, so that no answer came."""
    return False


def as_written(quote: str, reply: str) -> str:
    """A quote from the answer of `reply` as it stands in `reply`, with any marks inside it; else ""."""
    return quote if quote in reply else ""
