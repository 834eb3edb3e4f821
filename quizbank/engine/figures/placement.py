"""Finds room for labels: never on another label or a marker, and off lines where possible."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import cos, inf, sin, tau

from .geometry import Box, Point, Segment, box_around, clip
from .lettering import FONT_SIZE, text_width
from .svg import Canvas, paint

# Up and to the right first, as on a map.
COMPASS = ((1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (1, 0), (-1, 0), (0, 1))
NEAR = 14
_BEARINGS = [(cos(tau * step / 16), -sin(tau * step / 16)) for step in range(16)]


class Room:
    """What has been drawn within `bounds` so far."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._taken: list[Box] = []
        self._markers: list[Point] = []
        self._lines: list[tuple[float, float, float, float, Segment]] = []

    def take(self, box: Box) -> None:
        self._taken.append(box)

    def add_marker(self, centre: Point, radius: float) -> None:
        self.take(box_around(centre, 2 * radius, 2 * radius))
        self._markers.append(centre)

    def add_line(self, points: Iterable[Point]) -> None:
        for segment in pairwise(points):
            (x0, y0), (x1, y1) = segment
            left, right = (x0, x1) if x0 < x1 else (x1, x0)
            top, bottom = (y0, y1) if y0 < y1 else (y1, y0)
            self._lines.append((left, top, right, bottom, segment))

    def claim(
        self, centres: Iterable[Point], width: float, height: float, *, owner: Point | None = None
    ) -> Point | None:
        """Take the best free place, the earliest among equals.

        A line through it is a fault. A marker other than `owner` beside it is a worse one, since
        the label might be read as that marker's.
        """
        best, fewest = None, inf
        for centre in centres:
            box = box_around(centre, width, height)
            if not self._is_free(box):
                continue
            faults = self._lines_through(box) + 2 * self._markers_beside(box, owner)
            if faults < fewest:
                best, fewest = centre, faults
                if not faults:
                    break
        if best:
            self.take(box_around(best, width, height))
        return best

    def _is_free(self, box: Box) -> bool:
        left, top, right, bottom = box
        x0, y0, x1, y1 = self._bounds
        if left < x0 or top < y0 or right > x1 or bottom > y1:
            return False
        for x0, y0, x1, y1 in self._taken:
            if left < x1 and x0 < right and top < y1 and y0 < bottom:
                return False
        return True

    def _markers_beside(self, box: Box, owner: Point | None) -> int:
        left, top, right, bottom = box[0] - NEAR, box[1] - NEAR, box[2] + NEAR, box[3] + NEAR
        return sum(
            (x, y) != owner for x, y in self._markers if left < x < right and top < y < bottom
        )

    def _lines_through(self, box: Box) -> int:
        left, top, right, bottom = box
        return sum(
            clip(segment, box) is not None
            for x0, y0, x1, y1, segment in self._lines
            if left < x1 and x0 < right and top < y1 and y0 < bottom
        )


def annotate(
    canvas: Canvas,
    room: Room,
    anchor: Point,
    text: str,
    *,
    gap: float = 7,
    sides: Sequence[Point] = COMPASS,
    colour: str = "ink",
    size: float = FONT_SIZE,
) -> None:
    """Write `text` beside `anchor` or, in a crowd, further off at the end of a leader line."""
    width, height = text_width(text, size) + 2, size + 2
    centre = room.claim(_around(anchor, sides, gap, width, height), width, height, owner=anchor)
    reach = gap
    while centre is None:
        reach += 14
        if reach > 300:
            raise ValueError("The labels do not fit on this figure. Use fewer or shorter ones.")
        if centre := room.claim(_around(anchor, _BEARINGS, reach, width, height), width, height):
            inside = clip((anchor, centre), box_around(centre, width, height))
            leader = anchor, inside[0] if inside else centre
            canvas.line(leader, paint("", "muted", width=0.75))
            room.add_line(leader)
    canvas.patch(centre, width - 2, height - 2)
    canvas.text(centre, text, colour=colour, size=size)


def _around(
    anchor: Point, directions: Sequence[Point], gap: float, width: float, height: float
) -> Iterator[Point]:
    for across, down in directions:
        yield anchor[0] + across * (gap + width / 2), anchor[1] + down * (gap + height / 2)
