"""Whether a figure that stands nowhere follows from the values of the question and the expected answer."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product

from ragcheck.text.values import AT_LEAST, AT_MOST, DAY, VAGUE, Value

_MOST_OPERANDS = 12  # of one origin; with more, any figure could be made
_MULTIPLIERS = (*VAGUE, "times", "people", "duration", "mass", "length", "data", "volume")
_MINUTES_A_DAY = 1440
_CONVERTED = 0.075  # how far "4 weeks" may be from "a month", or "2 kg" from "4.4 lb"
_UNSAID_TIMES = [Value(0, 0, "times", n, n) for n in (2.0, 12.0)]  # both ways; the months of a year
_LONGEST_RANGE_LINK = 4  # characters, as in " to "
_ROUNDED = 0.05


@dataclass(frozen=True)
class Grounds:
    """What a reply may reckon one figure from."""

    asked: Sequence[Value]  # the customer's own values
    expected: Sequence[Value]
    shown: Sequence[Value]  # those of the reply that are known or follow, the nearest first
    supposed: Sequence[Value]  # unknown ones in the same sentence, as in "on $300, 2% is $6"
    is_reckoned: bool = False  # the sentence says that it gives a total or the like
    is_rough: bool = False  # "about"
    is_ordinal: bool = False  # "91일째"
    is_supposed: bool = False  # "if you order at 1 pm"

    def yields(self, value: Value) -> bool:
        if value.dimension in ("date", "day") and self._is_on_the_calendar():
            return True
        if isinstance(value.amount, str):
            return False
        stated = _numeric([*self.asked, *self.expected, *self.shown], None)
        if any(
            _is_restated(value, known, self.is_rough) or self._is_next_to(value, known) for known in stated
        ):
            return True
        if not value.bound and self._is_inside(value):
            return True
        tolerance = _ROUNDED if self.is_rough else 0.0
        return any(_is_near(value, *result, tolerance) for result in self._results())

    def _is_on_the_calendar(self) -> bool:
        """Working days and the length of months are not known here, so any date may follow from another."""
        has_date = any(value.dimension in ("date", "day") for value in self.asked)
        return has_date and any(value.dimension in ("duration", "day") for value in self.expected)

    def _is_inside(self, value: Value) -> bool:
        """A case that meets a stated limit, or a rough figure within a stated range."""
        alike = [known for known in self.expected if known.dimension == value.dimension]
        amount = float(value.amount)
        ranges = [(a, b) for a, b in pairwise(alike) if b.start - a.end <= _LONGEST_RANGE_LINK]
        if any(float(low.amount) < amount < float(high.amount) for low, high in ranges):
            return self.is_supposed or self.is_rough
        if value.dimension == "clock":  # a time of day is a limit even without "by"
            return self.is_supposed and any(a.equals(b) for a, b in product(alike, self.shown))
        limits = [known for known in alike if (amount - float(known.amount)) * known.bound > 0]
        return self.is_supposed and any(limit.equals(shown) for limit, shown in product(limits, self.shown))

    def _is_next_to(self, value: Value, limit: Value) -> bool:
        """The first value on the other side of a limit: "under 12" is "11 or younger"."""
        if value.dimension != limit.dimension or not value.figure or not limit.figure:
            return False
        side = AT_LEAST if value.figure > limit.figure else AT_MOST
        is_whole = value.dimension in ("age", "people", *VAGUE)
        is_other_side = value.bound == side and limit.bound and (limit.bound != side or is_whole)
        return abs(value.figure - limit.figure) == 1 and bool(is_other_side or self.is_ordinal)

    def _results(self) -> Iterator[tuple[str, float]]:
        """Any two values can make a third, so the FAQ's are joined only where the reply shows it."""
        asked, expected, shown = map(_numeric, (self.asked, self.expected, self.shown))
        stated = _numeric([*shown, *expected], 2 * _MOST_OPERANDS)
        # "€10 for 1,000 miles", asked of 6,000 miles, is paid six times.
        lots = [
            float(a.amount) / float(b.amount)
            for a, b in product(asked, expected)
            if a.dimension == b.dimension
        ]
        times = [Value(0, 0, "times", lot, lot) for lot in lots if lot.is_integer() and lot > 1]
        pairs = [*product([*asked, *times, *_numeric(self.supposed)], stated), *combinations(asked, 2)]
        pairs += (
            pair
            for pair in product(shown, shown)
            if (pair[0].dimension, pair[1].dimension) == ("money", "percent")
        )
        if self.is_reckoned:
            prices = [value for value in stated if value.dimension == "money"]
            pairs += [*combinations(stated, 2), *product(prices, _UNSAID_TIMES)]
        for pair in pairs:
            yield from _results(*pair)
        for size in (2, 3) if self.is_reckoned or self.asked else (2,):
            for terms in combinations(shown, size):
                if all(term.dimension == "money" for term in terms):
                    yield "money", sum(float(term.amount) for term in terms)


def _numeric(values: Sequence[Value], most: int | None = _MOST_OPERANDS) -> list[Value]:
    distinct = {value.key: value for value in values if not isinstance(value.amount, str) and value.amount}
    return list(distinct.values())[:most]


def _is_restated(value: Value, known: Value, is_rough: bool) -> bool:
    """In another unit, rounded, or as the rest of a whole."""
    amount, other = float(value.amount), float(known.amount)
    if {value.dimension, known.dimension} == {"degrees", "fahrenheit"}:
        celsius, fahrenheit = (amount, other) if value.dimension == "degrees" else (other, amount)
        return abs(celsius * 1.8 + 32 - fahrenheit) < 1
    if value.dimension != known.dimension or value.currency != known.currency:
        return False
    if value.dimension == "percent" and math.isclose(amount + other, 100):
        return True
    if (_unit(value), _unit(known)) == (7 * DAY, DAY) and known.figure == 5 * (value.figure or 0):
        return True  # working days
    is_converted = not math.isclose(_unit(value), _unit(known), rel_tol=0.02)
    tolerance = _CONVERTED if is_converted else _ROUNDED if is_rough else 0.0
    return value.dimension != "clock" and _is_near(value, known.dimension, other, tolerance)


def _unit(value: Value) -> float:
    return abs(float(value.amount)) / value.figure if value.figure else 1.0


def _is_near(value: Value, dimension: str, amount: float, tolerance: float) -> bool:
    if dimension != value.dimension and not {dimension, value.dimension} & VAGUE:
        return False
    said = float(value.amount) if dimension == value.dimension else value.figure or 0.0
    if not said.is_integer() and math.isclose(said, amount, abs_tol=0.005 if said < 10 else 0.05):
        return True
    if value.dimension == "money" and said >= 100 and abs(said - amount) < 1:
        return True
    return amount == value.other or math.isclose(said, amount, rel_tol=tolerance + 1e-9)


def _results(first: Value, second: Value) -> Iterator[tuple[str, float]]:
    for left, right in ((first, second), (second, first)):
        a, b = float(left.amount), float(right.amount)
        if left.dimension == "clock" and right.dimension == "duration":
            for start, sign in product({a, left.other or a}, (1, -1)):
                yield "clock", (start + sign * b / 60) % _MINUTES_A_DAY
        elif left.dimension == right.dimension == "clock":
            yield "duration", (a - b) % _MINUTES_A_DAY * 60
        elif left.dimension == right.dimension or {left.dimension, right.dimension} <= VAGUE:
            yield from ((left.dimension, amount) for amount in (a + b, a - b))
            yield from (("count", a / b), ("percent", 100 * a / b), ("percent", 100 * abs(a - b) / b))
        elif right.dimension == "percent":
            yield from ((left.dimension, a * share / 100) for share in (b, 100 - b, 100 + b))
            if left.dimension == "money":
                yield from (("money", 100 * a / share) for share in (b, 100 - b) if share)
                yield "points", a * b / 100
        if (
            right.dimension in _MULTIPLIERS
            and left.dimension != "clock"
            and left.dimension != right.dimension
        ):
            times = right.figure or (b / DAY if right.dimension == "duration" else b)
            yield from ((left.dimension, amount) for amount in (a * times, a / times, a * (times - 1)))
