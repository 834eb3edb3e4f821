"""Markers and line styles, and the legend that names them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, pi, sin

from .geometry import Point
from .lettering import SMALL, text_width
from .svg import WIDTH, Canvas, paint


@dataclass(frozen=True)
class Symbol:
    name: str  # for a reader who cannot see it
    outline: str  # path steps, relative to the centre
    style: str
    radius: float = 6.5  # labels keep this far off

    def draw(self, canvas: Canvas, centres: Sequence[Point]) -> None:
        if centres:
            steps = "".join([f"M{x:.1f},{y:.1f}{self.outline}" for x, y in centres])
            canvas.path(steps, self.style)


def _disc(radius: float) -> str:
    arc = f"a{radius},{radius} 0 1 0"
    return f"m-{radius},0{arc} {2 * radius},0{arc} -{2 * radius},0z"


def _star() -> str:
    steps, x, y = [], 0.0, 0.0
    for corner in range(10):
        radius = 4.4 if corner % 2 else 9.5
        to_x, to_y = radius * sin(corner * pi / 5), -radius * cos(corner * pi / 5)
        steps.append(f"{to_x - x:.2f},{to_y - y:.2f}")
        x, y = to_x, to_y
    return f"m{' '.join(steps)}z"


def line_symbol(style: str) -> Symbol:
    return Symbol("line", "m-14,0h28", style, 14)


# Alternate classes are hollow, so that two points in one place can both be seen.
CLASS_MARKERS = (
    Symbol("circles", _disc(4.5), paint("accent")),
    Symbol("squares", "m-4.75,-4.75h9.5v9.5h-9.5z", paint("", "orange", width=2)),
    Symbol("triangles", "m0,-6.5 6,10.5h-12z", paint("green")),
    Symbol("diamonds", "m0,-6 6,6 -6,6 -6,-6z", paint("", "purple", width=2)),
)
DOT = Symbol("dot", _disc(4), paint("ink", "surface", width=1), 5)
RING = Symbol("ring", _disc(10), paint("", "ink"), 9.5)
STAR = Symbol("star", _star(), paint("", "ink", width=1.75), 9)
CROSS = Symbol("cross", "m-7.5,-7.5 15,15m0,-15 -15,15", paint("", "ink", width=2.25), 8)


def vertex_symbol(colour: str) -> Symbol:
    return Symbol("dot", _disc(2.75), paint(colour), 3)


def draw_legend(canvas: Canvas, top: float, entries: Sequence[tuple[Symbol, str]]) -> float:
    """Set the entries in centred rows below `top`, and return the height of the whole figure."""
    spacing, row_height = 16, 23
    rows: list[list[tuple[Symbol, str, float]]] = []
    left_over = 0.0
    for symbol, text in entries:
        width = 2 * symbol.radius + 6 + text_width(text, SMALL) + spacing
        if width > left_over:
            rows.append([])
            left_over = WIDTH - 8 + spacing
        rows[-1].append((symbol, text, width))
        left_over -= width
    for index, row in enumerate(rows):
        x = (WIDTH + spacing - sum(width for _, _, width in row)) / 2
        y = top + (index + 0.5) * row_height
        for symbol, text, width in row:
            symbol.draw(canvas, [(x + symbol.radius, y)])
            canvas.text((x + 2 * symbol.radius + 6, y), text, size=SMALL, anchor="start")
            x += width
    return top + len(rows) * row_height + 3
