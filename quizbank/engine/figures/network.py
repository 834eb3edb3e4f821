"""A fully connected network with its weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

from mlcore import relu_forward

from .arguments import is_list, read_label, read_labels, read_list, read_numbers
from .geometry import Point, between, box_around
from .lettering import (
    FONT_SIZE,
    LINE_HEIGHT,
    SMALL,
    subscripted,
    text_width,
    widest,
    write_number,
)
from .placement import Room
from .svg import WIDTH, Canvas, Figure, paint

RADIUS = 15
MOST_UNITS = 6
MOST_LAYERS = 4
LABEL_HEIGHT = 14
# Where along its edge a weight may sit, best first: near an end, where edges have not yet crossed.
SHARES = (0.26, 0.74, 0.3, 0.7, 0.22, 0.78, 0.36, 0.64, 0.42, 0.58, 0.5, 0.18, 0.82, 0.14, 0.86)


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


def network(
    x: Any,
    layers: Any,
    *,
    biases: Any = None,
    names: Any = None,
    active: bool = False,
    weights: bool = True,
    zeros: bool = True,
) -> Figure:
    """A fully connected network, with the input values and a weight on each edge.

    `layers` holds one outputs-by-inputs matrix a layer, as for `relu_forward`. A weight or bias
    may be short text such as "a" or "?". An entry of `x` that is text names an input that has
    no given value.

    - `biases`: one list a layer, or one number that the layer's units share.
    - `names`: one list a column of units, inputs first; up to 3 characters each.
    - `active=true`, for solutions: show every unit's output, with ReLU in the hidden layers, and
      mark the paths on which every hidden unit's pre-activation is positive.
    - `weights=false`: draw the shape alone.
    - `zeros=false`: leave out the edges whose weight is 0.

    Up to 4 layers of 6 units can be drawn. Weights have room up to 3-3-1 or 2-2-2-1 units.

    >>> network([3, 1], [[[1, -2], [-1, 2]], [[4, 5]]], biases=[[0, 1], [2]])
    """
    x = read_list(x, "x", 1, MOST_UNITS)
    layers = read_list(layers, "layers", 1, MOST_LAYERS)
    sizes, edges = _read_layers(len(x), layers)
    columns = _read_units(x, layers, sizes, biases, names, active)
    on_path = _active_edges(columns, edges) if active else set()
    edges = [edge for edge in edges if zeros or edge.weight != "0"]
    places, height = _place_units(columns, spacious=weights)

    canvas = Canvas()
    plain = paint("", "muted", width=1, dash="3 3" if active else "")
    for edge in edges:
        ends = places[edge.layer][edge.source], places[edge.layer + 1][edge.target]
        canvas.line(ends, paint("", "accent", width=2.25) if edge in on_path else plain)
    if weights:
        _draw_weights(canvas, edges, places)
    for depth, (units, centres) in enumerate(zip(columns, places, strict=True)):
        _draw_column(canvas, units, centres, lit=active and depth > 0)
    if active:
        canvas.text((WIDTH / 2, height + 4), "Solid paths are active.", colour="muted", size=SMALL)
        height += 20
    return canvas.figure(height, _describe(columns, edges, weights=weights))


def _read_layers(inputs: int, layers: Sequence[Any]) -> tuple[list[int], list[Edge]]:
    sizes, edges = [inputs], []
    for layer, matrix in enumerate(layers):
        rows = read_list(matrix, f"layers[{layer}] (one row a unit)", 1, MOST_UNITS)
        for target, row in enumerate(rows):
            row = read_list(row, f"Each row of layers[{layer}] (one weight an input)", sizes[-1])
            for source, weight in enumerate(row):
                edges.append(Edge(layer, source, target, read_label(weight, "A weight", 6)))
        sizes.append(len(rows))
    return sizes, edges


def _read_units(
    x: Sequence[Any], layers: Sequence[Any], sizes: list[int], biases: Any, names: Any, active: bool
) -> list[list[Unit]]:
    bias_texts = [[""] * size for size in sizes]
    if biases is not None:
        for layer, row in enumerate(read_list(biases, "biases (one list a layer)", len(layers))):
            row = row if is_list(row) else [row] * sizes[layer + 1]
            bias_texts[layer + 1] = read_labels(row, f"biases[{layer}]", sizes[layer + 1], 6)

    if names is None:
        names = _default_names(x, sizes)
    names = read_list(names, "names (one list a column, inputs first)", len(sizes))
    names = [read_labels(row, f"names[{i}]", sizes[i], 3) for i, row in enumerate(names)]

    values = [[""] * size for size in sizes]
    values[0] = ["" if isinstance(entry, str) else read_label(entry, "An input") for entry in x]
    off = [[False] * size for size in sizes]
    if active:
        for depth, sums in enumerate(_pre_activations(x, layers, biases), start=1):
            if depth < len(layers):
                off[depth] = [round(total, 10) <= 0 for total in sums]
                sums = [max(total, 0) for total in sums]
            values[depth] = [write_number(total) for total in sums]
    return [
        [Unit(*fields) for fields in zip(*column, strict=True)]
        for column in zip(names, values, bias_texts, off, strict=True)
    ]


def _default_names(x: Sequence[Any], sizes: list[int]) -> list[list[str]]:
    inputs = ["x"] if len(x) == 1 else [subscripted("x", i + 1) for i in range(len(x))]
    names = [[new if isinstance(new, str) else old for old, new in zip(inputs, x, strict=True)]]
    # Hidden units are numbered straight through, since a second index would be too small to read.
    for first, last in pairwise(accumulate(sizes[1:-1], initial=1)):
        names.append([subscripted("h", i) for i in range(first, last)])
    outputs = [subscripted("y", i + 1) for i in range(sizes[-1])]
    return [*names, outputs if len(outputs) > 1 else ["y"]]


def _pre_activations(x: Sequence[Any], layers: Sequence[Any], biases: Any) -> list[list[float]]:
    x = read_numbers(x, "x", len(x))
    return [
        relu_forward(x, layers[:depth], biases=None if biases is None else biases[:depth]).tolist()
        for depth in range(1, len(layers) + 1)
    ]


def _active_edges(columns: list[list[Unit]], edges: list[Edge]) -> set[Edge]:
    """The edges on some path from an input to an output that meets no inactive unit."""
    if any(all(unit.is_off for unit in units) for units in columns):
        return set()
    return {
        edge
        for edge in edges
        if not columns[edge.layer][edge.source].is_off
        and not columns[edge.layer + 1][edge.target].is_off
    }


def _place_units(
    columns: list[list[Unit]], *, spacious: bool
) -> tuple[list[tuple[Point, ...]], float]:
    sizes = [len(units) for units in columns]
    caption_lines = max(len(unit.captions) for units in columns for unit in units)
    left, right = (
        max(RADIUS, *(widest(unit.captions, SMALL) / 2 for unit in units)) + 5
        for units in (columns[0], columns[-1])
    )
    # A layer whose edges cross needs more width than one whose edges only fan in or out.
    needs = [min(pair) + 1 for pair in pairwise(sizes)]
    scale = (WIDTH - left - right) / sum(needs)
    row_gap = 104 if spacious else 42 + LINE_HEIGHT * caption_lines
    height = (max(sizes) - 1) * row_gap + 2 * (RADIUS + 8 + LINE_HEIGHT * caption_lines)
    places = [
        tuple(
            (round(left + need * scale), height / 2 + (row - (size - 1) / 2) * row_gap)
            for row in range(size)
        )
        for size, need in zip(sizes, accumulate(needs, initial=0), strict=True)
    ]
    return places, height


def _draw_weights(canvas: Canvas, edges: list[Edge], places: list[tuple[Point, ...]]) -> None:
    for layer, (sources, targets) in enumerate(pairwise(places)):
        own = [edge for edge in edges if edge.layer == layer]
        spots = _weight_spots(sources, targets, round(widest(edge.weight for edge in own)) + 2)
        for edge in own:
            spot = spots[edge.source, edge.target]
            patch = box_around(spot, text_width(edge.weight) + 3, LABEL_HEIGHT + 1)
            canvas.rectangle(patch, paint("surface"), radius=5)
            canvas.text(spot, edge.weight)


@lru_cache(maxsize=512)
def _weight_spots(
    sources: tuple[Point, ...], targets: tuple[Point, ...], width: int
) -> dict[tuple[int, int], Point]:
    """A place on each edge for its weight. Variants of a template share one search."""
    room = Room((0, 0, WIDTH, float("inf")))
    for centre in sources + targets:
        room.take(box_around(centre, 2 * RADIUS - 4, 2 * RADIUS - 4))
    ends = {
        (i, j): (start, end) for i, start in enumerate(sources) for j, end in enumerate(targets)
    }
    for segment in ends.values():
        room.add_line(segment)
    shares = SHARES if min(len(sources), len(targets)) > 1 else (0.5, *SHARES)
    spots = {}
    for key, segment in ends.items():
        spot = room.claim((between(*segment, share) for share in shares), width, LABEL_HEIGHT + 1)
        if spot is None:
            raise ValueError(
                "The weights do not fit on this network. Use fewer units or shorter weights, "
                "or pass weights=false."
            )
        spots[key] = spot
    return spots


def _draw_column(canvas: Canvas, units: list[Unit], centres: Sequence[Point], *, lit: bool) -> None:
    for row, (unit, (x, y)) in enumerate(zip(units, centres, strict=True)):
        if unit.is_off:
            style = paint("surface", "muted", dash="3 3")
        else:
            style = paint("tint", "accent", width=2.25) if lit else paint("tint", "ink")
        canvas.circle((x, y), RADIUS, style)
        canvas.text((x, y), unit.name, size=FONT_SIZE + (len(unit.name) < 3))
        side = 1 if row == len(units) - 1 and row else -1
        offset = RADIUS + 3 + len(unit.captions) * LINE_HEIGHT / 2
        canvas.paragraph((x, y + side * offset), unit.captions, size=SMALL)


def _describe(columns: list[list[Unit]], edges: list[Edge], *, weights: bool) -> Iterator[str]:
    yield f"A network with layers of {', '.join(str(len(units)) for units in columns)} units."
    inputs = [f"{unit.name} = {unit.value}" if unit.value else unit.name for unit in columns[0]]
    yield f"Inputs: {', '.join(inputs)}."
    for layer, (sources, units) in enumerate(pairwise(columns)):
        for target, unit in enumerate(units):
            facts = [
                (f"weight {edge.weight}" if weights else "an edge")
                + f" from {sources[edge.source].name}"
                for edge in edges
                if edge.layer == layer and edge.target == target
            ] or ["no edges in"]
            facts += [f"bias {unit.bias}"] if unit.bias else []
            facts += [f"value {unit.value}"] if unit.value else []
            kind = "Output" if layer == len(columns) - 2 else "Hidden unit"
            yield f"{kind} {unit.name}{' (inactive)' * unit.is_off} has {', '.join(facts)}."
