"""Whether two formulas are the same function, by comparing them at fixed, scattered points."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from itertools import chain

from grading.algebra import provably_equal
from grading.points import Point, Range, neighbours, scattered
from grading.probe import Budget, OverBudget, Probe
from grading.reader.tree import Node, walk

_WANTED = 18  # points of agreement that settle it
_ENOUGH = 5  # when the formulas share so little ground that no more can be found
_DIGITS = 30
_SPARE_DIGITS = 20  # beyond the span from a point's largest step to its smallest
_CHEAP_DIGITS = 70
_ROUNDED_CONSTANT = 11  # a decimal with this many figures was a float


def equivalent(typed: Node, key: Node, ranges: Mapping[str, Range]) -> bool:
    if typed == key:
        return True
    nodes = [*walk(key), *walk(typed)]
    comparison = _Comparison(typed, key, is_rounded=any(map(_is_rounded, nodes)))
    with suppress(OverBudget):
        points = chain(scattered(nodes, ranges), neighbours(comparison.shared, ranges))
        if comparison.differ_over(points):
            return False
    return comparison.agreed >= _ENOUGH or provably_equal(typed, key)


class _Comparison:
    def __init__(self, typed: Node, key: Node, *, is_rounded: bool) -> None:
        self.typed, self.key, self.is_rounded = typed, key, is_rounded
        self.budget = Budget()
        self.agreed = 0
        self.shared: list[Point] = []  # where both are defined

    def differ_over(self, points: Iterable[Point]) -> bool:
        costly: list[tuple[int, Point]] = []
        for point in points:
            probe = Probe(point, _DIGITS, self.budget)
            if (wanted := probe.value(self.key)) is None:
                continue
            if (given := probe.value(self.typed)) is None:
                continue
            self.shared.append(point)
            if (digits := probe.span + _SPARE_DIGITS) > _CHEAP_DIGITS:
                costly.append((digits, point))
            elif digits <= _DIGITS and self.close(given, wanted, probe):
                self.agreed += 1
            elif self.differ_at(point, digits):
                return True
            if len(self.shared) >= _WANTED:
                break
        # Powers are far cheaper at whole numbers.
        costly.sort(key=lambda entry: (not _is_whole(entry[1]), entry[0]))
        for digits, point in costly:
            if self.agreed < _ENOUGH and self.differ_at(point, digits):
                return True
        return False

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


def _is_whole(point: Point) -> bool:
    return all(value == value.to_integral_value() for value in point.values())
