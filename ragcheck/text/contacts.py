"""Links, mail addresses and phone numbers."""

import re

_DOMAINS = "com|net|org|io|kr|ru|uk|jp|de|eu|ai|co|me|tv|ly|app|dev|gov|edu|info|biz|shop|store|example|test"
_REST = r"[-a-z0-9._~:/?#@!$&*+=%{}]{0,2000}"
LINK = (
    rf"(?:https?://|www\.)[a-z0-9]{_REST}"
    rf"|[a-z0-9][a-z0-9_.+-]{{0,63}}@[a-z0-9-]{{1,63}}(?:\.[a-z0-9-]{{1,63}}){{1,4}}"
    rf"|(?<!\.)(?!co\.|\d+\.)[a-z0-9][a-z0-9-]{{0,62}}(?:\.[a-z0-9-]{{1,63}}){{0,4}}"
    rf"\.(?:{_DOMAINS})(?![a-z_(])(?:/{_REST})?"
    rf"|https?://[а-я0-9.-]{{2,63}}\.рф(?:/{_REST})?"
)
PHONE = (
    r"(?:\+\d{1,3}[ -]?|[18][ -])?(?:\(\d{2,4}\) ?|\d{2,4}[-. ])\d{3,4}(?:[-. ]\d{4}|[- ]\d\d[- ]\d\d)(?!\d)"
    r"|\+\d{1,3}[ -]\d[- ]\d{3,4}[- ]\d{4}(?!\d)"
    r"|(?!1\d00-\d\d00 ?[a-zа-я₽€])1[5-8]\d\d[- ]\d{4}(?!\d| ?원)"
    r"|(?:0\d{9,10}|8[3489]\d{9})(?!\d)|\+\d{10,13}(?!\d)|1[5-8]\d{6}(?!\d| ?원)|555-\d{4}"
)
MAY_LINK = re.compile(r"\.(?:[a-z]{2}|рф)")


def address_of(link: str) -> tuple[str, str]:
    """ "email" or "link", and the address without what makes no difference."""
    address = re.sub(r"^(?:https?://)?(?:www\.)?", "", link).rstrip("/")
    return "email" if "@" in address.partition("/")[0] else "link", address


def phone_digits(phone: str) -> str:
    """The same with or without a country code."""
    return re.sub(r"^\+82\D*0?|\D", "", phone).lstrip("0")[-10:]
