"""Curves on axes: ROC, precision-recall, and plots of any function."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from .arguments import (
    check_switches,
    is_list,
    read_labels,
    read_list,
    read_names,
    read_number,
    read_numbers,
    read_points,
)
from .axes import Axis, Frame, make_frame, read_range, round_step
from .geometry import Point, Segment
from .lettering import write_number, write_point, write_points
from .placement import Room, annotate
from .svg import DASHES, SERIES, SHADING, WIDTH, Canvas, Figure, paint
from .symbols import DOT, draw_legend, line_symbol, vertex_symbol

MOST_CURVES = 4
MOST_VERTICES = 500
MOST_MARKS = 20
FEW_VERTICES = 25  # up to here, a curve is data to be read off; beyond, it is a shape
_DASH_NAMES = ("solid", "dashed", "dotted", "dash-dotted")


@dataclass(frozen=True)
class Chart:
    curves: list[list[Point]]
    names: list[str]
    marks: list[Point]
    mark_names: list[str]


def roc_figure(
    curves: Any,
    *,
    names: Any = None,
    points: Any = (),
    point_names: Any = None,
    chance: bool = True,
    shade: bool = False,
) -> Figure:
    """One ROC curve, or up to 4 on the same axes.

    A curve is a list of up to 500 `[false positive rate, true positive rate]` points, joined by
    straight lines. Pass one curve, a list of curves, or `[]` to show `points` alone. The grid
    follows the data: rates in thirds get a grid in thirds.

    - `names`: one a curve, for the legend. Several curves are A, B, … by default.
    - `points`, `point_names`: up to 20 points to mark, and their labels.
    - `chance=false`: leave out the diagonal.
    - `shade=true`: tint the area under the first curve.

    >>> roc_figure([[0, 0], [0, 0.5], [0.25, 0.5], [0.25, 1], [1, 1]], shade=true)
    """
    check_switches(chance=chance, shade=shade)
    chart = _read_rates(curves, names, points, point_names)
    frame = _unit_square(chart, "False positive rate", "True positive rate")
    diagonal = ((0, 0), (1, 1)) if chance else None
    return _draw("ROC plot.", chart, frame, chance=diagonal, shade=shade)


def pr_figure(
    curves: Any,
    *,
    names: Any = None,
    points: Any = (),
    point_names: Any = None,
    chance: Any = None,
    steps: bool = False,
    shade: bool = False,
) -> Figure:
    """One precision-recall curve, or up to 4 on the same axes.

    A curve is a list of up to 500 `[recall, precision]` points. Pass one curve, a list of curves,
    or `[]` to show `points` alone.

    - `names`, `points`, `point_names`, `shade`: as for `roc_figure`.
    - `chance`: the share of positives, drawn as a level line.
    - `steps=true`: hold each precision back to the previous recall, so that the area under the
      curve is the average precision.

    >>> pr_figure([[0.25, 1], [0.5, 1], [0.75, 0.6], [1, 0.5]], chance=0.4, steps=true)
    """
    check_switches(steps=steps, shade=shade)
    chart = _read_rates(curves, names, points, point_names)
    level = None
    if chance is not None:
        if isinstance(chance, bool) or not 0 <= (share := read_number(chance, "chance")) <= 1:
            raise ValueError("chance must be the share of positives, from 0 to 1.")
        level = (0, share), (1, share)
    frame = _unit_square(chart, "Recall", "Precision")
    title = f"Precision-recall plot{', drawn in steps' if steps else ''}."
    return _draw(title, chart, frame, chance=level, shade=shade, steps=steps)


def plot(
    x: Any,
    y: Any,
    *,
    names: Any = None,
    points: Any = (),
    point_names: Any = None,
    x_label: str = "x",
    y_label: str = "y",
    x_range: Any = None,
    y_range: Any = None,
) -> Figure:
    """One curve, or up to 4, through the points with coordinates `x` and `y`.

    `y` is a list of 2 to 500 numbers, or one such list a curve. `x` is one list for all the
    curves, or one a curve. A curve of up to 25 points has each one dotted.

    - `names`: one a curve, for the legend. Several curves are A, B, … by default.
    - `points`, `point_names`: up to 20 `[x, y]` points to mark, and their labels.
    - `x_label`, `y_label`: the titles of the axes, in plain text.
    - `x_range`, `y_range`: `[low, high]`. Curves are cut off at the edges.

    >>> plot([1, 2, 3], [[9, 5, 2], [10, 7, 8]], names=["Training", "Test"], y_label="Error")
    """
    rows = read_list(y, "y", 1, MOST_VERTICES)
    rows = read_list(rows, "y (one list a curve)", 1, MOST_CURVES) if is_list(rows[0]) else [rows]
    x = read_list(x, "x", 1, MOST_VERTICES)
    columns = read_list(x, "x (one list a curve)", len(rows)) if is_list(x[0]) else [x] * len(rows)
    curves = []
    for column, row in zip(columns, rows, strict=True):
        across = read_numbers(column, "x", 2, MOST_VERTICES)
        up = read_numbers(row, "y (one number for each x)", len(across))
        curves.append(list(zip(across, up, strict=True)))
    chart = _read_chart(curves, names, points, point_names)
    xs, ys = zip(*chart.marks, *(point for curve in curves for point in curve), strict=True)
    axes = _fit_axis(xs, x_range, "x_range"), _fit_axis(ys, y_range, "y_range")
    frame = make_frame(*axes, x_label, y_label, height=210)
    if not all(map(frame.holds, chart.marks)):
        raise ValueError("A marked point lies outside x_range or y_range.")
    return _draw("Line plot.", chart, frame)


def _read_chart(curves: list[list[Point]], names: Any, points: Any, point_names: Any) -> Chart:
    marks = read_points(points, "points", 0, MOST_MARKS)
    if names is None:
        names = [""] if len(curves) == 1 else list("ABCD"[: len(curves)])
    return Chart(
        curves,
        read_labels(names, "names (one a curve)", len(curves), 22),
        marks,
        read_names(point_names, "point_names", len(marks), 16),
    )


def _read_rates(curves: Any, names: Any, points: Any, point_names: Any) -> Chart:
    curves = read_list(curves, "curves", 0, MOST_VERTICES)
    if curves and not (is_list(curves[0]) and len(curves[0]) and is_list(curves[0][0])):
        curves = [curves]
    curves = [
        read_points(curve, "a curve", 1, MOST_VERTICES)
        for curve in read_list(curves, "curves", 0, MOST_CURVES)
    ]
    chart = _read_chart(curves, names, points, point_names)
    for run in (*curves, chart.marks):
        if not all(-1e-9 <= rate <= 1 + 1e-9 for point in run for rate in point):
            raise ValueError("Each coordinate is a rate, so it must be from 0 to 1.")
    return chart


def _unit_square(chart: Chart, x_title: str, y_title: str) -> Frame:
    points = [point for run in (*chart.curves, chart.marks) for point in run]
    x, y = (_rate_axis({point[axis] for point in points}) for axis in (0, 1))
    return make_frame(x, y, x_title, y_title)


def _rate_axis(rates: set[float]) -> Axis:
    """Tenths, unless another grid passes through every rate."""
    for parts in (10, 4, 3, 6, 7, 8, 9, 12, 20):
        if all(abs(rate * parts - round(rate * parts)) < 1e-6 for rate in rates):
            return Axis(0, 1, 1 / parts, in_fractions=20 % parts != 0)
    return Axis(0, 1, 0.1)


def _fit_axis(values: Sequence[float], given: Any, what: str) -> Axis:
    low, high = min(values), max(values)
    if given is not None:
        low, high = read_range(given, what)
        return Axis(low, high, round_step([low, high, *(v for v in values if low < v < high)], 12))
    return Axis.covering(low, high, round_step(values, 12), margin=0 if low < high else 1)


def _draw(
    title: str,
    chart: Chart,
    frame: Frame,
    *,
    chance: Segment | None = None,
    shade: bool = False,
    steps: bool = False,
) -> Figure:
    canvas = Canvas()
    room = Room((frame.box[0] + 1, 1, WIDTH - 1, frame.box[3] - 1))
    paths = [_in_steps(curve) if steps else curve for curve in chart.curves]
    sentences = [title, frame.describe(), *_describe(chart, frame)]
    if shade and paths:
        area = [(paths[0][0][0], 0), *paths[0], (paths[0][-1][0], 0)]
        canvas.line(map(frame.at, area), SHADING, closed=True)
        sentences.append(f"The area under the {'first ' * (len(paths) > 1)}curve is shaded.")
    canvas.include(frame.drawing)

    legend = []
    for index, (curve, path, name) in enumerate(zip(chart.curves, paths, chart.names, strict=True)):
        style = paint("", SERIES[index], width=2.25, dash=DASHES[index])
        runs = _visible_runs(path, frame)
        canvas.lines(runs, style)
        for run in runs if any(chart.mark_names) else ():
            room.add_line(run)
        if len(curve) <= FEW_VERTICES:
            vertices = [frame.at(point) for point in curve if frame.holds(point)]
            vertex_symbol(SERIES[index]).draw(canvas, vertices)
        if name:
            legend.append((line_symbol(style), name))
    if chance:
        style = paint("", "muted", width=1, dash="4 3")
        canvas.line(map(frame.at, chance), style)
        room.add_line(map(frame.at, chance))
        legend.append((line_symbol(style), "Chance"))
        sentences.append(f"The chance line joins {' and '.join(map(write_point, chance))}.")

    spots = [frame.at(mark) for mark in chart.marks]
    DOT.draw(canvas, spots)
    names_at = defaultdict(list)
    for spot, name in zip(spots, chart.mark_names, strict=True):
        room.add_marker(spot, DOT.radius)
        if name:
            names_at[spot].append(name)
    for spot, names in names_at.items():
        annotate(canvas, room, spot, ", ".join(names), gap=DOT.radius + 0.5)
    return canvas.figure(draw_legend(canvas, frame.bottom, legend), sentences)


def _in_steps(curve: list[Point]) -> list[Point]:
    path = [(0.0, curve[0][1]), curve[0]]
    for (previous_recall, _), point in pairwise(curve):
        path += [(previous_recall, point[1]), point]
    return path


def _visible_runs(path: list[Point], frame: Frame) -> list[list[Point]]:
    """The stretches of a path that lie within the axes, on the page."""
    xs, ys = zip(*path, strict=True)
    if frame.holds((min(xs), min(ys))) and frame.holds((max(xs), max(ys))):
        return [[frame.at(point) for point in path]]
    runs: list[list[Point]] = []
    for segment in pairwise(path):
        if part := frame.visible(segment):
            if not runs or part[0] != segment[0]:
                runs.append([frame.at(part[0])])
            runs[-1].append(frame.at(part[1]))
    return runs


def _describe(chart: Chart, frame: Frame) -> Iterator[str]:
    for curve, name, dash in zip(chart.curves, chart.names, _DASH_NAMES, strict=False):
        subject = f"Curve {name} ({dash})" if name else "The curve"
        if len(curve) <= FEW_VERTICES:
            shown = write_points(point for point in curve if frame.holds(point))
        else:
            shown = _outline(curve, frame)
        yield f"{subject} passes through {shown}." if shown else ""
    for mark, name in zip(chart.marks, chart.mark_names, strict=True):
        yield f"Marked point{f' {name}' if name else ''} is at {write_point(mark)}."


def _outline(curve: list[Point], frame: Frame) -> str:
    """Evenly spaced points of a smooth curve, and its extremes, as closely as the eye reads."""
    heights = [y for _, y in curve]
    picks = {round(step * (len(curve) - 1) / 12) for step in range(13)}
    picks |= {heights.index(min(heights)), heights.index(max(heights))}
    dx, dy = (round_step([0, axis.step / 3], 10) for axis in (frame.x, frame.y))
    shown = filter(frame.holds, (curve[index] for index in sorted(picks)))
    return ", ".join(
        f"about ({write_number(round(x / dx) * dx)}, {write_number(round(y / dy) * dy)})"
        for x, y in shown
    )
