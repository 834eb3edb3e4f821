"""The functions that arrive in pasted Python, each as the tree of the arithmetic that it does."""

from collections.abc import Callable

from grading.reader.tree import Node, integer

_ONE, _TWO = integer(1), integer(2)


def _step(kind: str, *fixed: Node) -> Callable[..., Node]:
    return lambda *args: Node(kind, (*args, *fixed))


_square = _step("^", _TWO)

# By name, and then by the number of arguments.
PYTHON_FUNCTIONS: dict[str, dict[int, Callable[..., Node]]] = {
    "log": {1: _step("ln"), 2: _step("log")},
    "log2": {1: _step("log", _TWO)},
    "log10": {1: _step("log", integer(10))},
    "log1p": {1: lambda x: Node("ln", (Node("+", (_ONE, x)),))},
    "exp2": {1: lambda x: Node("^", (_TWO, x))},
    "expm1": {1: lambda x: Node("-", (Node("exp", (x,)), _ONE))},
    "square": {1: _square},
    "hypot": {2: lambda x, y: Node("sqrt", (Node("+", (_square(x), _square(y))),))},
    "add": {2: _step("+")},
    "subtract": {2: _step("-")},
    "multiply": {2: _step("*")},
    **{name: {2: _step("/")} for name in ["divide", "fraction", "rational"]},
    **{name: {2: _step("^")} for name in ["pow", "power"]},
    **{name: {1: _step("abs")} for name in ["fabs", "absolute"]},
}
