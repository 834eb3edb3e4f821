"""What a scatter plot can carry besides points: a boundary, cuts and arrows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import dist, hypot
from typing import Any

from .arguments import is_list, read_index, read_list, read_numbers, read_point, read_points
from .axes import Frame
from .geometry import Point, Segment, between
from .lettering import write_number, write_point
from .svg import Canvas, paint


@dataclass(frozen=True)
class Line:
    """The points where w·x + b is 0."""

    w: Point
    b: float

    def score(self, point: Point) -> float:
        return self.w[0] * point[0] + self.w[1] * point[1] + self.b

    def nearest_to(self, point: Point) -> Point:
        share = self.score(point) / hypot(*self.w) ** 2
        return point[0] - share * self.w[0], point[1] - share * self.w[1]

    def within(self, frame: Frame) -> Segment | None:
        x, y = self.nearest_to((frame.x.low, frame.y.low))
        reach = (frame.x.span + frame.y.span) / hypot(*self.w)
        dx, dy = self.w[1] * reach, -self.w[0] * reach
        ends = frame.visible(((x - dx, y - dy), (x + dx, y + dy)))
        if ends is None or dist(*ends) < frame.x.step * 1e-6:
            return None
        return min(ends), max(ends)

    def positive_side(self, frame: Frame) -> list[Point]:
        """The polygon, within the axes, where the score is positive."""
        x, y = frame.x, frame.y
        corners = [(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)]
        polygon = []
        for start, end in pairwise([*corners, corners[0]]):
            first, second = self.score(start), self.score(end)
            if first > 0:
                polygon.append(start)
            if (first > 0) != (second > 0):
                polygon.append(between(start, end, first / (first - second)))
        return polygon

    def landmarks(self, frame: Frame, ends: Segment) -> str:
        """Two points that fix the line, on the grid if possible. The scale of w stays hidden."""
        exact = [point for point in self._grid_crossings(frame) if frame.holds(point)]
        first, last = (exact[0], exact[-1]) if len(exact) > 1 else ends
        return f"{write_point(_tidy(first))} and {write_point(_tidy(last))}"

    def _grid_crossings(self, frame: Frame) -> Iterator[Point]:
        step = frame.x.step
        for multiple in frame.x.multiples if self.w[1] else ():
            y = -(self.b + self.w[0] * multiple * step) / self.w[1]
            if abs(y) < 1e12 and abs(y / step - round(y / step)) < 1e-9:
                yield multiple * step, y


def _tidy(point: Point) -> Point:
    return round(point[0], 6), round(point[1], 6)


@dataclass(frozen=True)
class Cut:
    feature: int
    threshold: float
    extent: tuple[float, ...]  # from and to along the other feature, or empty for right across

    def within(self, frame: Frame) -> Segment | None:
        along = frame.x if self.feature else frame.y
        low, high = self.extent or (along.low, along.high)
        if self.feature:
            return frame.visible(((low, self.threshold), (high, self.threshold)))
        return frame.visible(((self.threshold, low), (self.threshold, high)))

    def describe(self, ends: Segment) -> str:
        direction = "horizontal" if self.feature else "vertical"
        if not self.extent:
            return f"A {direction} cut is at {write_number(self.threshold)}."
        return f"A {direction} cut joins {' and '.join(write_point(_tidy(end)) for end in ends)}."


def read_cut(value: Any) -> Cut:
    feature, threshold, *extent = read_numbers(value, "a cut", 2, 4)
    if len(extent) == 1:
        raise ValueError("A cut must be [feature, threshold] or [feature, threshold, from, to].")
    return Cut(read_index(feature, "A cut's feature", 2), threshold, tuple(extent))


def read_arrow(value: Any) -> Segment:
    if is_list(read_list(value, "Each arrow in arrows", 2)[0]):
        start, end = read_points(value, "an arrow", 2, 2)
    else:
        start, end = (0.0, 0.0), read_point(value, "an arrow")
    if start == end:
        raise ValueError("An arrow must have some length.")
    return start, end


def draw_arrow(canvas: Canvas, start: Point, tip: Point) -> None:
    length = dist(start, tip) or 1
    dx, dy = (tip[0] - start[0]) / length, (tip[1] - start[1]) / length
    head = min(10, length)
    x, y = tip[0] - head * dx, tip[1] - head * dy
    canvas.line((start, (x, y)), paint("", "ink", width=1.75))
    wings = (x - 4 * dy, y + 4 * dx), (x + 4 * dy, y - 4 * dx)
    canvas.line((tip, *wings), paint("ink"), closed=True)
