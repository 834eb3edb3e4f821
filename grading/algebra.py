"""An exact test of two formulas, with sympy, for when too few points can be compared.

That happens when they are defined only on a sliver, or grow past any precision. Functions are
kept as opaque atoms and the size of the expansion is bounded first, so the work is bounded too.
"""

from math import comb
from typing import Any

from grading.reader.tree import Node, is_integer, unsigned, walk

_MOST_TERMS = 100
_MOST_NODES = 60


def provably_equal(first: Node, second: Node) -> bool:
    """Whether the two are the same rational function of their symbols and functions."""
    difference = Node("-", (first, second))
    if not _is_small(difference):
        return False
    import sympy  # half a second and 30 MiB, so only when it is needed

    return bool(_in_lowest_terms(difference, sympy) == 0)


def _is_atom(node: Node) -> bool:
    if node.kind == "^":
        return not is_integer(unsigned(node.args[1]))
    return node.kind not in ("number", "mixed", "+", "-", "*", "/", "negate")


def _is_small(tree: Node) -> bool:
    nodes = list(walk(tree))
    sums = [tree, *(argument for node in nodes if _is_atom(node) for argument in node.args)]
    return len(nodes) <= _MOST_NODES and all(max(_terms(node)) <= _MOST_TERMS for node in sums)


def _terms(node: Node) -> tuple[int, int]:
    """At most how many terms stand above and below the line, once multiplied out."""
    if _is_atom(node) or not node.args:
        return 1, 1
    top, bottom = _terms(node.args[0])
    if node.kind == "negate" or max(top, bottom) > _MOST_TERMS:
        return top, bottom
    if node.kind == "^":
        # Counting one more term than there is also bounds the degree of a lone symbol.
        power = min(int(unsigned(node.args[1]).value), _MOST_TERMS)
        grown = comb(max(top, bottom) + power, power)
        return grown, grown if bottom > 1 or node.args[1].kind == "negate" else 1
    other_top, other_bottom = _terms(node.args[1])
    if node.kind == "*":
        return top * other_top, bottom * other_bottom
    if node.kind == "/":
        return top * other_bottom, bottom * other_top
    return top * other_bottom + other_top * bottom, bottom * other_bottom


def _in_lowest_terms(tree: Node, sympy: Any) -> Any:
    def build(node: Node) -> Any:
        if node.kind in ("number", "mixed"):
            return sympy.Rational(*node.value.as_integer_ratio())
        if _is_atom(node):
            arguments = [sympy.cancel(build(argument)) for argument in node.args]
            return sympy.Symbol(f"{node.kind}:{node.text}{arguments}")
        match node.kind, list(map(build, node.args)):
            case "negate", [value]:
                return -value
            case "+", [left, right]:
                return left + right
            case "-", [left, right]:
                return left - right
            case "*", [left, right]:
                return left * right
            case "/", [left, right]:
                return left / right
            case _, operands:
                return sympy.Pow(*operands)

    return sympy.cancel(build(tree))
