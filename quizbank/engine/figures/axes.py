"""Scales, grid lines and tick labels for the figures that have axes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, floor, log10
from typing import Any

from .arguments import read_label, read_numbers
from .geometry import Box, Point, Segment, clip
from .lettering import LINE_HEIGHT, SMALL, text_width, widest, write_number
from .svg import WIDTH, Canvas, paint

TOP = 14
LONGEST_TITLE = 30


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    step: float  # between grid lines
    in_fractions: bool = False
    has_ticks: bool = True

    @classmethod
    def covering(cls, low: float, high: float, step: float, *, margin: float = 0) -> "Axis":
        """Run from grid line to grid line, at least `margin` steps beyond `low` and `high`."""
        first, last = floor(low / step - margin + 1e-9), ceil(high / step + margin - 1e-9)
        return cls(first * step, max(last, first + 1) * step, step)

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def multiples(self) -> range:
        return range(ceil(self.low / self.step - 1e-9), floor(self.high / self.step + 1e-9) + 1)

    def write(self, multiple: int) -> str:
        if self.in_fractions:
            return str(Fraction(multiple, round(1 / self.step)))
        places = max(0, -floor(log10(self.step)) + 1)
        return f"{multiple * self.step:.{places + 1}f}".rstrip("0").rstrip(".").replace("-", "−")

    def describe(self, title: str) -> str:
        return f"{title} from {write_number(self.low)} to {write_number(self.high)}"


def resolution(values: Sequence[float]) -> float:
    """1 for whole numbers, 0.1 for tenths, and otherwise 0."""
    for scale in (1, 10):
        if all(value * scale % 1 == 0 for value in values):
            return 1 / scale
    return 0


def round_step(values: Sequence[float], most: int) -> float:
    """The least 1, 2 or 5 times a power of ten that spans `values` in `most` steps or fewer.

    It is no finer than the values are: whole numbers never get a fractional step.
    """
    low, high = min(values), max(values)
    size = max(abs(low), abs(high))
    span = high - low if high - low > max(size * 1e-6, 1e-8) else max(size, 1)
    power = 10.0 ** floor(log10(span / most))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * most >= span)
    return max(step, resolution(values))


def read_range(value: Any, what: str) -> tuple[float, float]:
    low, high = read_numbers(value, f"{what} ([low, high])", 2)
    if high - low <= max(abs(low) * 1e-6, 1e-8):
        raise ValueError(f"{what} must be [low, high] with low clearly below high.")
    return low, high


@lru_cache(maxsize=256)
def tick_width(axis: Axis) -> float:
    return widest(map(axis.write, axis.multiples), SMALL)


def make_frame(
    x: Axis, y: Axis, x_label: Any, y_label: Any, *, height: float | None = None
) -> "Frame":
    """With no `height`, a unit is as long on one axis as on the other."""
    x_title = read_label(x_label, "x_label", LONGEST_TITLE)
    return _shared_frame(x, y, x_title, read_label(y_label, "y_label", LONGEST_TITLE), height)


class Frame:
    """The rectangle in which data is drawn, and the map from data to it."""

    def __init__(self, x: Axis, y: Axis, x_title: str, y_title: str, height: float | None) -> None:
        self.x, self.y, self.x_title, self.y_title = x, y, x_title, y_title
        if widest((self.x_title, self.y_title)) > 230:
            raise ValueError("An axis label is too long to fit. Shorten it.")
        left = tick_width(y) + 10 + (max(LINE_HEIGHT, self._y_title_width) + 5)
        width = WIDTH - left - max(12, tick_width(x) / 2 + 2)
        if height is None:
            scale = min(width / x.span, 300 / y.span)
            left += (width - scale * x.span) / 2
            width, height = scale * x.span, scale * y.span
        top = max(TOP, (text_width(self.y_title) - height) / 2 + 2)
        self.box: Box = left, top, left + width, top + height
        self.bottom = max(top + height + 44, 2 * top + height)  # below all of the axes' lettering
        self._x_scale, self._y_scale = width / x.span, height / y.span
        dx, dy = x.span * 1e-9, y.span * 1e-9  # so that float noise does not cross an edge
        self._limits = x.low - dx, y.low - dy, x.high + dx, y.high + dy

    @property
    def _y_title_width(self) -> float:
        """A short title such as x₂ is set level. Others are turned, and take up one line."""
        return text_width(self.y_title) if len(self.y_title) <= 2 else 0

    def at(self, point: Point) -> Point:
        return (
            self.box[0] + (point[0] - self.x.low) * self._x_scale,
            self.box[3] - (point[1] - self.y.low) * self._y_scale,
        )

    def holds(self, point: Point) -> bool:
        x0, y0, x1, y1 = self._limits
        return x0 <= point[0] <= x1 and y0 <= point[1] <= y1

    def visible(self, segment: Segment) -> Segment | None:
        """The part of a segment, in the data's coordinates, that lies within the axes."""
        return clip(segment, self._limits)

    def describe(self) -> str:
        across, up = self.x.describe(self.x_title), self.y.describe(self.y_title)
        return f"Across: {across.strip()}. Up: {up.strip()}."

    @cached_property
    def drawing(self) -> Canvas:
        """The grid, the axes and their lettering."""
        canvas = Canvas()
        left, top, right, bottom = self.box
        x, y = self.x, self.y
        across = {i: self.at((i * x.step, 0))[0] for i in x.multiples} if x.has_ticks else {}
        up = {i: self.at((0, i * y.step))[1] for i in y.multiples}
        verticals = {i: f"M{at:.1f},{top:.1f}V{bottom:.1f}" for i, at in across.items()}
        horizontals = {i: f"M{left:.1f},{at:.1f}H{right:.1f}" for i, at in up.items()}
        grid = "".join([*verticals.values(), *horizontals.values()])
        canvas.path(grid, paint("", "rule", width=0.75))
        edges = f"M{left:.1f},{top:.1f}V{bottom:.1f}H{right:.1f}"
        canvas.path(
            edges + verticals.get(0, "") + horizontals.get(0, ""), paint("", "muted", width=1)
        )

        every = _stride(x, tick_width(x) + 3, x.step * self._x_scale)
        for i, at in across.items():
            if i % every == 0:
                canvas.text((at, bottom + 14), x.write(i), colour="muted", size=SMALL)
        every = _stride(y, LINE_HEIGHT + 2, y.step * self._y_scale)
        for i, at in up.items():
            if i % every == 0:
                canvas.text((left - 7, at), y.write(i), colour="muted", size=SMALL, anchor="end")

        half = text_width(self.x_title) / 2 + 2
        canvas.text((min(max((left + right) / 2, half), WIDTH - half), bottom + 32), self.x_title)
        beside = left - tick_width(y) - 11 - max(LINE_HEIGHT, self._y_title_width) / 2
        canvas.text((beside, (top + bottom) / 2), self.y_title, upright=self._y_title_width > 0)
        return canvas


# A template's variants mostly have the same axes, which cost more to draw than their data.
_shared_frame = lru_cache(maxsize=512)(Frame)


def _stride(axis: Axis, needed: float, spacing: float) -> int:
    """How many grid lines apart the tick labels must be, keeping them round numbers."""
    parts = round(1 / axis.step)
    if axis.in_fractions:
        strides = [count for count in range(1, parts + 1) if parts % count == 0]
    else:
        strides = [1, 2, 4, 10] if f"{axis.step:e}".startswith(("5", "2.5")) else [1, 2, 5, 10]
    return next((count for count in strides if count * spacing >= needed), ceil(needed / spacing))
