"""A scatter plot being put together. Whatever is drawn is also described."""

from collections import defaultdict
from collections.abc import Sequence

import mlcore

from .axes import Frame
from .geometry import Point, Segment
from .lettering import write_point
from .overlays import Cut, Line, draw_arrow
from .placement import Room, annotate
from .svg import SHADING, WIDTH, Canvas, Figure, paint
from .symbols import RING, Symbol, draw_legend, line_symbol


class Scene:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.canvas = Canvas()
        self._room = Room((frame.box[0] + 1, 1, WIDTH - 1, frame.box[3] - 1))
        self._sentences = ["Scatter plot.", frame.describe()]
        self._legend: list[tuple[Symbol, str]] = []
        self._markers: list[tuple[Symbol, list[Point]]] = []
        self._names: defaultdict[Point, list[str]] = defaultdict(list)

    def shade(self, line: Line) -> None:
        if polygon := line.positive_side(self.frame):
            self.canvas.line(map(self.frame.at, polygon), SHADING, closed=True)
            across = ("left", "", "right")[(line.w[0] > 0) - (line.w[0] < 0) + 1]
            up = ("lower", "", "upper")[(line.w[1] > 0) - (line.w[1] < 0) + 1]
            self._sentences.append(f"The boundary's {f'{up} {across}'.strip()} side is shaded.")

    def add_markers(
        self, symbol: Symbol, points: list[Point], names: Sequence[str], title: str
    ) -> None:
        if not points:
            return
        self._markers.append((symbol, points))
        if title:
            self._legend.append((symbol, title))
        listed = []
        for point, name in zip(points, names, strict=True):
            listed.append(f"{name} {write_point(point)}".strip())
            if name:
                self._names[point].append(name)
        subject = f"{title} ({symbol.name})" if title else "Points"
        self._sentences.append(f"{subject}: {', '.join(listed)}.")

    def add_rings(self, points: list[Point]) -> None:
        self.add_markers(RING, points, [""] * len(points), "Support vectors")

    def add_hull(self, points: list[Point], colour: str) -> None:
        corners = [self.frame.at((x, y)) for x, y in mlcore.convex_hull(points).tolist()]
        self.canvas.line(corners, paint(colour, colour, opacity=0.1), closed=True)
        self._room.add_line([*corners, corners[0]])
        self._sentences.append("Their convex hull is outlined.")

    def add_lines(self, lines: list[Line]) -> None:
        for index, line in enumerate(lines):
            style = paint("", "ink", width=1, dash="5 4") if index else paint("", "ink", width=1.75)
            title = "Margin" if index else "Boundary"
            if ends := line.within(self.frame):
                self._stroke(ends, style)
                self._sentences.append(f"{title} line through {line.landmarks(self.frame, ends)}.")
            if index < 2:
                self._legend.append((line_symbol(style), title))

    def add_cuts(self, cuts: list[Cut]) -> None:
        for cut in cuts:
            if ends := cut.within(self.frame):
                self._stroke(ends, paint("", "ink", width=2.25))
                self._sentences.append(cut.describe(ends))

    def add_arrow(self, arrow: Segment, name: str) -> None:
        start, tip = map(self.frame.at, arrow)
        draw_arrow(self.canvas, start, tip)
        self._room.add_line((start, tip))
        if name:
            self._names[arrow[1]].append(name)
        subject = f"Arrow {name}" if name else "An arrow"
        self._sentences.append(f"{subject} runs from {' to '.join(map(write_point, arrow))}.")

    def figure(self, data: list[Point]) -> Figure:
        radii: defaultdict[Point, float] = defaultdict(lambda: 3)
        for symbol, points in reversed(self._markers):  # the data goes on top
            spots = [self.frame.at(point) for point in points]
            symbol.draw(self.canvas, spots)
            for point, spot in zip(points, spots, strict=True):
                radii[point] = max(radii[point], symbol.radius)
                self._room.add_marker(spot, symbol.radius)
        for point in sorted({*data, *self._names}):
            names, count = self._names[point], data.count(point)
            # Points in one place share a label, which says how many they are if names do not.
            if count > max(len(names), 1):
                names = [*names, f"×{count}"]
            if names:
                spot, gap = self.frame.at(point), radii[point] + 0.25
                annotate(self.canvas, self._room, spot, ", ".join(names), gap=gap)
        height = draw_legend(self.canvas, self.frame.bottom, self._legend)
        return self.canvas.figure(height, self._sentences)

    def _stroke(self, ends: Segment, style: str) -> None:
        spots = [self.frame.at(end) for end in ends]
        self.canvas.line(spots, style)
        self._room.add_line(spots)
