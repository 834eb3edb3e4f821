"""Whether two formulas are the same function, by comparing them at fixed, scattered points."""

import random
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import count, islice

from grading.probe import Budget, OverBudget, Point, Probe
from grading.reader.tree import Node, walk

Range = tuple[float | Fraction, float | Fraction]

_WANTED = 18  # points of agreement that settle it
_ENOUGH = 5  # when the formulas share so little ground that no more can be found
_CANDIDATES = 540
_MISSES = 60  # points where only the key is defined, before giving up
_DIGITS = 30
_SPARE_DIGITS = 20  # beyond the span from a point's largest step to its smallest
_CHEAP_DIGITS = 70
_ROUNDED_CONSTANT = 11  # a decimal with this many figures was a float


def equivalent(typed: Node, key: Node, ranges: Mapping[str, Range]) -> bool:
    if typed == key:
        return True
    nodes = [*walk(key), *walk(typed)]
    comparison = _Comparison(typed, key, is_rounded=any(map(_is_rounded, nodes)))
    try:
        return comparison.over(_points(nodes, ranges))
    except OverBudget:
        return comparison.agreed >= _ENOUGH


class _Comparison:
    def __init__(self, typed: Node, key: Node, *, is_rounded: bool) -> None:
        self.typed, self.key, self.is_rounded = typed, key, is_rounded
        self.budget = Budget()
        self.agreed = 0

    def over(self, points: Iterator[Point]) -> bool:
        costly: list[tuple[int, Point]] = []
        misses = 0
        for point in points:
            probe = Probe(point, _DIGITS, self.budget)
            if (wanted := probe.value(self.key)) is None:
                continue
            if (given := probe.value(self.typed)) is None:
                misses += 1
            elif (digits := probe.span + _SPARE_DIGITS) > _CHEAP_DIGITS:
                costly.append((digits, point))
            elif digits <= _DIGITS and self.close(given, wanted, probe):
                self.agreed += 1
            elif self.differ_at(point, digits):
                return False
            if self.agreed + len(costly) >= _WANTED or misses >= _MISSES:
                break
        costly.sort(key=lambda entry: entry[0])
        for digits, point in costly:
            if self.agreed < _ENOUGH and self.differ_at(point, digits):
                return False
        return self.agreed >= _ENOUGH

    def differ_at(self, point: Point, digits: int) -> bool:
        """Work with digits enough to see the 1 in 2^K + 1, then with more before saying no."""
        for precision in (digits + 10, 2 * digits + 10):
            probe = Probe(point, precision, self.budget)
            wanted, given = probe.value(self.key), probe.value(self.typed)
            if wanted is None or given is None:
                return False
            if self.close(given, wanted, probe):
                self.agreed += 1
                return False
        return True

    def close(self, given: Decimal, wanted: Decimal, probe: Probe) -> bool:
        gap = probe.context.subtract(given, wanted)
        if not gap:
            return True
        if self.is_rounded:
            return gap.adjusted() < max(wanted.adjusted() - 9, probe.smallest - 9)
        # A step that should cancel to 0 leaves noise, which must not set the standard.
        return gap.adjusted() < max(probe.smallest - 14, probe.largest - probe.context.prec + 5)


def _is_rounded(node: Node) -> bool:
    digits = node.text.partition("e")[0]
    return "." in digits and len(digits.replace(".", "").lstrip("0")) >= _ROUNDED_CONSTANT


def _points(nodes: list[Node], ranges: Mapping[str, Range]) -> Iterator[Point]:
    symbols = sorted({node.text for node in nodes if node.kind == "symbol"})
    landmarks = sorted({abs(float(node.value)) for node in nodes if node.kind == "number"} | {1.0})
    rng = random.Random(0)
    for turn in islice(count(), _CANDIDATES):
        yield {
            symbol: Decimal(
                f"{_within(rng, turn, *map(float, ranges[symbol])):.9g}"
                if symbol in ranges
                else f"{_anywhere(rng, turn, landmarks, len(symbols)):.9g}"
            )
            for symbol in symbols
        }


def _within(rng: random.Random, turn: int, low: float, high: float) -> float:
    """Anywhere in the range, at a whole number, and close to each end, by turns."""
    share = rng.random()
    value = low + (high - low) * [share, share, share**4, share, 1 - share**4, share][turn % 6]
    return round(value) if turn % 2 and high - low > 3 and low < round(value) < high else value


def _anywhere(rng: random.Random, turn: int, landmarks: list[float], symbols: int) -> float:
    """Each turn tries another kind of place, since a formula may be defined in only one."""
    share, sign = rng.random(), rng.choice((-1, 1))
    match turn % 9:
        case 0:  # probabilities that leave something over
            return (0.02 + 0.96 * share) / symbols
        case 1:
            return -3 * share
        case 2:
            return 1 + 9 * share
        case 3:
            return sign * 4 * share
        case 4:  # where (-1)^n is defined
            return rng.randint(2, 12)
        case 5:
            return sign * share
        case 6:
            return sign * (4 + 20 * share)
        case 7:  # beyond the formula's own numbers, past any kink
            return (-1) ** (turn // 9) * landmarks[-1] * (1 + share)
        case _:  # just beside them, where a narrow domain has its edges
            offset = sign * share * 10 ** -rng.randint(0, 3)
            return rng.choice((1, 1, -1)) * (rng.choice([0, *landmarks]) + offset)
