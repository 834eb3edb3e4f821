"""The string builder that every figure draws with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape

from .geometry import Box, Point, box_around
from .lettering import FONT_SIZE, LINE_HEIGHT, NO_BREAK

WIDTH = 330

# The light theme, for a figure that stands alone. On a page, figures.css recolours by class.
COLOURS = {
    "ink": "#1f2328",
    "muted": "#59616b",
    "surface": "#ffffff",
    "rule": "#d9d5cb",
    "accent": "#1a5a96",
    "tint": "#e6eff8",
    "orange": "#b4500b",
    "green": "#1c7549",
    "purple": "#8043a6",
}
SERIES = ("accent", "orange", "green", "purple")
DASHES = ("", "8 4", "2 4", "9 4 2 4")


@dataclass(frozen=True)
class Figure:
    """A drawing, and the same facts in words for a reader who cannot see it."""

    svg: str
    description: str


@cache
def paint(
    fill: str = "", stroke: str = "", *, width: float = 1.25, dash: str = "", opacity: float = 1
) -> str:
    """The attributes that colour one element. `opacity` applies to the fill alone."""
    classes = []
    attributes = f'fill="{COLOURS[fill] if fill else "none"}"'
    if fill:
        classes.append(f"fill-{fill}")
    if opacity != 1:
        attributes += f' fill-opacity="{opacity}"'
    if stroke:
        classes.append(f"stroke-{stroke}")
        attributes += f' stroke="{COLOURS[stroke]}" stroke-width="{width}"'
    if dash:
        attributes += f' stroke-dasharray="{dash}"'
    return f'{attributes} class="{" ".join(classes)}"'


SHADING = paint("tint", opacity=0.55)  # faint enough for grid lines to show on it


class Canvas:
    """Collects shapes in painting order. Text is painted last, so nothing can cover it."""

    def __init__(self) -> None:
        self._shapes: list[str] = []
        self._texts: list[str] = []

    def include(self, other: "Canvas") -> None:
        self._shapes += other._shapes
        self._texts += other._texts

    def path(self, steps: str, style: str) -> None:
        self._shapes.append(f'<path d="{steps}" {style}/>')

    def line(self, points: Iterable[Point], style: str, *, closed: bool = False) -> None:
        self.path(_through(points) + ("Z" if closed else ""), style)

    def lines(self, runs: Iterable[Iterable[Point]], style: str) -> None:
        if steps := "".join(map(_through, runs)):
            self.path(steps, style)

    def circle(self, centre: Point, radius: float, style: str) -> None:
        x, y = centre
        self._shapes.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" {style}/>')

    def rectangle(self, box: Box, style: str, *, radius: float = 0) -> None:
        left, top, right, bottom = box
        self._shapes.append(
            f'<rect x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" '
            f'height="{bottom - top:.1f}" rx="{radius}" {style}/>'
        )

    def patch(self, centre: Point, width: float, height: float) -> None:
        """Fade whatever lies behind a label."""
        self.rectangle(box_around(centre, width, height), paint("surface", opacity=0.85), radius=3)

    def text(
        self,
        at: Point,
        text: str,
        *,
        colour: str = "ink",
        size: float = FONT_SIZE,
        anchor: str = "middle",
        upright: bool = True,
    ) -> None:
        """Write one line, with `at` halfway up its letters."""
        if not text:
            return
        x, y = at
        extras = "" if size == FONT_SIZE else f' font-size="{size}"'
        if anchor != "middle":
            extras += f' text-anchor="{anchor}"'
        if not upright:
            extras += f' transform="rotate(-90 {x:.1f} {y:.1f})"'
        self._texts.append(
            f'<text x="{x:.1f}" y="{y + 0.35 * size:.1f}"{extras} {paint(colour)}>'
            f"{escape(text, quote=False)}</text>"
        )

    def paragraph(
        self,
        centre: Point,
        lines: Sequence[str],
        *,
        colour: str = "ink",
        size: float = FONT_SIZE,
        anchor: str = "middle",
    ) -> None:
        x, y = centre
        for index, line in enumerate(lines):
            offset = (index - (len(lines) - 1) / 2) * LINE_HEIGHT
            self.text((x, y + offset), line, colour=colour, size=size, anchor=anchor)

    def figure(self, height: float, sentences: Iterable[str]) -> Figure:
        description = " ".join(filter(None, sentences)).replace(NO_BREAK, " ")
        size = f'width="{WIDTH}" height="{height:.0f}"'
        return Figure(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height:.0f}" '
            f'{size} class="drawing" role="img" aria-label="{escape(description)}" '
            f'font-family="system-ui, sans-serif" font-size="{FONT_SIZE}" text-anchor="middle" '
            f'stroke-linejoin="round"><rect {size} rx="6" {paint("surface")}/>'
            f"{''.join(self._shapes)}{''.join(self._texts)}</svg>",
            description,
        )


def _through(points: Iterable[Point]) -> str:
    return "M" + " ".join([f"{x:.1f},{y:.1f}" for x, y in points])
