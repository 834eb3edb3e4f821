"""Finds the one fixed set of numbers that is right on the most draws.

Each draw accepts a box: one range for each number asked for. The best guess is the point inside
the most boxes, found a coordinate at a time by branch and bound.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

Box = tuple[tuple[float, float], ...]
_Weighted = list[tuple[Box, int]]

# After this many steps the search only follows leads that could make a template guessable;
# after five times as many it stops.
_STEPS_FOR_EXACT_ANSWER = 50_000


@dataclass(frozen=True)
class Guess:
    part: str
    numbers: tuple[str, ...]
    share: float  # of the draws on which all of them are marked right
    seed: int  # one such draw


def is_echo(given: object, box: Box) -> bool:
    """Whether typing a decimal that the question gives would be marked right."""
    if not isinstance(given, float) or given.is_integer() or len(box) != 1:
        return False
    return box[0][0] <= given <= box[0][1]


def best_guess(boxes: list[Box], threshold: float, part: str = "") -> Guess:
    """`boxes` holds the box of each seed in turn."""
    search = _Search(threshold * len(boxes))
    counted = Counter(boxes)
    for size in {len(box) for box in counted}:
        search.narrow([(box, count) for box, count in counted.items() if len(box) == size], 0)
    ranges = zip(*(box for box, _ in search.best), strict=True)
    numbers = tuple(
        _shortest(max(low for low, _ in each), min(high for _, high in each)) for each in ranges
    )
    return Guess(part, numbers, search.best_count / len(boxes), boxes.index(search.best[0][0]))


class _Search:
    def __init__(self, guessable_count: float) -> None:
        self.guessable_count = guessable_count
        self.best: _Weighted = []
        self.best_count = 0
        self.steps = 0

    def narrow(self, boxes: _Weighted, axis: int) -> None:
        """`boxes` share a point on every axis before `axis`."""
        if axis == len(boxes[0][0]):
            self.best, self.best_count = boxes, sum(count for _, count in boxes)
            return
        for count, point in sorted(_peaks(boxes, axis), reverse=True):
            if not self._is_promising(count):
                return
            self.steps += len(boxes)
            inside = [entry for entry in boxes if entry[0][axis][0] <= point <= entry[0][axis][1]]
            self.narrow(inside, axis + 1)

    def _is_promising(self, count: int) -> bool:
        if self.best and self.steps > _STEPS_FOR_EXACT_ANSWER:
            return (
                count > self.guessable_count >= self.best_count
                and self.steps < 5 * _STEPS_FOR_EXACT_ANSWER
            )
        return count > self.best_count


def _peaks(boxes: Iterable[tuple[Box, int]], axis: int) -> Iterator[tuple[int, float]]:
    """Each point where the number of ranges that cover it is at a local maximum."""
    edges = []
    for box, count in boxes:
        low, high = box[axis]
        edges += [(low, False, count), (high, True, count)]
    depth, rising = 0, False
    for point, closes, count in sorted(edges):
        if closes and rising:
            yield depth, point
        depth += -count if closes else count
        rising = not closes


def _shortest(low: float, high: float) -> str:
    middle = (low + high) / 2
    rounded = (round(middle, places) for places in range(15))
    return f"{next((each for each in rounded if low <= each <= high), middle) + 0.0:.15g}"
