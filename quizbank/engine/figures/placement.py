"""Finds room for labels: never on another label or a marker, and off lines where possible."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import cos, inf, pi, sin

from .geometry import Box, Point, Segment, box_around, clip, overlap

_COMPASS = [(cos(turn * pi / 4), -sin(turn * pi / 4)) for turn in (1, 3, 7, 5, 2, 0, 4, 6)]


class Room:
    """What has been drawn within `bounds` so far."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._taken: list[Box] = []
        self._lines: list[tuple[Box, Segment]] = []

    def take(self, box: Box) -> None:
        self._taken.append(box)

    def add_line(self, points: Iterable[Point]) -> None:
        for start, end in pairwise(points):
            left, right = sorted((start[0], end[0]))
            top, bottom = sorted((start[1], end[1]))
            self._lines.append(((left, top, right, bottom), (start, end)))

    def is_free(self, box: Box) -> bool:
        left, top, right, bottom = self._bounds
        if box[0] < left or box[1] < top or box[2] > right or box[3] > bottom:
            return False
        return not any(overlap(box, other) for other in self._taken)

    def lines_through(self, box: Box) -> int:
        return sum(1 for extent, line in self._lines if overlap(box, extent) and clip(line, box))

    def claim(self, centres: Iterable[Point], width: float, height: float) -> Point | None:
        """Take the free place that the fewest lines cross, the earliest among equals."""
        best, fewest = None, inf
        for centre in centres:
            box = box_around(centre, width, height)
            if self.is_free(box) and (crossings := self.lines_through(box)) < fewest:
                best, fewest = centre, crossings
                if not crossings:
                    break
        if best:
            self.take(box_around(best, width, height))
        return best


def around(anchor: Point, gap: float, width: float, height: float) -> Iterator[Point]:
    """Centres for a label `gap` away from `anchor`, in the order that map-makers prefer."""
    for across, down in _COMPASS:
        yield (
            anchor[0] + across * gap + round(across) * width / 2,
            anchor[1] + down * gap + round(down) * height / 2,
        )
