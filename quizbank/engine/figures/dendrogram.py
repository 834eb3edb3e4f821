"""The merges of hierarchical clustering, drawn against their heights."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from .arguments import check_switches, read_index, read_labels, read_list, read_number, read_numbers
from .axes import Axis, make_frame, round_step
from .lettering import SMALL, widest, write_number
from .placement import Room, annotate
from .svg import WIDTH, Canvas, Figure, paint
from .symbols import draw_legend, line_symbol

MOST_LEAVES = 12
# Beside the stem that rises from a crossbar, or else under the crossbar.
_SIDES = ((1, -1), (-1, -1), (0, 1), (0, -1))


@dataclass(frozen=True)
class Merge:
    first: int
    second: int
    height: float


def dendrogram(
    merges: Any,
    *,
    names: Any = None,
    cut: Any = None,
    heights: bool = True,
    decimals: int = 2,
    y_label: str = "Distance",
) -> Figure:
    """A dendrogram of 2 to 12 points, with each merge's height written beside it.

    `merges` has a row `[a, b, height]` for each merge, numbered as in SciPy: the n points are 0 to
    n − 1, and row i makes cluster n + i. A fourth column is ignored.

    - `names`: one a point, in place of A, B, ….
    - `cut`: the height of a dashed line across the figure.
    - `heights=false`: leave the heights to be read from the axis.
    - `decimals`: how many decimal places the written heights keep, from 0 to 4.
    - `y_label`: the title of the axis.

    >>> dendrogram([[0, 1, 1], [2, 3, 2.5], [4, 5, 6]], cut=4)
    """
    check_switches(heights=heights)
    merges = _read_merges(merges)
    count = len(merges) + 1
    names = read_labels(
        list(ascii_uppercase[:count]) if names is None else names, "names", count, 12
    )
    decimals = read_index(decimals, "decimals", 5)
    cuts = [] if cut is None else [_read_height(cut, "cut")]
    members = [[leaf] for leaf in range(count)]
    for merge in merges:
        members.append(members[merge.first] + members[merge.second])

    levels = [0, *cuts, *(merge.height for merge in merges)]
    step = round_step(levels, 10)
    axis = Axis.covering(0, max(levels) + step / 2, step)
    frame = make_frame(Axis(0, count, 1, has_ticks=False), axis, "", y_label, height=220)
    left, _, right, bottom = frame.box
    canvas, room = Canvas(), Room((left + 1, 1, WIDTH - 1, bottom - 1))
    canvas.include(frame.drawing)

    tops = [frame.at((members[-1].index(leaf) + 0.5, 0)) for leaf in range(count)]
    for merge in merges:
        first, second = tops[merge.first], tops[merge.second]
        y = frame.at((0, merge.height))[1]
        bracket = first, (first[0], y), (second[0], y), second
        canvas.line(bracket, paint("", "accent", width=2))
        room.add_line(bracket)
        tops.append(((first[0] + second[0]) / 2, y))
    legend = []
    for level in cuts:
        style, y = paint("", "orange", width=1.75, dash="6 4"), frame.at((0, level))[1]
        canvas.line(((left, y), (right, y)), style)
        room.add_line(((left, y), (right, y)))
        legend.append((line_symbol(style), f"Cut at {write_number(level)}"))
    written = [write_number(round(merge.height, decimals)) for merge in merges]
    if heights:
        for top, text in zip(tops[count:], written, strict=True):
            annotate(canvas, room, top, text, gap=2, sides=_SIDES, size=SMALL)

    is_level = widest(names) + 3 <= (right - left) / count
    for (x, _), name in zip(tops, names, strict=False):
        if is_level:
            canvas.text((x, bottom + 16), name)
        else:
            canvas.text((x, bottom + 8), name, anchor="end", upright=False)
    below = bottom + (27 if is_level else widest(names) + 10)
    sentences = [*_describe(merges, members, names, written), *(f"{text}." for _, text in legend)]
    return canvas.figure(draw_legend(canvas, below, legend), sentences)


def _read_height(value: Any, what: str) -> float:
    height = read_number(value, what)
    if height < 0:
        raise ValueError(f"{what} cannot be negative.")
    return height


def _read_merges(value: Any) -> list[Merge]:
    rows = read_list(value, "merges", 1, MOST_LEAVES - 1)
    merges, used = [], set()
    for index, row in enumerate(rows):
        *pair, height = read_numbers(row, f"merges[{index}] ([a, b, height])", 3, 4)[:3]
        made = len(rows) + 1 + index
        first, second = (read_index(each, f"A cluster in merges[{index}]", made) for each in pair)
        for cluster in (first, second):
            if cluster in used:
                raise ValueError(f"Cluster {cluster} is merged twice.")
            used.add(cluster)
        merges.append(Merge(first, second, _read_height(height, "A height")))
    return merges


def _describe(
    merges: list[Merge], members: list[list[int]], names: list[str], heights: list[str]
) -> Iterator[str]:
    def cluster(index: int) -> str:
        listed = ", ".join(names[leaf] for leaf in members[index])
        return listed if len(members[index]) == 1 else f"({listed})"

    yield f"Dendrogram of {cluster(len(members) - 1)[1:-1]}."
    for merge, height in zip(merges, heights, strict=True):
        yield f"{cluster(merge.first)} joins {cluster(merge.second)} at height {height}."
