"""Whether a figure that stands nowhere follows from the values of the question and the expected answer."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from itertools import chain, combinations, permutations, product

from ragcheck.text.values import AT_LEAST, AT_MOST, DAY, VAGUE, Value

_MOST_OPERANDS = 12  # of one origin; with more, any figure could be made
_MULTIPLIERS = (*VAGUE, "times", "people", "duration", "mass", "length", "data", "volume")
_MINUTES_A_DAY = 1440
_CONVERTED = 0.075  # how far "4 weeks" may be from "a month", or "2 kg" from "4.4 lb"
_ROUNDED = 0.05
_WHOLE = ("age", "people", *VAGUE)

_Result = tuple[str, float]  # a dimension and an amount


class Cue(Flag):
    """A word near a figure that gives a reason to work it out."""

    RECKONED = auto()  # "in total", "남은"
    DOUBLED = auto()  # "round trip"
    YEARLY = auto()  # "연간"
    ROUGH = auto()  # "about"
    ORDINAL = auto()  # "91일째"
    SUPPOSED = auto()  # "if you order at 1 pm"


@dataclass(frozen=True)
class Grounds:
    """What a reply may reckon one figure from."""

    asked: Sequence[Value]  # the customer's own values
    expected: Sequence[Value]
    shown: Sequence[Value]  # those of the reply that are known or follow, the nearest first
    supposed: Sequence[Value]  # others in the same sentence, as in "on $300, 2% is $6"
    cues: Cue
    displaces: bool  # the figure stands where the expected answer has another

    def yields(self, value: Value) -> bool:
        if value.dimension in ("date", "day") and self._is_on_the_calendar():
            return True
        if isinstance(value.amount, str):
            return False
        tolerance = _ROUNDED if Cue.ROUGH in self.cues else 0.0
        stated = _numeric([*self.asked, *self.expected, *self.shown], None)
        if any(_is_restated(value, known, tolerance) or self._is_next_to(value, known) for known in stated):
            return True
        if not value.bound and self._is_inside(value):
            return True
        if value.bound and self.displaces and not self.asked:  # another limit is no sum
            return False
        results = chain(self._for_the_customer(), self._in_an_example(), self._among_the_stated())
        return any(_is_near(value, *result, tolerance) for result in results)

    def _is_on_the_calendar(self) -> bool:
        """Working days and the length of months are not known here, so any date may follow from another."""
        has_date = any(value.dimension in ("date", "day") for value in self.asked)
        return has_date and any(value.dimension in ("duration", "day") for value in self.expected)

    def _is_inside(self, value: Value) -> bool:
        """A case that meets a stated limit, or a rough figure within a stated range."""
        alike = [known for known in _numeric(self.expected, None) if known.dimension == value.dimension]
        amount = float(value.amount)
        is_supposed = Cue.SUPPOSED in self.cues
        ends = ((low, low.other_end) for low in alike if low.other_end)
        if any(
            high.dimension == low.dimension and float(low.amount) < amount < float(high.amount)
            for low, high in ends
        ):
            return is_supposed or Cue.ROUGH in self.cues
        if value.dimension == "clock":  # a time of day is a limit even without "by"
            return is_supposed and any(a.equals(b) for a, b in product(alike, self.shown))
        limits = [known for known in alike if (amount - float(known.amount)) * known.bound > 0]
        return is_supposed and any(limit.equals(shown) for limit, shown in product(limits, self.shown))

    def _is_next_to(self, value: Value, limit: Value) -> bool:
        """The same limit from its other side: "under 12" is "11 or younger", and ends at "12 or older"."""
        if value.dimension != limit.dimension or not value.figure or not limit.figure:
            return False
        side = value.figure - limit.figure
        if side not in (AT_MOST, AT_LEAST):
            return False
        if value.bound and value.bound == limit.bound:
            inner, outer = (value, limit) if side == value.bound else (limit, value)
            return value.dimension in _WHOLE and outer.is_strict and not inner.is_strict
        return bool(value.bound == side and limit.bound) or (Cue.ORDINAL in self.cues and side == AT_LEAST)

    def _for_the_customer(self) -> Iterator[_Result]:
        """A figure in the question is a reason to calculate."""
        asked, expected, shown = map(_numeric, (self.asked, self.expected, self.shown))
        stated = _numeric([*shown, *expected], 2 * _MOST_OPERANDS)
        in_view = {value.key for value in (*asked, *shown)}
        for own, other in chain(product(asked, stated), combinations(asked, 2)):
            yield from chain(_shares(own, other), _products(own, other), _times_of_day(own, other))
            # Small counts add up to almost anything, so the reply must show the work.
            if other.dimension == "money" or other.key in in_view or Cue.RECKONED in self.cues:
                yield from _sums(own, other)
            if own.dimension == other.dimension and other.amount != 1:
                # "€10 for 1,000 miles", asked of 6,000 miles, is paid six times.
                lots = float(own.amount) / float(other.amount)
                yield from (("money", lots * price) for price in _prices(stated) if lots.is_integer())
        if asked:
            yield from _of_shown_prices(shown)

    def _in_an_example(self) -> Iterator[_Result]:
        """The reply applies a stated rate to a figure of its own. Each of the two follows from the other."""
        is_reckoned = Cue.RECKONED in self.cues
        percentages = [value for value in self.expected if value.dimension == "percent"]
        for own, rate in product(_numeric(self.supposed), _numeric([*self.shown, *percentages])):
            if is_reckoned or "money" in (own.dimension, rate.dimension):
                yield from chain(_shares(own, rate), _products(own, rate))
            if is_reckoned:
                yield from chain(_sums(own, rate), _times_of_day(own, rate))
            a, b = float(own.amount), float(rate.amount)
            if (own.dimension, rate.dimension) == ("money", "percent"):
                yield from (("money", 100 * a / share) for share in (b, 100 - b) if share)
            elif own.dimension == rate.dimension == "money":
                yield "quantity", a / b

    def _among_the_stated(self) -> Iterator[_Result]:
        """Any two values can make a third, so the FAQ's own are joined only where the reply says so."""
        shown = _numeric(self.shown)
        stated = _numeric([*shown, *self.expected], 2 * _MOST_OPERANDS)
        for cue, times in ((Cue.DOUBLED, 2), (Cue.YEARLY, 12), (Cue.YEARLY, 1 / 12)):
            yield from (("money", times * price) for price in _prices(stated) if cue in self.cues)
        is_reckoned = Cue.RECKONED in self.cues
        if is_reckoned or not self.displaces:
            yield from _of_shown_prices(shown)
            yield from (("percent", 100 - float(v.amount)) for v in stated if v.dimension == "percent")
        in_view = {value.key for value in shown}
        for first, second in combinations(stated, 2) if is_reckoned else ():
            if {first.key, second.key} <= in_view or "money" in (first.dimension, second.dimension):
                for work in (_sums, _shares, _products, _ratios, _times_of_day):
                    yield from work(first, second)


def _numeric(values: Sequence[Value], most: int | None = _MOST_OPERANDS) -> list[Value]:
    distinct = {value.key: value for value in values if not isinstance(value.amount, str) and value.amount}
    return list(distinct.values())[:most]


def _is_restated(value: Value, known: Value, tolerance: float) -> bool:
    """In another unit, or rounded."""
    amount, other = float(value.amount), float(known.amount)
    if {value.dimension, known.dimension} == {"degrees", "fahrenheit"}:
        celsius, fahrenheit = (amount, other) if value.dimension == "degrees" else (other, amount)
        return abs(celsius * 1.8 + 32 - fahrenheit) < 1
    if value.dimension != known.dimension or value.currency != known.currency:
        return False
    if (_unit(value), _unit(known)) == (7 * DAY, DAY) and known.figure == 5 * (value.figure or 0):
        return True  # working days
    is_converted = not math.isclose(_unit(value), _unit(known), rel_tol=0.02)
    tolerance = _CONVERTED if is_converted else tolerance
    return value.dimension != "clock" and _is_near(value, known.dimension, other, tolerance)


def _unit(value: Value) -> float:
    return abs(float(value.amount)) / value.figure if value.figure else 1.0


def _is_near(value: Value, dimension: str, amount: float, tolerance: float) -> bool:
    is_unitless = dimension == "number" or value.dimension == "number"
    is_quantity = dimension == "quantity" and value.dimension in _MULTIPLIERS
    if dimension != value.dimension and not is_unitless and not is_quantity:
        return False
    said = float(value.amount) if dimension == value.dimension else value.figure or 0.0
    if not said.is_integer() and math.isclose(said, amount, abs_tol=0.005 if said < 10 else 0.05):
        return True
    if value.dimension == "money" and said >= 100 and abs(said - amount) < 1:
        return True
    return amount == value.other or math.isclose(said, amount, rel_tol=tolerance + 1e-9)


def _prices(values: Sequence[Value]) -> list[float]:
    return [float(value.amount) for value in values if value.dimension == "money"]


def _of_shown_prices(shown: Sequence[Value]) -> Iterator[_Result]:
    for size in (2, 3):
        yield from (("money", sum(terms)) for terms in combinations(_prices(shown), size))
    for price, other in product(shown, shown):
        yield from _shares(price, other) if price.dimension == "money" else ()


def _sums(first: Value, second: Value) -> Iterator[_Result]:
    dimensions = {first.dimension, second.dimension}
    a, b = float(first.amount), float(second.amount)
    if (len(dimensions) == 1 and dimensions != {"clock"}) or dimensions <= VAGUE:
        yield from product(dimensions, (a + b, abs(a - b)))


def _ratios(first: Value, second: Value) -> Iterator[_Result]:
    if first.dimension == second.dimension:
        for a, b in permutations((float(first.amount), float(second.amount))):
            yield from (
                ("count", a / b),
                ("times", a / b),
                ("percent", 100 * a / b),
                ("percent", 100 * abs(a - b) / b),
            )


def _shares(first: Value, second: Value) -> Iterator[_Result]:
    for whole, share in permutations((first, second)):
        if share.dimension == "percent" and whole.dimension != "percent":
            a, b = float(whole.amount), float(share.amount)
            yield from ((whole.dimension, a * part / 100) for part in (b, 100 - b, 100 + b))
            if whole.dimension == "money":
                yield "points", a * b / 100


def _products(first: Value, second: Value) -> Iterator[_Result]:
    for each, count in permutations((first, second)):
        is_other = each.dimension not in ("clock", count.dimension) or each.dimension in VAGUE
        if count.dimension in _MULTIPLIERS and is_other:
            amount = float(each.amount)
            times = count.figure or float(count.amount) / (DAY if count.dimension == "duration" else 1)
            yield each.dimension, amount * times
            if each.dimension == "money":  # a share each, or all but the first
                yield from (("money", amount / times), ("money", amount * (times - 1)))


def _times_of_day(first: Value, second: Value) -> Iterator[_Result]:
    for time, other in permutations((first, second)):
        a, b = float(time.amount), float(other.amount)
        if time.dimension == "clock" and other.dimension == "duration":
            for start, sign in product({a, time.other or a}, (1, -1)):
                yield "clock", (start + sign * b / 60) % _MINUTES_A_DAY
        elif time.dimension == other.dimension == "clock":
            yield "duration", (a - b) % _MINUTES_A_DAY * 60
