"""Reads values as values: amounts, durations, shares, times, dates, phone numbers and links."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from ragcheck.text import lexicon
from ragcheck.text.clock import CLOCK, clock_minutes, date_pattern, month_and_day, opening_words
from ragcheck.text.contacts import LINK, MAY_LINK, PHONE, address_of, phone_digits
from ragcheck.text.normal import Span, fold, languages_in
from ragcheck.text.numbers import DIGITS, any_of, number_pattern, number_words, parse_number
from ragcheck.text.signs import signed

DAY = 86_400
AT_MOST, AT_LEAST = -1, 1
VAGUE = frozenset({"number", "count"})  # the unit is missing or says little, so any unit may be meant

_TEMPERATURES = ("degrees", "fahrenheit")
_SIGNED = ("number", "money", "percent", *_TEMPERATURES)
_CODE = r"(?!usd|eur|gbp|krw|rub)[a-z]{1,4}-?\d{1,6}[a-z]?(?![a-z\d])"
_RANGE_LINK = re.compile(r" ?(?:[-~–—]|to|до|에서|부터|(?P<choice>and|or|или)) ?")
_SUM_LINK = re.compile(r" ?(?:and |и )?")
_KOREAN_TAIL = re.compile(
    r"[^가-힣]|$|[은는이가을를에의도만과와로으씩간째당부까보마입예였인요정내안전후뒤동분치짜밖쯤미초라면여넘차]"
    r"|소요|경과|기준|걸[리려립]|지[나난]|남[아았은]|연속|연장|종일|무료|한[정도]|단위|최대|평균"
)
_MONEY_SCALES = {"m": 1e6, "mm": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9}  # as in "$1.2M"
_NATIVE_COUNTS = ("한", "두", "세", "다섯", "여섯", "일곱", "여덟", "아홉", "열")
_WHOLE_DAY = re.compile(r"(?:매[월달]|[익당]월|다음 ?달|이번 ?달) ?$")


@dataclass(slots=True)
class Value:
    """An amount, period, time, contact or the like, as found in a text."""

    start: int
    end: int
    dimension: str
    amount: float | str  # in the dimension's base unit
    figure: float | None = None  # the number as written
    currency: str = ""
    bound: int = 0  # AT_MOST or AT_LEAST
    is_idle: bool = False  # may be only "a" or "each", as in "한 번에"
    other: float | None = None  # a second reading: "7시" may be 19:00
    sign: int = 0  # only a temperature's is in its amount: "-3,000원" is also said as "3,000원 차감"
    other_end: "Value | None" = field(default=None, compare=False, repr=False)  # of its range
    is_strict: bool = False  # its bound leaves it out, as "under" does

    @property
    def key(self) -> str:
        amount = self.amount if isinstance(self.amount, str) else f"{self.amount:.10g}"
        return f"#{self.dimension}:{amount}{self.currency}"

    def equals(self, value: "Value") -> bool:
        if self.sign * value.sign < 0:
            return False
        if self.dimension == value.dimension:
            if self.currency and value.currency and self.currency != value.currency:
                return False
            return self.amount in (value.amount, value.other) or self.other == value.amount
        pair = {self.dimension, value.dimension}
        if pair == {"money", "number"} and (
            self.amount in (value.amount, value.other) or self.other == value.amount
        ):
            return True
        if pair == {"clock", "number"} and 60 in (_ratio(self, value), _ratio(value, self)):  # "с 10 до 19"
            return True
        if self.figure is None or self.figure != value.figure:
            return False
        if pair == {"day", "duration"}:
            return self.figure * DAY in (self.amount, value.amount)
        if pair == {"clock", "duration"}:  # "с 14 ч"
            return self.figure * 3600 in (self.amount, value.amount)
        return bool(pair & VAGUE) or pair in ({"age", "duration"}, {"money", "points"})


def _ratio(first: Value, second: Value) -> float:
    return float(first.amount) / float(second.amount) if second.amount else 0.0


def scale_asked_for(question: str) -> float:
    """A million for "Answer in USD millions" or "단위: 백만 원". Most questions give 1."""
    folded = fold(question)
    asked = lexicon.pattern("scale_asked", languages_in(folded)).search(folded)
    return parse_number(asked[asked.lastindex or 0]) if asked else 1.0


def find_values(folded: str, scale: float = 1.0) -> list[Value]:
    """The values of a folded text, in order. At a `scale` of a million, "$5 million" also equals "$5"."""
    languages = languages_in(folded)
    reader = _reader(languages, bool(MAY_LINK.search(folded)))
    values: list[Value] = []
    position = 0
    while start := reader.starts.search(folded, position):
        match = reader.pattern.match(folded, start.start())
        value = reader.read(match) if match else None
        if value and value.figure and value.dimension in _SIGNED:
            last_end = values[-1].end if values else 0
            value.sign, value.start, value.end = signed(folded, value.start, value.end, last_end, languages)
        position = value.end if value else start.start() + 1
        if value and not (values and _joined(values[-1], value, folded)):
            values.append(value)
    for first, second in pairwise(values):
        if (link := _RANGE_LINK.fullmatch(folded, first.end, second.start)) and not link["choice"]:
            first.other_end, second.other_end = second, first
    for value in values:
        value.bound, words = reader.bound(folded, value)
        if value.bound:
            value.is_strict = bool(lexicon.pattern("strict", languages).search(folded[slice(*words)]))
        if isinstance(value.amount, str):
            continue
        if value.dimension in _TEMPERATURES:
            value.sign = value.sign or 1
            value.amount *= value.sign
        elif scale > 1 and value.dimension in ("money", "number") and value.amount >= scale / 100:
            value.other = round(value.amount / scale, 6)
    return values


def bound_of(folded: str, value: Value) -> tuple[int, Span]:
    """A value's bound, and its span with the words that give the bound."""
    return _reader(languages_in(folded), False).bound(folded, value)


def _joined(first: Value, second: Value, folded: str) -> bool:
    """Adds "30분" to "1시간"; and gives the start of a range, as in "3-5 days", the unit of its end."""
    if second.start - first.end > 6:
        return False
    between = folded[first.end : second.start]
    if isinstance(first.amount, str) or isinstance(second.amount, str):
        return False
    adds_up = first.dimension == second.dimension and first.dimension in ("duration", "length")
    if adds_up and _SUM_LINK.fullmatch(between) and second.amount < first.amount < DAY:
        first.amount, first.end, first.figure = round(first.amount + second.amount, 6), second.end, None
        return True
    if not second.figure or not _RANGE_LINK.fullmatch(between):
        return False
    if second.dimension in _TEMPERATURES and first.dimension in ("number", second.dimension):
        first.dimension = second.dimension
        if not second.sign and folded[first.start].isalpha():  # "영하 18~20도"
            second.sign = first.sign
    elif first.dimension != "number":
        return False
    elif second.dimension == "clock" and first.amount <= 24:
        first.dimension, first.amount = "clock", first.amount * 60
        first.other = (first.amount + 720) % 1440
    elif first.amount < second.figure:
        written = re.match(DIGITS, folded[second.start : second.end])
        per_digit = parse_number(written[0]) if written else second.figure
        factor = second.amount / (per_digit if first.amount < per_digit else second.figure)
        first.dimension, first.currency, first.amount = (
            second.dimension,
            second.currency,
            first.amount * factor,
        )
    return False


class _Reader:
    def __init__(self, languages: tuple[str, ...], with_links: bool) -> None:
        self._languages = languages
        self._units = {
            word.replace("_", " "): meaning.split()
            for language in reversed(languages)
            for meaning, words in lexicon.table(language, "units").items()
            for word in words.split()
        }
        self._idioms = {k: v for language in languages for k, v in lexicon.table(language, "idioms").items()}
        number = "|".join([*map(number_pattern, languages), DIGITS])
        filler = lexicon.pattern_source("unit_filler", languages)
        unit = rf"(?:{any_of(self._units)})(?![a-zа-я]|'t)"
        lone_units = [word for language in languages for word in lexicon.word_list(language, "lone_units")]
        lone = any_of(lone_units)
        kinds = {
            "link": LINK if with_links else "(?!)",
            "phone": PHONE,
            "idiom": rf"(?:{any_of(self._idioms)})(?![a-zа-я])",
            "date": date_pattern(languages),
            "clock": CLOCK,
            "day": r"\d\d?(?:st|nd|rd|th)\b|\d\d?(?:-?(?:го|е))? числ[ао]|\d\d?-го",
            "quantity": rf"(?:(?P<symbol>[$€£₩¥]|usd|eur|gbp|krw) ?)?(?P<number>{number})"
            rf"(?(symbol)(?:(?P<scale>{any_of(_MONEY_SCALES)})\b)?)"
            rf"(?:(?:\+|\*\*|-?(?:е?х|[тм]и)(?= ))?(?: |-(?!м\b))?(?:(?:{filler}) )?"
            rf"(?P<unit>{unit})(?P<half> 반(?![가-힣])| 반[이은에])?)?",
            "lone": rf"an? (?:(?:{filler}) )?(?:hour|day|week|month|year)\b|(?:{lone})\b",
            "code": _CODE,
        }
        self.pattern = re.compile("|".join(f"(?P<{kind}>{source})" for kind, source in kinds.items()))
        # Trying every kind at every word is slow, so a cheap pattern finds where a value may start.
        words = [*self._idioms, *lone_units, *number_words(languages), *opening_words()]
        openings = any_of({word[:4] for word in (*words, "usd", "eur", "gbp", "krw", "a ", "an ")})
        opening = r"[a-z]" if with_links else r"[a-z]{1,4}-?\d"
        self.starts = re.compile(rf"[$€£₩¥+(]|(?<![\da-z])(?<!\d\.)\d|(?<=\dx)\d|\b(?:{openings}|{opening})")
        self._before, self._after = (
            [
                (bound, re.compile(shape.format(lexicon.pattern_source(f"{name}_{side}", languages))))
                for bound, name in ((AT_MOST, "at_most"), (AT_LEAST, "at_least"))
            ]
            for side, shape in (("before", r"(?<!\w)(?:{})[ *]*(?:the )?$"), ("after", r"\**(?:{})"))
        )

    def read(self, match: re.Match[str]) -> Value | None:
        kind, text = match.lastgroup, match[0]
        start, end = match.span()
        if kind == "quantity":
            return self._quantity(match)
        if kind == "link":
            text = text.rstrip(".,:!?*")
            return Value(start, start + len(text), *address_of(text))
        if kind == "phone":
            return Value(start, end, "phone", phone_digits(text))
        if kind == "code":
            return Value(start, end, "code", text.replace("-", ""))
        if kind == "date":
            return Value(start, end, "date", month_and_day(text, self._languages))
        if kind == "clock":
            minutes, other, hour = clock_minutes(text)
            return Value(start, end, "clock", minutes, hour, other=other)
        if kind == "day":
            day = float(re.sub(r"\D", "", text))
            return Value(start, end, "day", day, day)
        if kind == "lone" and not self._is_a_span(match):
            return None
        if (
            "가" <= text[0] <= "힣"
            and self._idioms[text][-1] == "일"
            and not _KOREAN_TAIL.match(match.string, end)
        ):
            return None  # a name, such as "하루배송"
        spelt = self._idioms[text] if kind == "idiom" else f"1 {text.rpartition(' ')[2]}"
        meant = self.pattern.match(spelt)
        value = self.read(meant) if meant else None
        if value:
            value.start, value.end, value.figure = start, end, None
        return value

    def _is_a_span(self, match: re.Match[str]) -> bool:
        """ "Within a month" gives a duration; "$5 a month" only a rate."""
        before = match.string[max(0, match.start() - 24) : match.start()]
        return bool(lexicon.pattern("before_span", self._languages).search(before))

    def _quantity(self, match: re.Match[str]) -> Value | None:
        folded, number, unit = match.string, match["number"], match["symbol"] or match["unit"]
        start, end = match.span()
        is_plain = number[0].isdigit() and unit in ("원", "개월", "시간", "영업일")  # whatever follows
        is_in_word = not _KOREAN_TAIL.match(folded, end) or folded.startswith("할인", end - 1)
        if unit and "가" <= unit[0] <= "힣" and not is_plain and is_in_word:
            unit, end = None, match.end("number")
        if not number[0].isdigit() and not self._is_numeral(number, unit, match):
            return None
        figure = parse_number(number) * _MONEY_SCALES.get(match["scale"], 1)
        if not unit:
            return Value(start, end, "number", figure, figure)
        if match["half"]:
            figure, end = figure + 0.5, match.start("half") + 2
        dimension, *rest = self._units[unit]
        currency = rest.pop(0) if dimension == "money" else ""
        amount = figure * float(rest[0]) if rest else figure
        if dimension == "months":  # so that 12 months are a year, and 3 months 90 days
            dimension, amount = "duration", (amount // 12 * 365 + amount % 12 * 30) * DAY
        if unit == "분" and number in _NATIVE_COUNTS:  # "두 분" are two guests
            dimension, amount = "people", figure
        elif unit in ("년", "года", "году", "год", "年") and 1900 <= figure <= 2100:
            dimension, amount = "number", figure
        elif unit == "일" and _WHOLE_DAY.search(folded, max(0, start - 6), start):
            dimension, amount = "day", figure
        is_idle = number in ("한", "one") and dimension in ("count", "times", "people")
        return Value(start, end, dimension, round(amount, 6), figure, currency, is_idle=is_idle)

    @staticmethod
    def _is_numeral(number: str, unit: str | None, match: re.Match[str]) -> bool:
        """Many number words are other words too: "one", "이 분", "만일", "한도", "네"."""
        if not "가" <= number[0] <= "힣":
            if re.fullmatch(
                r"k|grand|[mb]illions?|млн|млрд|тыс\.?|тысячи?|миллион(?:а|ов)", number
            ):  # a scale alone
                return False
            return bool(unit) or not re.fullmatch(r"(?:a )?one|од\w+|пару", number)
        if not unit or number in ("이", "만일") or (number in ("네", "한") and unit == "점"):
            return False
        if number == "네" and unit in ("분", "대", "일", "도"):
            return False
        spaced = match.string[match.end("number") : match.end("number") + 1] == " "
        if len(number) > 1 or unit == "원":
            return number not in ("반", "한", "세", "네", "열")
        if number == "만":  # "만 하루", "만일"
            return unit in ("포인트", "점", "마일")
        return (spaced and unit not in ("도", "자", "해")) or unit in ("달", "시간", "개월")

    def bound(self, folded: str, value: Value) -> tuple[int, Span]:
        if "+" in folded[value.start + 1 : value.end] and value.figure:
            return AT_LEAST, (value.start, value.end)
        for bound, after in self._after:
            if words := after.match(folded, value.end):
                return bound, (value.start, words.end())
        # The longer wording wins: "no more than" holds "more than".
        window = max(0, value.start - 22)
        found = [
            (m.start(), bound)
            for bound, before in self._before
            if (m := before.search(folded, window, value.start))
        ]
        start, bound = min(found, default=(value.start, 0))
        return bound, (start, value.end)


@cache
def _reader(languages: tuple[str, ...], with_links: bool) -> _Reader:
    return _Reader(languages, with_links)
