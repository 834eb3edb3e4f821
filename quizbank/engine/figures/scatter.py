"""Points in the plane, on a grid with equal scales."""

from math import ceil, hypot
from typing import Any

from .arguments import (
    check_switches,
    read_index,
    read_labels,
    read_list,
    read_names,
    read_number,
    read_point,
    read_points,
)
from .axes import Axis, make_frame, read_range, resolution, round_step
from .geometry import Point
from .overlays import Cut, Line, read_arrow, read_cut
from .scene import Scene
from .svg import SERIES, Figure
from .symbols import CLASS_MARKERS, CROSS, STAR

MOST_POINTS = 100
MOST_NAMED_POINTS = 26
MOST_GRID_STEPS = 22
LONGEST_NAME = 12

Group = tuple[str, list[int]]  # a class's name, and the indices of its points


def scatter(
    points: Any,
    labels: Any = None,
    *,
    classes: Any = None,
    names: Any = None,
    w: Any = None,
    b: float = 0,
    margins: bool = False,
    shade: bool = False,
    support: Any = (),
    query: Any = None,
    centres: Any = (),
    centre_names: Any = None,
    arrows: Any = (),
    arrow_names: Any = None,
    cuts: Any = (),
    hulls: bool = False,
    x_label: str = "x₁",
    y_label: str = "x₂",
    x_range: Any = None,
    y_range: Any = None,
) -> Figure:
    """Up to 100 `[x, y]` points on a grid with equal scales, with a shape for each class.

    `labels` gives each point's class (up to 4 classes), or is left out for unlabelled points.
    Whole coordinates that span 22 or less each get a grid line.

    - `classes`: names for the legend, in the sorted order of the distinct labels.
    - `names`: one a point, for up to 26 points; "" leaves a point unnamed.
    - `w`, `b`: draw the boundary w·x + b = 0. `margins=true` adds w·x + b = ±1, and `shade=true`
      tints the positive side.
    - `support`: the indices of the points to ring as support vectors.
    - `query`: a point to classify, drawn as a star.
    - `centres`, `centre_names`: up to 8 points, drawn as crosses.
    - `arrows`, `arrow_names`: up to 4, each `[dx, dy]` from the origin or `[start, end]`.
    - `cuts`: up to 16, each `[feature, threshold]`, or `[feature, threshold, from, to]` for one
      that runs only part of the way.
    - `hulls=true`: outline each class's convex hull.
    - `x_label`, `y_label`: the titles of the axes. `x_range`, `y_range`: `[low, high]` that the
      axes must include, to keep them alike in a question and its solution.

    >>> scatter([[1, 1], [0, 2], [3, 3]], [-1, -1, 1], w=[0.5, 0.5], b=-2, margins=true)
    """
    check_switches(margins=margins, shade=shade, hulls=hulls)
    points = read_points(points, "points", 0, MOST_POINTS)
    groups = _read_groups(points, labels, classes)
    if names is not None and len(points) > MOST_NAMED_POINTS:
        raise ValueError(f"names can be shown for at most {MOST_NAMED_POINTS} points.")
    names = read_names(names, "names", len(points), LONGEST_NAME)
    ringed = {
        read_index(index, "Each index in support", len(points))
        for index in read_list(support, "support", 0, len(points))
    }
    queries = [] if query is None else [read_point(query, "query")]
    centres = read_points(centres, "centres", 0, 8)
    centre_names = read_names(centre_names, "centre_names", len(centres), LONGEST_NAME)
    arrows = [read_arrow(arrow) for arrow in read_list(arrows, "arrows", 0, 4)]
    arrow_names = read_names(arrow_names, "arrow_names", len(arrows), LONGEST_NAME)
    cuts = [read_cut(cut) for cut in read_list(cuts, "cuts", 0, 16)]
    lines = _read_lines(w, b, margins=margins, shade=shade)

    shown = [*points, *queries, *centres, *(end for arrow in arrows for end in arrow)]
    scene = Scene(make_frame(*_fit_axes(shown, lines, cuts, x_range, y_range), x_label, y_label))
    if shade:
        scene.shade(lines[0])
    scene.canvas.include(scene.frame.drawing)
    for (name, members), marker, colour in zip(groups, CLASS_MARKERS, SERIES, strict=False):
        own = [points[index] for index in members]
        scene.add_markers(marker, own, [names[index] for index in members], name)
        if hulls and own:
            scene.add_hull(own, colour)
    scene.add_rings(sorted(points[index] for index in ringed))
    scene.add_markers(CROSS, centres, centre_names, "Centres" if len(centres) > 1 else "Centre")
    scene.add_markers(STAR, queries, [""] * len(queries), "Query")
    scene.add_lines(lines)
    scene.add_cuts(cuts)
    for arrow, name in zip(arrows, arrow_names, strict=True):
        scene.add_arrow(arrow, name)
    return scene.figure(points)


def _read_groups(points: list[Point], labels: Any, classes: Any) -> list[Group]:
    # Sorted, since the order in which a template builds its points may give the answer away.
    order = sorted(range(len(points)), key=points.__getitem__)
    if labels is None:
        return [("", order)]
    labels = read_list(labels, "labels (one a point)", len(points))
    texts = read_labels(labels, "labels", len(points), 22)
    is_numeric = not any(isinstance(label, str) for label in labels)
    text_of = dict(zip(labels if is_numeric else texts, texts, strict=True))
    distinct = [text_of[label] for label in sorted(text_of)]
    if len(distinct) > len(CLASS_MARKERS):
        raise ValueError(f"labels can hold at most 4 classes, not {len(distinct)}.")
    if classes is None:
        signed = {"1": "+1"} if "−1" in distinct else {}
        classes = [
            f"Class {signed.get(text, text)}" if is_numeric or len(text) == 1 else text
            for text in distinct
        ]
    classes = read_labels(classes, "classes (one for each distinct label)", len(distinct), 22)
    return [
        (name, [index for index in order if texts[index] == text])
        for name, text in zip(classes, distinct, strict=True)
    ]


def _read_lines(w: Any, b: Any, *, margins: bool, shade: bool) -> list[Line]:
    """The boundary, then its margins."""
    if w is None:
        if margins or shade:
            raise ValueError("margins and shade need a boundary, so give w too.")
        return []
    w, b = read_point(w, "w"), read_number(b, "b")
    if hypot(*w) < 1e-9:
        raise ValueError("w cannot be zero, because then there is no boundary.")
    return [Line(w, b + shift) for shift in ((0, -1, 1) if margins else (0,))]


def _fit_axes(
    points: list[Point], lines: list[Line], cuts: list[Cut], x_range: Any, y_range: Any
) -> tuple[Axis, Axis]:
    values = [[point[axis] for point in points] for axis in (0, 1)]
    for cut in cuts:
        values[cut.feature].append(cut.threshold)
    given = [
        () if limits is None else read_range(limits, what)
        for limits, what in ((x_range, "x_range"), (y_range, "y_range"))
    ]
    extents = [[*own, *limits] or [-3.0, 3.0] for own, limits in zip(values, given, strict=True)]
    middle = (min(extents[0]) + max(extents[0])) / 2, (min(extents[1]) + max(extents[1])) / 2
    for line in lines:
        for own, extent, value in zip(values, extents, line.nearest_to(middle), strict=True):
            own.append(value)
            extent.append(value)

    step = max(round_step(extent, MOST_GRID_STEPS) for extent in extents)
    if points:
        step = max(step, resolution([value for point in points for value in point]))
    axes = []
    for own, extent in zip(values, extents, strict=True):
        padded = [min(own) - step / 2, max(own) + step / 2] if own else []
        axes.append(Axis.covering(min(extent + padded), max(extent + padded), step))
    x, y = axes
    return _at_least(x, 0.75 * y.span), _at_least(y, 0.4 * x.span)


def _at_least(axis: Axis, span: float) -> Axis:
    """Widen an axis at both ends, so that the plot is not a sliver."""
    missing = max(0, ceil((span - axis.span) / axis.step))
    below = missing // 2
    return Axis(axis.low - below * axis.step, axis.high + (missing - below) * axis.step, axis.step)
