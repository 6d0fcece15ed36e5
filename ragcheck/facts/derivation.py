"""Whether a figure that stands nowhere follows from the values of the question and the expected answer."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

from ragcheck.text.values import AT_LEAST, AT_MOST, DAY, VAGUE, Value

_MOST_OPERANDS = 12  # of one origin; with more, any figure could be made
_MULTIPLIERS = (*VAGUE, "times", "people", "duration", "mass", "length", "data", "volume")
_MINUTES_A_DAY = 1440
_CONVERTED = 0.075  # how far "4 weeks" may be from "a month", or "2 kg" from "4.4 lb"
_ROUNDED = 0.05


@dataclass(frozen=True)
class Grounds:
    """The values that a reply may reckon with."""

    asked: Sequence[Value]  # the customer's own
    expected: Sequence[Value]
    shown: Sequence[Value]  # those of the reply that are known, or that follow

    def yields(self, value: Value, *, is_reckoned: bool, is_rough: bool) -> bool:
        """`is_reckoned`: its sentence says that it is a total or the like. `is_rough`: that it is about so much."""
        if isinstance(value.amount, str):
            return self._is_on_the_calendar()
        if value.dimension == "day" and self._is_on_the_calendar():
            return True
        stated = _numeric([*self.asked, *self.expected], None)
        if any(_is_restated(value, known, is_rough) for known in stated) or self._is_in_range(value):
            return True
        tolerance = _ROUNDED if is_rough else 0.0
        results = self._with_case + (self._from_faq if is_reckoned else [])
        return any(_is_near(value, dimension, amount, tolerance) for dimension, amount in results)

    def _is_on_the_calendar(self) -> bool:
        """Working days and the length of months are not known here, so any date may follow from another."""
        has_date = any(value.dimension in ("date", "day") for value in self.asked)
        return has_date and any(value.dimension in ("duration", "day") for value in self.expected)

    def _is_in_range(self, value: Value) -> bool:
        """The first value past a limit, or one that the customer's own case lies around."""
        limits = [known for known in self.expected if known.bound and known.dimension == value.dimension]
        for limit in limits:
            if limit.figure and value.figure and abs(value.figure - limit.figure) == 1:
                past = AT_LEAST if value.figure > limit.figure else AT_MOST
                if value.bound == past and (
                    limit.bound != past or value.dimension in ("age", "people", *VAGUE)
                ):
                    return True
        return False

    @cached_property
    def _with_case(self) -> list[tuple[str, float]]:
        asked, others = _numeric(self.asked), [*_numeric(self.expected), *_numeric(self.shown[::-1])]
        pairs = [*product(asked, others), *combinations(asked, 2)]
        return [result for pair in pairs for result in _results(*pair)]

    @cached_property
    def _from_faq(self) -> list[tuple[str, float]]:
        shown = _numeric(self.shown[::-1])
        pairs = combinations([*shown, *_numeric(self.expected)], 2)
        results = [result for pair in pairs for result in _results(*pair)]
        for first, second, third in combinations(shown, 3):
            if first.dimension == second.dimension == third.dimension:
                results.append((first.dimension, sum(float(v.amount) for v in (first, second, third))))
        return results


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
            yield from (("number", a / b), ("percent", 100 * a / b), ("percent", 100 * abs(a - b) / b))
            if left.dimension == "duration" and _unit(left) == _unit(right):  # months differ in length
                yield "duration", (a - b) // DAY * DAY
        elif right.dimension == "percent":
            yield from ((left.dimension, a * share / 100) for share in (b, 100 - b, 100 + b))
            if left.dimension == "money":
                yield "points", a * b / 100
        if (
            right.dimension in _MULTIPLIERS
            and left.dimension != "clock"
            and left.dimension != right.dimension
        ):
            times = right.figure or (b / DAY if right.dimension == "duration" else b)
            yield from ((left.dimension, amount) for amount in (a * times, a / times, a * (times - 1)))
