"""Lays out and draws boxes joined into a tree, for decision trees and splits."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from .geometry import box_around
from .lettering import LINE_HEIGHT, SMALL, text_width, widest, wrap
from .svg import WIDTH, Canvas, Figure, paint

MARGIN = 5
SIBLING_GAP = 6
INDENT = 18
WRAP_WIDTHS = (220, 130, 90, 64, 44)


@dataclass(frozen=True)
class Node:
    lines: tuple[str, ...]
    children: tuple["Node", ...] = ()
    branch: str = ""  # the label on the edge from its parent
    on_path: bool = False


@dataclass
class Placed:
    """A node with its text wrapped, and its subtree's reach to left and right at each depth."""

    node: Node
    lines: tuple[str, ...]
    branch: tuple[str, ...]
    children: list["Placed"]
    offset: float = 0  # from its parent's centre
    reach: list[tuple[float, float]] = field(default_factory=list)


def draw_tree(root: Node, sentences: Iterable[str]) -> Figure:
    """Draw top-down, wrapping text as need be. A tree too wide for that becomes an outline."""
    canvas = Canvas()
    for wrap_width in WRAP_WIDTHS:
        placed = _place(root, wrap_width)
        left, right = min(side for side, _ in placed.reach), max(side for _, side in placed.reach)
        if right - left <= WIDTH - 2 * MARGIN:
            # Spread a narrow tree out. Scaling every offset alike cannot make boxes meet.
            stretch = min(1.7, (WIDTH - 2 * MARGIN) / (right - left))
            centre = (WIDTH - stretch * (left + right)) / 2
            return canvas.figure(_draw_levels(canvas, placed, centre, stretch), sentences)
    return canvas.figure(_draw_outline(canvas, root, MARGIN, MARGIN + 2) + MARGIN - 4, sentences)


def _wrapped(node: Node, width: float) -> tuple[str, ...]:
    return tuple(part for line in node.lines for part in wrap(line, width))


@lru_cache(maxsize=1024)
def _box_size(lines: tuple[str, ...]) -> tuple[float, float]:
    return max(widest(lines) + 10, 28), len(lines) * LINE_HEIGHT + 10


def _place(node: Node, wrap_width: float) -> Placed:
    """Push each child's subtree as close to its siblings as their outlines allow."""
    children = [_place(child, wrap_width) for child in node.children]
    branch = wrap(node.branch, wrap_width, SMALL) if node.branch else ()
    placed = Placed(node, _wrapped(node, wrap_width), branch, children)
    below: list[tuple[float, float]] = []
    for child in children:
        gaps = (right - left for (_, right), (left, _) in zip(below, child.reach, strict=False))
        child.offset = max(gaps, default=-SIBLING_GAP) + SIBLING_GAP
        for depth, (left, right) in enumerate(child.reach):
            if depth < len(below):
                below[depth] = below[depth][0], right + child.offset
            else:
                below.append((left + child.offset, right + child.offset))
    middle = children[-1].offset / 2 if children else 0
    for child in children:
        child.offset -= middle
    half = max(_box_size(placed.lines)[0], widest(branch, SMALL)) / 2
    placed.reach = [(-half, half), *((left - middle, right - middle) for left, right in below)]
    return placed


def _draw_levels(canvas: Canvas, root: Placed, centre: float, stretch: float) -> float:
    level, top = [(root, centre)], MARGIN + 3.0
    while True:
        floor = top + max(_box_size(placed.lines)[1] for placed, _ in level)
        family = [
            (child, x + stretch * child.offset, x, top + _box_size(placed.lines)[1])
            for placed, x in level
            for child in placed.children
        ]
        branch_lines = max((len(child.branch) for child, *_ in family), default=0)
        rail = floor + 10
        next_top = rail + 14 + branch_lines * LINE_HEIGHT
        # Marked edges go last, so that they lie on top where they share a rail.
        for child, x, parent_x, start in sorted(family, key=lambda entry: entry[0].node.on_path):
            steps = f"M{parent_x:.1f},{start:.1f}V{rail:.1f}H{x:.1f}"
            if child.branch:
                label_height = len(child.branch) * LINE_HEIGHT
                middle = (rail + next_top) / 2
                steps += f"V{middle - label_height / 2:.1f}m0,{label_height + 1}"
                canvas.paragraph((x, middle), child.branch, colour=_ink(child.node), size=SMALL)
            canvas.path(f"{steps}V{next_top:.1f}", _edge_style(child.node))
        for placed, x in level:
            _draw_box(canvas, placed.node, placed.lines, x, top)
        if not family:
            return floor + MARGIN + 3
        level, top = [(child, x) for child, x, *_ in family], next_top


def _draw_outline(canvas: Canvas, node: Node, left: float, top: float) -> float:
    """Draw one node a row, children indented under their parent. Return where the rows end."""
    if node.branch:
        canvas.text(
            (left + 3, top + 13), node.branch, colour=_ink(node), size=SMALL, anchor="start"
        )
    box_left = left + (text_width(node.branch, SMALL) + 8 if node.branch else 0)
    lines = _wrapped(node, WIDTH - MARGIN - box_left - 10)
    width, height = _box_size(lines)
    if box_left + width > WIDTH - 2:
        raise ValueError("The labels do not fit on this figure. Use shorter words.")
    _draw_box(canvas, node, lines, box_left + width / 2, top)
    edges, row = [], top + height + 6
    start = top + (22 if node.branch else height)
    for child in node.children:
        edges.append((child, f"M{left + 8:.1f},{start:.1f}V{row + 13:.1f}h{INDENT - 8}"))
        row = _draw_outline(canvas, child, left + INDENT, row)
    for child, steps in sorted(edges, key=lambda edge: edge[0].on_path):
        canvas.path(steps, _edge_style(child))
    return row


def _draw_box(canvas: Canvas, node: Node, lines: tuple[str, ...], x: float, top: float) -> None:
    width, height = _box_size(lines)
    centre = x, top + height / 2
    fill = "surface" if node.children else "tint"
    style = paint(fill, "accent", width=2.5) if node.on_path else paint(fill, "ink", width=1)
    canvas.rectangle(box_around(centre, width, height), style, radius=3 if node.children else 9)
    canvas.paragraph(centre, lines)


def _edge_style(child: Node) -> str:
    return paint("", "accent", width=2.5) if child.on_path else paint("", "muted", width=1)


def _ink(child: Node) -> str:
    return "accent" if child.on_path else "muted"
