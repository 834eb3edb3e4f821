"""A formula part's key: the drawn values go in, and the symbols stay."""

import ast
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

import numpy as np

from .compiler import CONSTANTS
from .errors import ExpressionError, LimitError, did_you_mean
from .expression import Expression
from .functions import FUNCTIONS
from .meter import Run, Scope
from .noise import as_fraction, denoise
from .operators import add
from .syntax import parse
from .values import NUMBERS, bounded, describe, leaves, truth

Builder = Callable[[Scope, Run], ast.expr]
_ALGEBRA = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow)
_KEPT_EXACT = frozenset({"sqrt", "ln", "exp"})
_SHORT_DECIMAL = 10_000


class FormulaKey:
    """Compiled once; `source` gives one variant's key as text for `grading.read_formula`."""

    def __init__(self, source: str, symbols: Collection[str], names: Collection[str]) -> None:
        self._symbols = frozenset(symbols)
        self._known = frozenset(names) - self._symbols
        self.names: frozenset[str] = frozenset()
        self._build = self._compile(parse(source))

    def source(self, scope: Scope, run: Run) -> str:
        return ast.unparse(self._build(scope, run))

    def _compile(self, node: ast.expr) -> Builder:
        if isinstance(node, ast.Name) and node.id not in self._known:
            if node.id in self._symbols or node.id in ("e", "pi"):
                return lambda scope, run: node
            if node.id not in CONSTANTS:
                advice = did_you_mean(node.id, self._known | self._symbols)
                raise ExpressionError(
                    f"`{node.id}` is neither a variable nor one of the `symbols`.{advice}",
                    node.lineno - 1,
                )
        if not self._has_symbol(node):
            return self._value(node)
        if build := self._algebra(node):
            return build
        raise ExpressionError(
            "A symbol can be used only with `+ - * / **`, in a function such as `exp`, "
            "or in a branch of `a if condition else b`.",
            node.lineno - 1,
        )

    def _has_symbol(self, tree: ast.expr) -> bool:
        return any(isinstance(n, ast.Name) and n.id in self._symbols for n in ast.walk(tree))

    def _expression(self, node: ast.expr) -> Expression:
        expression = Expression(node, self._known)
        self.names |= expression.names
        return expression

    def _value(self, node: ast.expr) -> Builder:
        """A piece with no symbols. An irrational one keeps its form: `sqrt(2)`, not 1.414…"""
        is_call = isinstance(node, ast.Call)
        keeps_form = not is_call or ast.unparse(node).partition("(")[0] in _KEPT_EXACT
        exact_form = self._algebra(node) if keeps_form else None
        expression = self._expression(node)

        def build(scope: Scope, run: Run) -> ast.expr:
            # Strings hold pieces of formula, so `2 * piece` is algebra and not repetition.
            form = None
            if exact_form and any(_holds_text(scope.get(name)) for name in expression.names):
                form = exact_form(scope, run)
                if self._has_symbol(form):
                    return form
            value = expression.evaluate(scope, run)
            if type(value) is str:
                return parse(value.replace("−", "-"))
            if type(value) not in NUMBERS:
                raise ExpressionError(f"A formula can hold numbers, but not {describe(value)}.")
            if rational := _rational(bounded(value)):
                return rational
            try:
                return form or (exact_form(scope, run) if exact_form else _number(value))
            except LimitError:
                raise
            except ExpressionError:
                # A step on the way is not a single number.
                return _number(value)

        return build

    def _algebra(self, node: ast.expr) -> Builder | None:
        match node:
            case ast.BinOp(op=operator) if isinstance(operator, _ALGEBRA):
                left, right = self._compile(node.left), self._compile(node.right)
                return lambda scope, run: _tidy(left(scope, run), operator, right(scope, run))
            case ast.UnaryOp(op=ast.USub()):
                operand = self._compile(node.operand)
                return lambda scope, run: _negate(operand(scope, run))
            case ast.UnaryOp(op=ast.UAdd()):
                return self._compile(node.operand)
            case ast.IfExp():
                test = self._expression(node.test)
                yes, no = self._compile(node.body), self._compile(node.orelse)
                return lambda scope, run: (yes if truth(test.evaluate(scope, run)) else no)(
                    scope, run
                )
            case ast.Call(func=ast.Name() as function, keywords=[]):
                if function.id not in FUNCTIONS and function.id in self._known | self._symbols:
                    raise ExpressionError(f"Write `{function.id} * (...)` to multiply.")
                arguments = [self._compile(argument) for argument in node.args]
                return lambda scope, run: ast.Call(function, [a(scope, run) for a in arguments], [])
        return None


def formula_source(source: str, symbols: Collection[str], scope: Scope, run: Run) -> str:
    """`source` with every symbol-free piece evaluated."""
    return _formula_key(source, frozenset(symbols), frozenset(scope)).source(scope, run)


_formula_key = lru_cache(maxsize=512)(FormulaKey)


def _holds_text(value: Any) -> bool:
    return type(value) is not np.ndarray and str in map(type, leaves(value))


def _number(value: Any) -> ast.expr:
    return _negate(ast.Constant(-value)) if value < 0 else ast.Constant(value)


def _rational(value: float) -> ast.expr | None:
    fraction = as_fraction(value)
    if fraction is None:
        return None
    if fraction.denominator == 1:
        return _number(fraction.numerator)
    if _SHORT_DECIMAL % fraction.denominator == 0:
        return _number(denoise(value))
    size = ast.BinOp(_number(abs(fraction.numerator)), ast.Div(), _number(fraction.denominator))
    return _negate(size) if value < 0 else size


def _negated(node: ast.expr) -> ast.expr | None:
    """What follows the minus sign, if the node has one."""
    return node.operand if isinstance(node, ast.UnaryOp) and type(node.op) is ast.USub else None


def _negate(node: ast.expr) -> ast.expr:
    return _negated(node) or ast.UnaryOp(ast.USub(), node)


def _is(node: ast.expr, number: int) -> bool:
    return isinstance(node, ast.Constant) and node.value == number


def _tidy(left: ast.expr, operator: ast.operator, right: ast.expr) -> ast.expr:
    """Students see the key, so it should not read `1*x + -3*y + 0*z + 8 - 1`."""
    if isinstance(operator, ast.Add | ast.Sub):
        adds = isinstance(operator, ast.Add)
        if _is(right, 0):
            return left
        if isinstance(left, ast.BinOp) and isinstance(left.op, ast.Add | ast.Sub):
            match left.right, right:
                case ast.Constant(int() | float() as a), ast.Constant(int() | float() as b):
                    constant = add(a if isinstance(left.op, ast.Add) else -a, b if adds else -b)
                    return _tidy(left.left, ast.Add(), _number(denoise(constant)))
        if _is(left, 0):
            return right if adds else _negate(right)
        if size := _negated(right):
            return ast.BinOp(left, ast.Sub() if adds else ast.Add(), size)
    elif _is(right, 1):
        return left
    elif isinstance(operator, ast.Mult):
        if size := _negated(left):
            return _negate(_tidy(size, operator, right))
        if _is(left, 0) or _is(right, 0):
            return ast.Constant(0)
        if _is(left, 1):
            return right
    return ast.BinOp(left, operator, right)
