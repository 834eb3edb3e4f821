"""Lays out and draws a network's units, edges and weights."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil, inf

from .geometry import Box, Point, between, box_around, distance_to_line
from .lettering import FONT_SIZE, LINE_HEIGHT, SMALL, text_width, widest
from .placement import Room
from .svg import WIDTH, Canvas, paint

RADIUS = 15
CHIP_HEIGHT = 17
CHIP_PADDING = 7
# Where along its edge a weight may sit, best first. Near an end, edges have not yet crossed.
SHARES = (0.28, 0.24, 0.32, 0.72, 0.76, 0.68, 0.38, 0.62, 0.2, 0.8, 0.44, 0.56, 0.5, 0.16, 0.84)
ROW_GAPS = (112, 156, 210)  # a crowded network is tried again, taller
CLEARANCE = 9  # from a weight's centre to any other edge, so that it plainly has one owner


class _CrowdedError(Exception):
    pass


@dataclass(frozen=True)
class Unit:
    name: str
    value: str  # "" when it is not shown
    bias: str
    is_off: bool

    @property
    def captions(self) -> list[str]:
        value = [f"{self.name} = {self.value}"] if self.value else []
        return value + ([f"bias {self.bias}"] if self.bias else [])


@dataclass(frozen=True)
class Edge:
    layer: int
    source: int
    target: int
    weight: str
    is_active: bool = False


def draw_network(
    columns: list[list[Unit]], edges: list[Edge], *, weights: bool, active: bool
) -> tuple[Canvas, float]:
    """The drawing, and its height."""
    captions = max(len(unit.captions) for units in columns for unit in units)
    for row_gap in ROW_GAPS if weights else (44 + 2 * LINE_HEIGHT * captions,):
        places, height = _place_units(columns, row_gap, LINE_HEIGHT * captions)
        with suppress(_CrowdedError):
            return _draw(columns, edges, places, weights=weights, active=active), height
    raise ValueError(
        "The labels do not fit on this network. Use fewer units or shorter numbers, "
        "or pass weights=false."
    )


def _draw(
    columns: list[list[Unit]],
    edges: list[Edge],
    places: list[tuple[Point, ...]],
    *,
    weights: bool,
    active: bool,
) -> Canvas:
    canvas = Canvas()
    for is_active, style in (
        (False, paint("", "muted", width=1, dash="3 3" if active else "")),
        (True, paint("", "accent", width=2.25)),
    ):
        chosen = (edge for edge in edges if edge.is_active == is_active)
        canvas.lines(
            ((places[e.layer][e.source], places[e.layer + 1][e.target]) for e in chosen), style
        )

    room = Room((0, 0, WIDTH, inf))
    captions = []
    for depth, (units, centres) in enumerate(zip(columns, places, strict=True)):
        captions.append(_draw_captions(canvas, room, units, centres))
        for unit, centre in zip(units, centres, strict=True):
            canvas.circle(centre, RADIUS, _unit_style(unit, lit=active and depth > 0))
            canvas.text(centre, unit.name, size=FONT_SIZE + 1 if len(unit.name) < 3 else SMALL)
    for layer, (sources, targets) in enumerate(pairwise(places)) if weights else ():
        own = [edge for edge in edges if edge.layer == layer]
        width = ceil(widest(edge.weight for edge in own)) + CHIP_PADDING
        spots = _weight_spots(sources, targets, captions[layer] + captions[layer + 1], width)
        for edge in own:
            _draw_weight(canvas, edge, spots[edge.source, edge.target])
    return canvas


def _unit_style(unit: Unit, *, lit: bool) -> str:
    if unit.is_off:
        return paint("surface", "muted", dash="3 3")
    return paint("tint", "accent", width=2.25) if lit else paint("tint", "ink")


def _caption_width(units: list[Unit]) -> int:
    """Rounded up, so that most variants of a template share one layout."""
    return 8 * ceil(widest((line for unit in units for line in unit.captions), SMALL) / 8)


def _place_units(
    columns: list[list[Unit]], row_gap: float, caption_height: float
) -> tuple[list[tuple[Point, ...]], float]:
    sizes = [len(units) for units in columns]
    left, right = (max(RADIUS + 2, _caption_width(columns[end]) / 2) + 3 for end in (0, -1))
    # A layer whose edges cross needs more width than one whose edges only fan in or out.
    needs = [min(pair) + 1.5 for pair in pairwise(sizes)]
    scale = (WIDTH - left - right) / sum(needs)
    span = (max(sizes) - 1) * row_gap
    height = span + 2 * (RADIUS + 8 + caption_height)
    places: list[tuple[Point, ...]] = []
    for size, need in zip(sizes, accumulate(needs, initial=0), strict=True):
        # Every column takes the whole height, which fans its edges out as far as they will go.
        shares = [row / (size - 1) - 0.5 for row in range(size)] if size > 1 else [0.0]
        places.append(tuple((round(left + need * scale), height / 2 + s * span) for s in shares))
    return places, height


def _draw_captions(
    canvas: Canvas, room: Room, units: list[Unit], centres: Sequence[Point]
) -> tuple[Box, ...]:
    """Write outside the top and bottom units. Others have edges all round, so keep close in."""
    boxes, width = [], _caption_width(units)
    for row, (unit, (x, y)) in enumerate(zip(units, centres, strict=True)):
        lines = unit.captions
        if len(units) > 1 and row in (0, len(units) - 1):
            slots = [1, 2][: len(lines)] if row else [-2, -1][2 - len(lines) :]
        else:
            slots = [-1, 1][: len(lines)]
        for line, slot in zip(lines, slots, strict=True):
            offset = RADIUS + 2 + (abs(slot) - 0.5) * LINE_HEIGHT
            centre = x, y + (offset if slot > 0 else -offset)
            if not room.claim([centre], text_width(line, SMALL), LINE_HEIGHT - 1):
                raise _CrowdedError
            boxes.append(box_around(centre, width, LINE_HEIGHT - 1))
            canvas.patch(centre, text_width(line, SMALL), SMALL)
            canvas.text(centre, line, size=SMALL)
    return tuple(boxes)


def _draw_weight(canvas: Canvas, edge: Edge, spot: Point) -> None:
    # The outline matters: without it, the stub of a level edge reads as a minus sign.
    chip = box_around(spot, text_width(edge.weight) + CHIP_PADDING, CHIP_HEIGHT)
    outline = paint("surface", "accent" if edge.is_active else "muted", width=0.75)
    canvas.rectangle(chip, outline, radius=4)
    canvas.text(spot, edge.weight)


@lru_cache(maxsize=1024)
def _weight_spots(
    sources: tuple[Point, ...], targets: tuple[Point, ...], captions: tuple[Box, ...], width: int
) -> dict[tuple[int, int], Point]:
    """A place on each edge for its weight, clear of the other edges where there is one."""
    room = Room((sources[0][0], 0, targets[0][0], inf))
    for box in (
        *captions,
        *(box_around(at, 2 * RADIUS, 2 * RADIUS - 4) for at in sources + targets),
    ):
        room.take(box)
    ends = {
        (i, j): (start, end) for i, start in enumerate(sources) for j, end in enumerate(targets)
    }
    for segment in ends.values():
        room.add_line(segment)
    spots = {}
    for key, (start, end) in ends.items():
        is_clear_midway = len(sources) == 1 or len(targets) == 1 or start[1] == end[1]
        shares = (0.5, *SHARES) if is_clear_midway else SHARES
        others = [segment for other, segment in ends.items() if other != key]
        unambiguous = (
            centre
            for centre in (between(start, end, share) for share in shares)
            if all(distance_to_line(centre, other) >= CLEARANCE for other in others)
        )
        spot = room.claim(unambiguous, width, CHIP_HEIGHT + 1)
        if spot is None:
            raise _CrowdedError
        spots[key] = spot
    return spots
