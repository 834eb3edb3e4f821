"""Taylor series about 0, each a list of coefficients from the constant term up."""

import math
from collections.abc import Callable

import numpy as np

from mlcore._arguments import Array, Vector, numbers, one_of, whole
from mlcore._guard import UndefinedError, public
from mlcore._numerics import total

_DERIVATIVES_AT_0: dict[str, Callable[[int], int]] = {
    "exp": lambda k: 1,
    "sin": lambda k: (0, 1, 0, -1)[k % 4],
    "cos": lambda k: (1, 0, -1, 0)[k % 4],
    "ln1p": lambda k: (1 if k % 2 else -1) * math.factorial(k - 1) if k else 0,
}


@public
def taylor_series(function: str, inner: Vector, degree: int) -> Array:
    """The coefficients of 1, x, x², … up to `degree` in the series of function(inner).

    `function` is "exp", "sin", "cos" or "ln1p", which is ln(1 + u). `inner` is a series that
    starts with 0: `[0, 2]` is 2x, and `[0, 0, 1]` is x².

    >>> taylor_series("cos", [0, 2], 2)
    array([ 1.,  0., -2.])
    """
    derivative = _DERIVATIVES_AT_0[one_of(function, "function", *_DERIVATIVES_AT_0)]
    size = whole(degree, "degree", 0, 20) + 1
    u = (numbers(inner, "inner") + [0.0] * size)[:size]
    if u[0]:
        raise UndefinedError("inner must have a constant term of 0")
    powers = [np.eye(size)[0]]
    for _ in range(1, size):
        powers.append(np.convolve(powers[-1], u)[:size])
    terms = np.array([derivative(k) / math.factorial(k) * power for k, power in enumerate(powers)])
    return np.array([total(column) for column in terms.T.tolist()])


@public
def series_limit(top: Vector, power: int) -> float:
    """The limit, as x tends to 0, of a series divided by x to this power.

    Undefined when a lower power is left, so that the ratio grows without bound.

    >>> series_limit([0, 0, 3, 5], 2)
    3.0
    """
    coefficients, power = numbers(top, "top"), whole(power, "power")
    if power >= len(coefficients):
        raise UndefinedError(f"top must go up to the power {power}")
    if any(coefficients[:power]):
        raise UndefinedError("a lower power is left in top, so the limit is not finite")
    return coefficients[power]
