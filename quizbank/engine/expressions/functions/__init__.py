"""Every function that a template can call."""

import inspect
from collections.abc import Collection

import mlcore

from ...figures import FIGURES
from ..errors import ExpressionError, did_you_mean
from . import display, lists, matrices, numbers, samplers
from .registry import Function

_OWN_GROUPS = (samplers.group, numbers.group, lists.group, matrices.group, display.group)
_ADVICE = {
    **dict.fromkeys(
        ("rand", "random"),
        "To draw a number, write `integer(2, 9)` or `decimal(0.5, 3, places=1)`.",
    ),
    "log": "`log` could mean any base. Write `ln`, `log2` or `log10`.",
    "randint": "Write `integer(low, high)` to draw a whole number.",
    "uniform": "Write `decimal(low, high, places=2)` to draw a decimal.",
    "pow": "Write `x ** n` for a power.",
}


def _collect() -> dict[str, Function]:
    functions = [function for group in _OWN_GROUPS for function in group.functions]
    for name in mlcore.__all__:
        member = getattr(mlcore, name)
        if inspect.isfunction(inspect.unwrap(member)):
            subject = member.__module__.split(".")[1].replace("_", " ")
            functions.append(Function(name, f"Machine learning: {subject}", member, library=True))
    functions += [Function(name, "Figures", draw, library=True) for name, draw in FIGURES.items()]
    by_name: dict[str, Function] = {}
    for function in functions:
        by_name.setdefault(function.name, function)
    return by_name


FUNCTIONS = _collect()


def find_function(name: str, variables: Collection[str]) -> Function:
    if name in FUNCTIONS:
        return FUNCTIONS[name]
    if name in variables:
        raise ExpressionError(f"`{name}` is a value, not a function. To multiply, write `*`.")
    unknown = f"There is no function called `{name}`.{did_you_mean(name, FUNCTIONS)}"
    raise ExpressionError(_ADVICE.get(name, unknown))
