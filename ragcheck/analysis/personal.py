"""Finds phone numbers, emails and the like in text, and blanks them out."""

import re
from hashlib import sha256

from ragcheck.core.characters import writable
from ragcheck.core.model import Result

BLANK = "•"
CHECK_KEY = "masked_check"  # in `Case.extra` of a masked result

_DASH = r"[-‐‑‒–—−－]"
_GAP = rf"(?:[ \u00a0]?{_DASH}[ \u00a0]?|[ .\u00a0])"
_UNIT = r"(?:원|만|천|포인트|점|명|개|건|년|₽|€|%|руб|won\b|krw\b|usd\b|km\b|points\b)"
_OCTET = r"(?:25[0-5]|2[0-4]\d|1?\d?\d)"
_PLATE_LETTERS = "가나다라마거너더러머버서어저고노도로모보소오조구누두루무부수우주바사아자배하허호"
_NUMBERS = (
    rf"\+ ?\d{{1,3}}(?:{_GAP}?\(\d{{1,4}}\))?(?:{_GAP}?\d){{7,12}}",  # any phone with a country code
    rf"\d{{4}}(?:{_GAP}[\d*]{{4}}){{2}}{_GAP}\d{{3,4}}",  # cards
    rf"3\d{{3}}{_GAP}\d{{6}}{_GAP}\d{{4,5}}",
    rf"\d\d[01]\d[0-3]\d{_GAP}[1-8][\d*]{{6}}",  # Korean resident numbers
    rf"[78]{_GAP}?\(?\d{{3}}\)?{_GAP}?\d{{3}}{_GAP}\d\d{_GAP}?\d\d",  # Russian phones
    rf"\(?\d{{3,4}}\)?{_GAP}?\d{{2,3}}{_GAP}\d\d{_GAP}\d\d(?![\d:])(?<!\d{{4}}.\d\d.\d\d.\d\d)",
    rf"\d{{3}}{_DASH}\d{{3}}{_DASH}\d{{3}}{_GAP}\d\d",  # Russian insurance numbers
    # Three or more joined groups that are not a date: bank accounts, licences, social security numbers.
    rf"(?<!\d{_DASH})"
    rf"(?!(?:19|20)\d\d{_DASH}[01]?\d{_DASH}[0-3]?\d(?!\d)|\d\d?{_DASH}\d\d?{_DASH}(?:19|20)\d\d(?!\d))"
    rf"(?=(?:{_DASH}?\d){{9}})\d{{1,8}}(?:{_DASH}\d{{1,8}}){{2,5}}",
    rf"[(（]?[0０]\d{{1,4}}[)）]?{_GAP}?\d{{3,4}}{_GAP}?\d{{4}}",  # national phones, Korean among them
    rf"0\d{{4}} \d{{6}}|0[1-9](?:[ .]\d\d){{4}}|\d{{3}}{_DASH}\d\d{_DASH}\d\d",
    rf"(?:1{_GAP})?(?:\(\d{{3}}\) ?|\d{{3}}{_GAP})\d{{3}}{_GAP}\d{{4}}",  # North American phones
    rf"(?:15(?:22|33|44|55|66|77|88|99)|16(?:00|11|44|55|6[0168]|70|88)|18(?:00|11|33|55|77|99)){_GAP}?\d{{4}}",
    r"(?<!\b0\.)\d{10,19}|\d\d ?\d\d \d{6}",  # any long number; Russian passports
    rf"(?<![\d.])(?!127\.){_OCTET}(?:\.{_OCTET}){{3}}(?!\.\d)",
    rf"\d{{2,3}}[{_PLATE_LETTERS}] ?\d{{4}}",
)
_PERSONAL = re.compile(
    "|".join(
        (
            r"(?<![a-z0-9._%+-])[a-z0-9._%+-]{1,256}+[@＠][a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,8}",
            r"(?<![а-яё0-9._-])[а-яё0-9._-]{1,256}+@[а-яё0-9-]{1,63}\.[а-яё]{2,10}",
            r"(?<![a-z0-9])(?:sk|pk|ghp|xox[abp])[-_][a-z0-9_-]{16,}",
            r"(?<![a-z0-9_-])eyJ[a-z0-9_-]{8,}(?:\.[a-z0-9_-]{8,}){2}",  # JSON Web Tokens
            r"(?:(?<=token=)|(?<=key=)|(?<=secret=)|(?<=password=)|(?<=signature=))[a-z0-9%._~+/-]{4,}",
            r"(?-i:(?<![A-Za-z0-9])[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){3,7}(?: ?\d{1,3})?(?![A-Za-z0-9]))",  # IBAN
            r"(?-i:(?<![A-Za-z0-9])[A-Z](?:\d{8}|\d{3}[A-Z]\d{4})(?![A-Za-z0-9]))",  # passports
            rf"(?<![\d$₩€])(?=[\d+(（])(?:{'|'.join(_NUMBERS)})(?!\d)(?!{_UNIT}| (?:원\b|₽|руб|won\b))",
        )
    ),
    re.IGNORECASE,
)
_MAY_BE_PERSONAL = re.compile(r"\d\d|[@＠=_]|[kpb]-|eyJ")


def personal_data(text: str) -> list[str]:
    return _PERSONAL.findall(text) if _MAY_BE_PERSONAL.search(text) else []


def mask(text: str) -> str:
    """The length stays the same, so a quote keeps its place in the text."""
    return _PERSONAL.sub(lambda match: blank(match[0]), text) if _MAY_BE_PERSONAL.search(text) else text


def blank(text: str) -> str:
    return re.sub(r"[^\W_]", BLANK, text)


def check_digits(result: Result) -> str:
    """Tells apart two results that look the same once masked.

    It is short on purpose: a whole hash would let a reader find a blanked phone number by trying them all.
    """
    case = result.case
    text = "\n".join((case.question, *case.turns, case.expected, result.reply.text))
    return str(case.extra.get(CHECK_KEY) or sha256(writable(text).encode()).hexdigest()[:3])
