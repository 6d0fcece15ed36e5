"""Times of day and dates."""

import re
from functools import cache

from ragcheck.text import lexicon
from ragcheck.text.numbers import parse_number

_KOREAN_PART = "오전|오후|아침|저녁|새벽|밤|낮"
_KOREAN_HOUR = r"\d\d?|열[한두]?|한|두|세|네|다섯|여섯|일곱|여덟|아홉"
_WORD_HOUR = (
    r"\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|двух|трех|четырех|пят[ьи]|шест[ьи]|сем[ьи]|восемь|восьми|девят[ьи]|десят[ьи]|одиннадцат[ьи]"
)
_PART_AFTER = (
    r" ?[ap]\.?m\b| in the (?:morning|afternoon|evening)| at night| o'clock"
    r"|(?: час\w{0,2})? (?:утра|вечера|ночи)| час\w{0,2} дня"
)
CLOCK = (
    rf"(?:(?:{_KOREAN_PART}) ?)?(?:(?:{_KOREAN_HOUR}) ?[시時]"
    r"(?![간間작행점즌스리])(?!(?<=[한두세네]시)[면적고는겠기지길어])"
    r"(?: ?\d\d? ?[분分]| 반(?![가-힣])| 반(?=[에까부]))?"
    rf"|[012]?\d:[0-5]\d(?::\d\d)?(?!\d)(?:{_PART_AFTER})?)|(?:{_WORD_HOUR})(?:\.[0-5]\d)?(?:{_PART_AFTER})"
)
_HOUR = re.compile(rf"(?P<hour>{_KOREAN_HOUR}|{_WORD_HOUR})(?:[:.]| ?[시時] ?)?(?P<minute>\d\d?|반)?")
_MORNING = re.compile(r"오전|아침|새벽|a\.?m\b|morning|утра")
_AFTERNOON = re.compile(r"오후|저녁|낮|p\.?m\b|afternoon|evening|вечера|дня")
_NIGHT = re.compile("밤|night|ночи")
_HALF_DAY = 720


def clock_minutes(text: str) -> tuple[float, float | None, float]:
    """Minutes since midnight; the other reading, if it may be am or pm; the hour as written."""
    match = _HOUR.search(text)
    assert match  # `CLOCK` holds an hour
    hour = parse_number(match["hour"])
    minute = 30 if match["minute"] == "반" else int(match["minute"] or 0)
    on_dial = hour % 12 * 60 + minute
    if hour <= 12 and _NIGHT.search(text):
        return on_dial + (_HALF_DAY if 6 <= hour < 12 else 0), None, hour
    if hour <= 12 and _AFTERNOON.search(text):
        return on_dial + _HALF_DAY, None, hour
    if hour <= 12 and _MORNING.search(text):
        return on_dial, None, hour
    minutes = hour % 24 * 60 + minute
    is_plain = hour > 12 or match["hour"].startswith("0") or (hour >= 10 and ":" in text)
    return minutes, None if is_plain else (minutes + _HALF_DAY) % (2 * _HALF_DAY), hour


@cache
def _months(languages: tuple[str, ...]) -> list[str]:
    names = (lexicon.table(language, "patterns").get("months", "").split() for language in languages)
    return ["|".join(spellings) for spellings in zip(*filter(None, names), strict=True)]


def opening_words() -> list[str]:
    """How a time or a date may start, other than with a number."""
    return [*_KOREAN_PART.split("|"), *(name[:3] for name in _months(("en",)))]


def date_pattern(languages: tuple[str, ...]) -> str:
    month, day = "|".join(_months(languages)), r"[0-3]?\d(?:st|nd|rd|th|-го)?"
    return (
        r"(?:19|20)\d\d[-./] ?[01]?\d[-./] ?[0-3]?\d(?!\d)|[0-3]\d\.[01]\d\.(?:19|20)\d\d"
        r"|(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?![\d,.]?\d| ?원)"
        r"|[01]?\d ?[월月] ?[0-3]?\d ?[일日]"
        rf"|{day} (?:of )?(?!may (?!and|to|at|until|or|in|for)[a-z])(?:{month})\b"
        rf"|(?:{month})\.? {day}\b"
        r"|(?<!/)(?:0?[1-9]|1[0-2])/(?:0[1-9]|1[3-9]|2\d|3[01])(?![\d/])"  # "1/3" may be a fraction
        r"|[01]?\d/[0-3]?\d(?= ?\([월화수목금토일]\))|[01]?\d[월月](?! ?(?:이내|이상|이하|미만|경과|동안|간))"
    )


def month_and_day(text: str, languages: tuple[str, ...]) -> str:
    """Such as "3-15". The year is left out, as replies leave it out."""
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    for month, name in enumerate(_months(languages), 1):
        if re.search(rf"\b(?:{name})\b", text):
            return f"{month}-{numbers[0]}"
    if text.isdigit():  # "20310315"
        return f"{int(text[4:6])}-{int(text[6:])}"
    if len(numbers) == 3:
        return f"{numbers[1]}-{numbers[2] if numbers[0] > 31 else numbers[0]}"
    return "-".join(map(str, numbers))
