"""A fully connected network with its weights."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

from mlcore import relu_forward

from .arguments import check_switches, is_list, read_label, read_labels, read_list, read_numbers
from .lettering import SMALL, subscripted, write_number
from .svg import WIDTH, Figure
from .wiring import Edge, Unit, draw_network

MOST_UNITS = 6
MOST_LAYERS = 4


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
    check_switches(active=active, weights=weights, zeros=zeros)
    x = read_list(x, "x", 1, MOST_UNITS)
    layers = read_list(layers, "layers", 1, MOST_LAYERS)
    sizes, edges = _read_layers(len(x), layers)
    columns = _read_units(x, layers, sizes, biases, names, active)
    edges = [edge for edge in edges if zeros or edge.weight != "0"]
    if active:
        edges = _mark_active_paths(columns, edges)

    canvas, height = draw_network(columns, edges, weights=weights, active=active)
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


def _mark_active_paths(columns: list[list[Unit]], edges: list[Edge]) -> list[Edge]:
    """Mark the edges on some path from an input to an output that meets no inactive unit."""
    reached = {(0, row) for row in range(len(columns[0]))}
    for edge in edges:
        if (edge.layer, edge.source) in reached and not columns[edge.layer + 1][edge.target].is_off:
            reached.add((edge.layer + 1, edge.target))
    leads_out = {(len(columns) - 1, row) for row in range(len(columns[-1]))}
    marked = []
    for edge in reversed(edges):
        source, target = (edge.layer, edge.source), (edge.layer + 1, edge.target)
        if source in reached and target in leads_out:
            leads_out.add(source)
            edge = replace(edge, is_active=True)
        marked.append(edge)
    return marked[::-1]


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
