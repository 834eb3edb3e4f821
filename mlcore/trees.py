"""Following, growing and pruning decision trees."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, TypeAlias

from mlcore._arguments import (
    Labels,
    Matrix,
    Vector,
    at_most,
    is_list,
    items,
    labels_of,
    non_negative,
    number,
    one_of,
    point_of,
    points_of,
    same_length,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import places_of, total
from mlcore.splits import _cuts, _gain_by

Tree: TypeAlias = str | list[Any]

MOST_NODES = 255
_SIDES = {"left": 2, "right": 3}


def _tree(tree: Any) -> Tree:
    waiting, seen = [tree], 0
    while waiting:
        node, seen = waiting.pop(), seen + 1
        if seen > MOST_NODES:
            raise UndefinedError(f"the limit is {MOST_NODES} nodes in a tree")
        if isinstance(node, str):
            continue
        if not isinstance(node, list) or len(node) != 4:
            raise UndefinedError(
                "a tree is a label in quotes, or [feature, threshold, left, right]"
            )
        whole(node[0], "a node's feature")
        number(node[1], "a node's threshold")
        waiting += node[2:]
    return tree


def _follow(tree: Tree, x: list[float]) -> tuple[list[tuple[Any, Any, str]], str]:
    """The tests on the way, as (feature, threshold, side taken), and the leaf reached."""
    tests = []
    while not isinstance(tree, str):
        feature, threshold = int(tree[0]), float(tree[1])
        if feature >= len(x):
            raise UndefinedError(f"the tree tests x[{feature}], but x has {len(x)} entries")
        side = "left" if total([x[feature], -threshold]) <= 0 else "right"
        tests.append((feature, threshold, side))
        tree = tree[_SIDES[side]]
    return tests, tree


def _leaves(tree: Tree, depth: int = 0) -> Iterator[tuple[str, int]]:
    if isinstance(tree, str):
        yield tree, depth
    else:
        yield from _leaves(tree[2], depth + 1)
        yield from _leaves(tree[3], depth + 1)


def _examples(X: Matrix | Vector, y: Labels) -> list[tuple[list[float], str]]:
    rows, labels = points_of(X, "X").tolist(), labels_of(y, "y")
    same_length(rows, labels, "X and y")
    if not all(isinstance(label, str) for label in labels):
        raise UndefinedError("y must be labels in quotes, as a tree's leaves are")
    return list(zip(rows, labels, strict=True))


@public
def tree_predict(tree: Tree, x: Vector | float) -> str:
    """The label of the leaf that x reaches.

    A leaf is a label in quotes. A node is [feature, threshold, left, right], with features counted
    from 0, and x goes left when x[feature] ≤ threshold. At most 255 nodes.

    >>> tree_predict([0, 5, "a", [1, 2, "b", "c"]], [7, 2])
    'b'
    """
    return _follow(_tree(tree), point_of(x, "x"))[1]


@public
def tree_path(tree: Tree, x: Vector | float) -> list[list[Any]]:
    """The tests that x meets on the way to its leaf, as rows [feature, threshold, side taken].

    >>> tree_path([0, 5, "a", [1, 2, "b", "c"]], [7, 2])
    [[0, 5.0, 'right'], [1, 2.0, 'left']]
    """
    return [list(test) for test in _follow(_tree(tree), point_of(x, "x"))[0]]


@public
def tree_leaves(tree: Tree) -> list[str]:
    """The labels of a tree's leaves, from left to right.

    >>> tree_leaves([0, 5, "a", [1, 2, "b", "c"]])
    ['a', 'b', 'c']
    """
    return [label for label, _ in _leaves(_tree(tree))]


@public
def tree_depth(tree: Tree) -> int:
    """The most tests on any path from the root to a leaf. A lone leaf has depth 0.

    >>> tree_depth([0, 5, "a", [1, 2, "b", "c"]])
    2
    """
    return max(depth for _, depth in _leaves(_tree(tree)))


@public
def tree_errors(tree: Tree, X: Matrix | Vector, y: Labels) -> int:
    """How many rows of X a tree labels wrongly.

    >>> tree_errors([0, 5, "a", "b"], [[1], [5], [9]], ["a", "b", "b"])
    1
    """
    read = _tree(tree)
    return sum(_follow(read, x)[1] != label for x, label in _examples(X, y))


@public
def prune_tree(tree: Tree, path: Labels, label: str) -> Tree:
    """The tree with one subtree replaced by a leaf.

    `path` lists the turns from the root to that subtree, each "left" or "right"; [] is the root.

    >>> prune_tree([0, 5, "a", [1, 2, "b", "c"]], ["right"], "b")
    [0, 5, 'a', 'b']
    """
    read = _tree(tree)
    if is_list(path) and len(path) == 0:
        return _tree(label)
    turn, *rest = items(path, "path")
    if isinstance(read, str):
        raise UndefinedError("the path runs past a leaf")
    side = _SIDES[one_of(turn, "a turn", *_SIDES)]
    return [*read[:side], prune_tree(read[side], rest, label), *read[side + 1 :]]


@public
def grow_tree(X: Matrix | Vector, y: Labels, *, criterion: str, max_depth: int = 7) -> Tree:
    """The tree that greedy splitting at midpoints builds, until leaves are pure or at `max_depth`.

    `criterion` is "gini", "entropy" or "gain_ratio". Tied splits go to the lowest feature, then the
    lowest threshold, and a tied leaf to the first label in ascending order. At most 100 rows, 10
    features, 10 classes and depth 7.

    >>> grow_tree([1, 2, 3, 4], ["a", "a", "b", "b"], criterion="gini")
    [0, 2.5, 'a', 'b']
    """
    gain, examples = _gain_by(criterion), _examples(X, y)
    at_most(len(examples), 100, "rows")
    at_most(len(examples[0][0]), 10, "features")
    at_most(len({label for _, label in examples}), 10, "classes")

    def grow(here: list[tuple[list[float], str]], depth_left: int) -> Tree:
        labels: list[Any] = [label for _, label in here]
        counts = Counter(sorted(labels))
        features = range(len(here[0][0])) if depth_left and len(counts) > 1 else ()
        splits = [(j, *cut) for j in features for cut in _cuts([x[j] for x, _ in here], labels)]
        if not splits:
            return counts.most_common(1)[0][0]
        gains = [gain(children) for _, _, children in splits]
        j, threshold, _ = splits[places_of(max(gains), gains)[0]]
        left = [(x, label) for x, label in here if x[j] <= threshold]
        right = [(x, label) for x, label in here if x[j] > threshold]
        return [j, threshold, grow(left, depth_left - 1), grow(right, depth_left - 1)]

    return grow(examples, whole(max_depth, "max_depth", 0, 7))


@public
def cost_complexity(error: float, leaves: int, alpha: float) -> float:
    """A tree's error plus a charge for each leaf.

    R(T) + α · |T|. The error may be a count or a rate, with α in the same unit.

    >>> cost_complexity(6, 4, 1.5)
    12.0
    """
    return non_negative(error, "error") + non_negative(alpha, "alpha") * whole(leaves, "leaves", 1)


@public
def pruning_alpha(*, leaf_error: float, subtree_error: float, leaves: int) -> float:
    """The α at which a subtree and a single leaf in its place have equal cost-complexity.

    (R(leaf) − R(subtree)) / (leaves − 1). Above it, pruning wins. Needs at least two leaves.

    >>> pruning_alpha(leaf_error=10, subtree_error=4, leaves=4)
    2.0
    """
    rise = non_negative(leaf_error, "leaf_error") - non_negative(subtree_error, "subtree_error")
    return rise / (whole(leaves, "leaves", 2) - 1)
