"""Turns a syntax tree into closures. A kind of node with no method here cannot run at all."""

import ast
import math
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

from . import folding, loops, operators
from .errors import ExpressionError, did_you_mean
from .functions import FUNCTIONS, find_function
from .functions.registry import Function
from .meter import MAX_SYNTAX_DEPTH, Code, Run, Scope, check_items
from .notation.filling import Filling
from .notation.numbers import read_format
from .notation.scanner import Placeholder, find_placeholders
from .syntax import parse
from .values import NUMBERS, bounded, items, truth, weigh, whole

CONSTANTS = {"true": True, "false": False, "none": None, "e": math.e, "pi": math.pi}
CONSTANTS["inf"] = math.inf
_BUILDERS = (ast.List, ast.Tuple, ast.ListComp, ast.GeneratorExp, ast.Call)
_VARIES = object()
_SYMBOLS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"},
    **{ast.Mod: "%", ast.Pow: "**", ast.MatMult: "@", ast.BitAnd: "&", ast.BitOr: "|"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.Gt: ">", ast.LtE: "<=", ast.GtE: ">="},
    **{ast.In: "in", ast.NotIn: "not in"},
}
_REFUSALS: dict[type, str] = {
    ast.Attribute: "A dot cannot follow a value. Use a function, such as `transpose(X)` for `X.T`.",
    ast.Lambda: "`lambda` is a reserved word. Call the variable `lam`.",
    ast.BitXor: "Write `**` for a power: `x ** 2`, not `x ^ 2`.",
    ast.Invert: "Write `not`, or `mask == false` for an array.",
    **dict.fromkeys([ast.Is, ast.IsNot], "Write `==` or `!=` to compare."),
    **dict.fromkeys(
        [ast.Dict, ast.Set, ast.DictComp, ast.SetComp],
        "Braces have no meaning in an expression. Write names bare, and lists in `[ ]`.",
    ),
}


def _refuse(node: ast.AST) -> ExpressionError:
    return ExpressionError(_REFUSALS.get(type(node), "A question cannot use this part of Python."))


def _symbol(operator: ast.AST) -> str:
    if type(operator) not in _SYMBOLS:
        raise _refuse(operator)
    return _SYMBOLS[type(operator)]


class Compiler:
    """Compiles one expression, noting what it reads and how many steps one pass takes."""

    def __init__(self, names: Collection[str], *, may_sample: bool) -> None:
        self.names = names
        self.may_sample = may_sample
        self.read: set[str] = set()
        self.samples = False
        self.steps = 0
        self.loop_names: dict[str, object] = {}
        self._depth = 0
        self._inputs: list[object] = []  # each use of a variable, a sampler or a loop's name

    def compile(self, node: ast.expr) -> Code:
        self.steps += 1
        self._depth += 1
        line = node.lineno - 1
        earlier, outer_loops = len(self._inputs), set(self.loop_names.values())
        try:
            method = getattr(self, f"_{type(node).__name__.lower()}", None)
            if method is None:
                raise _refuse(node)
            if self._depth > MAX_SYNTAX_DEPTH:
                raise ExpressionError("Placeholders in strings are nested too deeply.")
            code = method(node)
        except ExpressionError as error:
            error.line = max(error.line, line)
            raise
        self._depth -= 1
        if isinstance(node, _BUILDERS) and {_VARIES, *outer_loops}.isdisjoint(
            self._inputs[earlier:]
        ):
            code = folding.once(code)
        return _on_line(code, line) if line else code

    def _constant(self, node: ast.Constant) -> Code:
        value = node.value
        if isinstance(value, str):
            parts = find_placeholders(value)
            if any(isinstance(part, Placeholder) for part in parts):
                return self._fill(parts, lambda placeholder: parse(placeholder.source))
        elif type(value) in NUMBERS:
            bounded(value)
        elif value is not None:
            raise _refuse(node)
        return folding.constant(value)

    def _joinedstr(self, node: ast.JoinedStr) -> Code:
        parts: list[str | Placeholder] = []
        trees = {}
        for piece in node.values:
            if isinstance(piece, ast.Constant):
                parts.append(str(piece.value))
            elif isinstance(piece, ast.FormattedValue):
                spec = ast.unparse(piece.format_spec)[2:-1] if piece.format_spec else ""
                placeholder = Placeholder(ast.unparse(piece.value), read_format(spec), 0)
                trees[placeholder] = piece.value
                parts.append(placeholder)
        return self._fill(parts, trees.__getitem__)

    def _fill(
        self, parts: list[str | Placeholder], tree: Callable[[Placeholder], ast.expr]
    ) -> Code:
        return Filling(parts, lambda placeholder: self.compile(tree(placeholder))).string

    def _name(self, node: ast.Name) -> Code:
        name = node.id
        if name in self.loop_names:
            slot = self.loop_names[name]
            self._inputs.append(slot)
            return lambda scope, run: run.loop_values[slot]
        if name not in self.names:
            if name in CONSTANTS:
                return folding.constant(CONSTANTS[name])
            advice = did_you_mean(name, [*self.names, *self.loop_names, *CONSTANTS])
            if len(name) < 5 and all(letter in self.names for letter in name):
                advice = f" To multiply, write `{' * '.join(name)}`."
            if name in FUNCTIONS:
                advice = f" To call the function, write `{name}(...)`.{advice}"
            raise ExpressionError(f"`{name}` is not defined at this point.{advice}")
        self.read.add(name)
        self._inputs.append(_VARIES)
        return folding.variable(name)

    def _list(self, node: ast.List | ast.Tuple) -> Code:
        elements = self._sequence(node.elts)

        def build(scope: Scope, run: Run) -> list[Any]:
            values = elements(scope, run)
            run.charge(weigh(values))
            return values

        return build

    _tuple = _list

    def _sequence(self, nodes: list[ast.expr]) -> Code:
        """The items of a list or the arguments of a call, where `*xs` spreads a list."""
        starred = [isinstance(node, ast.Starred) for node in nodes]
        codes = [self.compile(n.value if isinstance(n, ast.Starred) else n) for n in nodes]
        if not any(starred):
            return _each(*codes)

        def spread(scope: Scope, run: Run) -> list[Any]:
            values = []
            for code, star in zip(codes, starred, strict=True):
                values += items(code(scope, run)) if star else [code(scope, run)]
                check_items(len(values))
            return values

        return spread

    def _listcomp(self, node: ast.ListComp | ast.GeneratorExp) -> Code:
        return loops.comprehension(self, node)

    _generatorexp = _listcomp

    def _binop(self, node: ast.BinOp) -> Code:
        symbol = _symbol(node.op)
        return _binary(symbol, self.compile(node.left), self.compile(node.right))

    def _unaryop(self, node: ast.UnaryOp) -> Code:
        if isinstance(node.op, ast.Invert):
            raise _refuse(node.op)
        operand = self.compile(node.operand)
        if isinstance(node.op, ast.Not):
            return lambda scope, run: not truth(operand(scope, run))
        symbol = "-" if isinstance(node.op, ast.USub) else "+"
        return _binary(symbol, folding.constant(0), operand)

    def _boolop(self, node: ast.BoolOp) -> Code:
        *tests, last = [self.compile(value) for value in node.values]
        decisive = isinstance(node.op, ast.Or)

        def logic(scope: Scope, run: Run) -> Any:
            for test in tests:
                value = test(scope, run)
                if truth(value) is decisive:
                    return value
            return last(scope, run)

        return logic

    def _compare(self, node: ast.Compare) -> Code:
        first = self.compile(node.left)
        links = [
            (symbol, operators.COMPARISONS.get(symbol), self.compile(right))
            for symbol, right in zip(map(_symbol, node.ops), node.comparators, strict=True)
        ]

        def chain(scope: Scope, run: Run) -> Any:
            a, result = first(scope, run), True
            for symbol, on_numbers, right in links:
                if not truth(result):
                    break
                b = right(scope, run)
                if on_numbers and type(a) in NUMBERS and type(b) in NUMBERS:
                    result = on_numbers(a, b)
                else:
                    result = operators.compare(symbol, a, b, run)
                a = b
            return result

        return chain

    def _ifexp(self, node: ast.IfExp) -> Code:
        test, yes, no = map(self.compile, (node.test, node.body, node.orelse))
        return lambda scope, run: (yes if truth(test(scope, run)) else no)(scope, run)

    def _subscript(self, node: ast.Subscript) -> Code:
        container = self.compile(node.value)
        keys = self._sequence(
            node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        )
        return _looked_up(container, keys)

    def _slice(self, node: ast.Slice) -> Code:
        ends = [end and self.compile(end) for end in (node.lower, node.upper, node.step)]

        def build(scope: Scope, run: Run) -> slice:
            start, stop, step = (end and whole(end(scope, run), "An index") for end in ends)
            if step == 0:
                raise ExpressionError("The step of a slice cannot be 0.")
            return slice(start, stop, step)

        return build

    def _call(self, node: ast.Call) -> Code:
        if isinstance(node.func, ast.Attribute | ast.Lambda):
            raise _refuse(node.func)
        if not isinstance(node.func, ast.Name):
            raise ExpressionError("Write `*` to multiply by a bracket: `2 * (x + 1)`.")
        function = find_function(node.func.id, self.names)
        if function.samples and not self.may_sample:
            raise ExpressionError(
                f"`{function.name}` draws at random, so it belongs under `variables`."
            )
        if function.samples:
            self.samples = True
            self._inputs.append(_VARIES)
        function.check_call(node)
        positional = self._sequence(node.args)
        named = {str(keyword.arg): self.compile(keyword.value) for keyword in node.keywords}
        if not named:
            return _called(function, positional)
        return lambda scope, run: function.call(
            positional(scope, run), {name: code(scope, run) for name, code in named.items()}, run
        )


# A template says the same thing in its key, its mistakes and its solution, so these share their
# code to save memory.
@lru_cache(maxsize=256)
def _each(*codes: Code) -> Code:
    return lambda scope, run: [code(scope, run) for code in codes]


@lru_cache(maxsize=256)
def _called(function: Function, arguments: Code) -> Code:
    return lambda scope, run: function.call(arguments(scope, run), {}, run)


@lru_cache(maxsize=256)
def _looked_up(container: Code, keys: Code) -> Code:
    return lambda scope, run: operators.look_up(container(scope, run), keys(scope, run), run)


@lru_cache(maxsize=256)
def _binary(symbol: str, left: Code, right: Code) -> Code:
    on_numbers = operators.ARITHMETIC.get(symbol)

    def binary(scope: Scope, run: Run) -> Any:
        a, b = left(scope, run), right(scope, run)
        if on_numbers and type(a) in NUMBERS and type(b) in NUMBERS:
            return on_numbers(a, b)
        return operators.combine(symbol, a, b, run)

    return binary


def _on_line(code: Code, line: int) -> Code:
    def located(scope: Scope, run: Run) -> Any:
        try:
            return code(scope, run)
        except ExpressionError as error:
            error.line = max(error.line, line)
            raise

    return located
