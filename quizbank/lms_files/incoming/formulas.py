"""A Moodle formula, which is PHP, as one of our expressions. It is translated and never run."""

import ast
import math
import re
from collections.abc import Callable, Mapping

from quizbank.engine.expressions import ExpressionError
from quizbank.engine.expressions.syntax import parse
from quizbank.lms_files.incoming.dataset import Dataset
from quizbank.lms_files.incoming.findings import Losses, Unsuitable

MAX_LENGTH = 2000
WILDCARD = re.compile(r"\{([^\W\d][^{}<>\"']{0,80})\}")

_ALLOWED = re.compile(r"[\w\s.,()+*/%-]*", re.ASCII)
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
_SIGNS = {ast.USub: "-", ast.UAdd: "+"}
_SAME = ("abs", "acos", "ceil", "cos", "exp", "floor", "log10", "round", "sin", "sqrt")
# By name and number of arguments.
_FUNCTIONS = {(name, 1): name + "({0})" for name in _SAME} | {
    ("pi", 0): "pi",
    ("log", 1): "ln({0})",
    ("log", 2): "ln({0}) / ln({1})",
    ("log1p", 1): "ln(1 + {0})",
    ("expm1", 1): "exp({0}) - 1",
    ("pow", 2): "{0} ** {1}",
    ("round", 2): "round({0}, {1})",
    ("fmod", 2): "{0} - {1} * int({0} / {1})",
    ("tan", 1): "sin({0}) / cos({0})",
    ("asin", 1): "pi / 2 - acos({0})",
    ("atan", 1): "pi / 2 - acos({0} / sqrt(1 + {0} ** 2))",
    ("atan2", 2): "(-1 if {0} < 0 else 1) * acos({1} / sqrt({0} ** 2 + {1} ** 2))",
    ("sinh", 1): "(exp({0}) - exp(-{0})) / 2",
    ("cosh", 1): "(exp({0}) + exp(-{0})) / 2",
    ("tanh", 1): "sign({0}) * (1 - exp(-2 * abs({0}))) / (1 + exp(-2 * abs({0})))",
    ("deg2rad", 1): "{0} * pi / 180",
    ("rad2deg", 1): "{0} * 180 / pi",
}


_CUTS: dict[str, Callable[[float], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "int": math.trunc,
}


def translate(formula: str, dataset: Dataset, losses: Losses) -> str:
    names = dataset.names
    if len(formula) > MAX_LENGTH:
        raise Unsuitable(f"A formula has more than {MAX_LENGTH:,} characters.")
    stand_ins: dict[str, str] = {}

    def stand_in(wildcard: re.Match[str]) -> str:
        if wildcard[1] not in names:
            raise Unsuitable(f"The file holds no values for the wildcard {wildcard[0]}.")
        # Everything else is put in small letters, so nothing typed can pass for one of these.
        name = f"W{len(stand_ins)}"
        stand_ins[name] = names[wildcard[1]]
        return f" {name} "

    pieces = re.split(r"(\{[^{}]*\})", formula)
    source = "".join(
        WILDCARD.sub(stand_in, piece) if place % 2 else piece.lower()
        for place, piece in enumerate(pieces)
    )
    try:
        if not _ALLOWED.fullmatch(source):
            sign = _ALLOWED.sub("", source)[0]
            why = "is not a power in Moodle" if sign == "^" else "is not arithmetic"
            raise ExpressionError(f"{sign} {why}.")
        tree = parse(_write(parse(" ".join(source.split())), stand_ins))
    except ExpressionError as error:
        raise Unsuitable(
            f"The formula {formula[:80]} cannot be translated: {error.message}"
        ) from None
    if any(_is_cut_otherwise(node, dataset) for node in ast.walk(tree)):
        losses.note(
            f"The formula {formula[:80]} has another value here on some stored rows. Moodle's "
            "rounding error makes floor(0.29*100) 28, where it is 29."
        )
    return ast.unparse(tree)


def _is_cut_otherwise(node: ast.AST, dataset: Dataset) -> bool:
    """Whether PHP, which cuts a float as it stands, gets another whole number."""
    match node:
        case ast.Call(ast.Name(name), [argument]) if name in _CUTS:
            uncut, cut = (dataset.evaluate(ast.unparse(each)) for each in (argument, node))
            pairs = zip(uncut, cut, strict=True)
            return any(x is not None and _CUTS[name](x) != ours for x, ours in pairs)
    return False


def _write(node: ast.expr, names: Mapping[str, str]) -> str:
    """The node in brackets, so that it can be set anywhere."""
    match node:
        case ast.Constant(int() | float() as number):
            written = ast.unparse(ast.Constant(number))
        case ast.Name(name) if name in names:
            written = names[name]
        case ast.UnaryOp(sign, operand) if type(sign) in _SIGNS:
            written = _SIGNS[type(sign)] + _write(operand, names)
        case ast.BinOp(left, ast.Mod(), right):
            # PHP makes both sides whole, and keeps the sign of the left.
            sides = (f"int{_write(side, names)}" for side in (left, right))
            written = _FUNCTIONS["fmod", 2].format(*sides)
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            written = f"{_write(left, names)} {_OPERATORS[type(operator)]} {_write(right, names)}"
        case ast.Call(ast.Name(name), arguments, []):
            written = _call(name, [_write(argument, names) for argument in arguments])
        case _:
            raise ExpressionError("it holds something other than numbers, wildcards and functions.")
    if len(written) > 4 * MAX_LENGTH:
        raise ExpressionError("it is too intricate.")
    return f"({written})"


def _call(name: str, arguments: list[str]) -> str:
    if name in ("min", "max") and len(arguments) > 1:
        return f"{name}([{', '.join(arguments)}])"
    if (name, len(arguments)) not in _FUNCTIONS:
        raise ExpressionError(f"there is no function {name} that takes what it is given here.")
    return _FUNCTIONS[name, len(arguments)].format(*arguments)
