"""The promise that every public function makes: a finite result, or an error naming the cause."""

import functools
import math
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
R = TypeVar("R")

PUBLIC_NAMES: list[str] = []


class UndefinedError(ValueError):
    """The quantity does not exist for these arguments, or they are not valid."""


def public(function: Callable[P, R]) -> Callable[P, R]:
    """Export a function from `mlcore`, and so to templates, and keep NaN and infinity out of it."""
    PUBLIC_NAMES.append(function.__name__)
    strict = np.errstate(over="raise", divide="raise", invalid="raise")(function)

    @functools.wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return _finite(strict(*args, **kwargs))
        except ArithmeticError:
            raise UndefinedError(
                f"{function.__name__} meets a number too large or too small to work with"
            ) from None

    return guarded


def _finite(result: Any) -> Any:
    # Adding 0.0 turns −0.0, which would be printed with its sign, into 0.0.
    if isinstance(result, float):
        if not math.isfinite(result):
            raise OverflowError
        return float(result) + 0.0
    if isinstance(result, np.ndarray) and result.dtype.kind == "f":
        if np.count_nonzero(np.isfinite(result)) < result.size:
            raise OverflowError
        return result + 0.0
    if isinstance(result, list):
        return [_finite(item) for item in result]
    return result
