"""The tree that the parser builds."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

ZERO = Fraction(0)


class Node(NamedTuple):
    """One step of an expression.

    `kind` is a leaf (number, mixed, symbol, e, pi), an operator (+ - * / ^ negate percent) or a
    function (sqrt, ln, ...). `log` and `root` take the base or the degree as a second argument.
    """

    kind: str
    args: tuple["Node", ...] = ()
    text: str = ""  # a symbol's name, or a number's digits in the form 1234.5e-3
    value: Fraction = ZERO  # of a number or a mixed number


def integer(value: int) -> Node:
    return Node("number", (), str(value), Fraction(value))


def is_integer(node: Node) -> bool:
    return node.kind == "number" and node.text.isdigit()


def unsigned(node: Node) -> Node:
    return node.args[0] if node.kind == "negate" else node


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(node.args)


def has_percent(node: Node) -> bool:
    return any(step.kind == "percent" for step in walk(node))
