"""Samplers' results, recorded as JSON so that a variant reopens with the same values."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from .errors import ExpressionError
from .meter import Draw
from .values import describe


class Drawing:
    """Draws fresh values, and keeps each in `given`."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.given: list[Any] = []

    def give(self, draw: Draw, shape: list[int]) -> Any:
        value = draw(self.rng)
        self.given.append(_encode(value))
        return value


class Replaying:
    """Hands back what a `Drawing` gave, in order."""

    def __init__(self, given: Sequence[Any]) -> None:
        self.given = given
        self.used = 0

    def give(self, draw: Draw, shape: list[int]) -> Any:
        if self.used >= len(self.given):
            raise ExpressionError("This draws more values than the student's question holds.")
        self.used += 1
        value = _decode(self.given[self.used - 1])
        if not _has_shape(value, shape):
            raise ExpressionError("The student's question holds a draw of another size here.")
        return value


def _has_shape(value: Any, shape: list[int]) -> bool:
    if not shape:
        return True
    if not isinstance(value, list | np.ndarray) or len(value) != shape[0]:
        return False
    return len(value) == 0 or _has_shape(value[0], shape[1:])


def _encode(value: Any) -> Any:
    if type(value) is list:
        return [_encode(item) for item in value]
    if type(value) is np.ndarray:
        return {"array": value.tolist(), "type": value.dtype.name}
    if type(value) is float and not value % 1 > 0:
        # A database may hand 2.0 back as 2, and JSON has no infinity.
        return {"float": repr(value)}
    if value is None or isinstance(value, int | float | str):
        return value
    raise ExpressionError(f"A sampler cannot draw {describe(value)}. Draw its numbers instead.")


def _decode(stored: Any) -> Any:
    if type(stored) is list:
        return [_decode(item) for item in stored]
    if type(stored) is not dict:
        return stored
    if "float" in stored:
        return float(stored["float"])
    return np.array(stored["array"], dtype=stored["type"])
