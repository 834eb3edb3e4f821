"""Reading an answer that is a formula in a part's symbols."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from grading.equivalence import equivalent
from grading.limits import MAX_FUNCTIONS, MAX_SYMBOL_POWER, Unreadable
from grading.points import Range
from grading.probe import is_costly
from grading.reader.evaluate import DIVISION_BY_ZERO, evaluate
from grading.reader.names import Vocabulary, vocabulary_of
from grading.reader.normalise import normalise
from grading.reader.parser import parse
from grading.reader.sides import read_sides
from grading.reader.tree import Node, walk
from grading.reader.typeset import typeset


@dataclass(frozen=True, slots=True)
class Formula:
    tree: Node

    @property
    def latex(self) -> str:
        return typeset(self.tree)


def read_formula(typed: str, symbols: Iterable[str]) -> Formula:
    """Read a typed formula, or a key in Python's syntax, or raise Unreadable."""
    vocabulary = vocabulary_of(tuple(symbols))
    *earlier, last = read_sides(normalise(typed), lambda side: _read_side(side, vocabulary))
    if len(earlier) > 2:
        raise Unreadable("That is too many steps. Give the last one alone.")
    if not all(equivalent(side, last, {}) for side in earlier):
        raise Unreadable("The sides of your answer are not equal. Give one formula.")
    return Formula(last)


def formulas_agree(
    typed: Formula, key: Formula, ranges: Mapping[str, Range] = MappingProxyType({})
) -> bool:
    """Whether the two are equal wherever both are defined, within any ranges of the symbols."""
    return equivalent(typed.tree, key.tree, ranges)


def _read_side(text: str, vocabulary: Vocabulary) -> Node:
    tree = parse(text.removesuffix(" bits"), vocabulary)
    if sum(map(is_costly, walk(tree))) > MAX_FUNCTIONS:
        raise Unreadable(f"That has more than {MAX_FUNCTIONS} functions and roots. Simplify it.")
    if _check_constants(tree):
        evaluate(tree)
    return tree


def _check_constants(node: Node) -> bool:
    """Refuse a constant with no value, such as ln(0). Say whether the node is a constant."""
    constant = list(map(_check_constants, node.args))
    if all(constant):
        return node.kind != "symbol"
    for place, argument in enumerate(node.args):
        if constant[place]:
            value = evaluate(argument)
            if (node.kind, place) == ("/", 1) and not value:
                raise Unreadable(DIVISION_BY_ZERO)
            if (node.kind, place) == ("^", 1) and abs(value) > MAX_SYMBOL_POWER:
                raise Unreadable(f"That power is too large: the limit is {MAX_SYMBOL_POWER}.")
    return False
