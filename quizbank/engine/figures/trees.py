"""A decision tree, and one split with its class counts."""

from collections.abc import Iterator, Sequence
from typing import Any

from mlcore import tree_path

from .arguments import (
    is_list,
    read_count,
    read_index,
    read_label,
    read_labels,
    read_list,
    read_names,
    total_of,
)
from .branching import Node, draw_tree
from .lettering import NO_BREAK, subscripted, write_number
from .svg import Figure

MOST_LEVELS = 6
MOST_LEAVES = 16
MOST_FEATURES = 20


def tree(root: Any, *, features: Any = None, point: Any = None, path: Any = None) -> Figure:
    """A decision tree, written as nested lists.

    A leaf is its label. A node is one of:

    - `[feature, threshold, left, right]`, going left when `x[feature] <= threshold`;
    - `["Is it windy?", yes, no]`;
    - `["Outlook", [["sunny", child], ["rain", child]]]`, with 2 to 4 named branches.

    The options are:

    - `features`: the features' names, in place of x₁, x₂, ….
    - `point`, for solutions: mark the route that this point takes. The tree must be one that
      `tree_predict` accepts.
    - `path`: mark a route given as the branch taken at each node: "left", "right", or the
      branch's number from 0.

    A tree may have 16 leaves and 6 tests on any route. One too wide for a phone (more than about
    8 short leaves) is set as an indented outline.

    >>> tree([0, 2.5, "A", [1, 4, "B", "A"]], point=[3, 1])
    """
    if point is not None:
        if path is not None:
            raise ValueError("Give point or path, but not both.")
        try:
            path = [side for _, _, side in tree_path(root, point)]
        except ValueError as error:
            raise ValueError(f"The point cannot be followed: {error}. Give path instead.") from None
    node = _TreeReader(features, path).read(root)
    sentences = ["Decision tree.", *_describe(node, [])]
    if node.on_path:
        sentences.append(f"The marked route is: {', '.join(_route(node))}.")
    return draw_tree(node, sentences)


class _TreeReader:
    def __init__(self, features: Any, path: Any) -> None:
        if features is None:
            self.features = [subscripted("x", index + 1) for index in range(MOST_FEATURES)]
        else:
            count = len(read_list(features, "features", 1, MOST_FEATURES))
            self.features = read_labels(features, "features", count, 24)
        self.path = None if path is None else read_list(path, "path", 0, MOST_LEVELS)
        self.leaves = 0

    def read(self, value: Any, branch: str = "", depth: int = 0, *, reached: bool = True) -> Node:
        on_path = reached and self.path is not None
        if not is_list(value):
            self.leaves += 1
            if self.leaves > MOST_LEAVES:
                raise ValueError(f"A tree can have at most {MOST_LEAVES} leaves.")
            if on_path and self.path is not None and len(self.path) > depth:
                raise ValueError("path carries on past a leaf.")
            return Node((read_label(value, "A leaf"),), (), branch, on_path)
        if depth == MOST_LEVELS:
            raise ValueError(f"A tree can have at most {MOST_LEVELS} tests on any route.")
        test, branches = self._read_test(read_list(value, "A node", 2, 4))
        taken = self._branch_taken(len(branches), depth) if on_path else None
        children = tuple(
            self.read(child, label, depth + 1, reached=index == taken)
            for index, (label, child) in enumerate(branches)
        )
        return Node((test,), children, branch, on_path)

    def _read_test(self, node: Sequence[Any]) -> tuple[str, list[tuple[str, Any]]]:
        if len(node) == 4:
            feature = self.features[read_index(node[0], "A node's feature", len(self.features))]
            test = f"{feature} ≤{NO_BREAK}{read_label(node[1], 'A threshold', 12)}"
            return test, [("yes", node[2]), ("no", node[3])]
        if not isinstance(node[0], str):
            raise ValueError(
                "A node must be [feature, threshold, left, right], or start with a test in words."
            )
        test = read_label(node[0], "A test")
        if len(node) == 3:
            return test, [("yes", node[1]), ("no", node[2])]
        pairs = [
            read_list(pair, "A branch ([label, child])", 2)
            for pair in read_list(node[1], "A node's branches", 2, 4)
        ]
        return test, [(read_label(label, "A branch's label", 16), child) for label, child in pairs]

    def _branch_taken(self, count: int, depth: int) -> int | None:
        if self.path is None or depth >= len(self.path):
            return None
        turn = self.path[depth]
        if isinstance(turn, str) and turn in ("left", "right"):
            return 0 if turn == "left" else count - 1
        return read_index(turn, f'path[{depth}], unless it is "left" or "right",', count)


def _describe(node: Node, answers: list[str]) -> Iterator[str]:
    where = f"After {', '.join(answers)}" if answers else "At the root"
    text = node.lines[0]
    yield f"{where}: {'test' if node.children else 'leaf'} {text}{'.' * (text[-1:] != '?')}"
    for child in node.children:
        yield from _describe(child, [*answers, child.branch])


def _route(node: Node) -> Iterator[str]:
    yield node.branch or "root"
    for child in node.children:
        if child.on_path:
            yield from _route(child)


def split_figure(
    children: Any,
    *,
    parent: Any = None,
    classes: Any = None,
    branches: Any = None,
    test: str = "",
) -> Figure:
    """A node split into 2 to 4 children, with the count of each class in every node.

    `children` holds one list of 2 to 4 class counts a child. A count may be short text such as
    "?" or "n".

    - `parent`: the parent's counts. By default they are the children's totals, or "?" where a
      child's count is text.
    - `classes`: the classes' names, in place of A, B, ….
    - `branches`: a label for each child's edge.
    - `test`: a heading for the parent, such as the attribute's name.

    >>> split_figure([[8, 2], [1, "?"]], parent=[9, 7], classes=["Yes", "No"], test="Windy")
    """
    rows = read_list(children, "children", 2, 4)
    count = len(read_list(rows[0], "Each child (one count a class)", 2, 4))
    rows = [read_list(row, "Each child (one count a class)", count) for row in rows]
    counts = [[read_count(cell, "A count") for cell in row] for row in rows]
    totals = [total_of(column) for column in zip(*rows, strict=True)]
    if parent is not None:
        parent = read_list(parent, "parent (one count a class)", count)
        for given, total in zip(parent, totals, strict=True):
            shown = read_count(given, "A count")
            if not isinstance(given, str) and total != "?" and shown != write_number(float(total)):
                raise ValueError("The children's counts must add up to the parent's.")
        totals = list(parent)
    classes = read_labels(
        list("ABCD"[:count]) if classes is None else classes, "classes", count, 16
    )
    branches = read_names(branches, "branches (one a child)", len(rows), 16)
    test = read_label(test, "test")

    def lines(cells: Sequence[str]) -> tuple[str, ...]:
        pairs = zip(classes, cells, strict=True)
        return tuple(f"{name}: {cell}".replace(" ", NO_BREAK) for name, cell in pairs)

    in_parent = lines([read_count(total, "A count") for total in totals])
    nodes = tuple(Node(lines(row), (), label) for row, label in zip(counts, branches, strict=True))
    sentences = [f"A split{f' on {test}' if test else ''}. Parent has {', '.join(in_parent)}."]
    for number, node in enumerate(nodes, start=1):
        label = f" ({node.branch})" if node.branch else ""
        sentences.append(f"Child {number}{label} has {', '.join(node.lines)}.")
    return draw_tree(Node((test, *in_parent) if test else in_parent, nodes), sentences)
