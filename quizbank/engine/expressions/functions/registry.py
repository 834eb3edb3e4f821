"""How a Python function becomes a metered function of the language."""

import ast
import inspect
from collections.abc import Callable
from functools import cached_property
from time import thread_time
from typing import Any, TypeVar

import numpy as np

from ..errors import ExpressionError, did_you_mean
from ..meter import MAX_LIBRARY_ITEMS, Run
from ..values import NUMBERS, admit, leaves, weigh

F = TypeVar("F", bound=Callable[..., Any])
_CALL_STEPS = 10
_LIBRARY_CALL_STEPS = 100
_STEPS_PER_ITEM = 3


class Function:
    """A function by its name in templates.

    If its first parameter is `rng` it is a sampler, and if it is `run` it gets the meter.
    `library` marks the functions of mlcore and the figures, which know nothing of the meter.
    """

    def __init__(
        self, name: str, group: str, python: Callable[..., Any], *, library: bool = False
    ) -> None:
        self.name = name
        self.group = group
        self.python = python
        self.library = library
        first = None if library else next(iter(inspect.signature(python).parameters))
        self.samples = first == "rng"
        self._metered = first == "run"

    @cached_property
    def signature(self) -> inspect.Signature:
        """The parameters as a template sees them."""
        parameters = list(inspect.signature(self.python).parameters.values())
        shown = parameters[1:] if self.samples or self._metered else parameters
        return inspect.Signature([p.replace(annotation=p.empty) for p in shown])

    @property
    def usage(self) -> str:
        written = f"{self.name}{self.signature}".replace("'", '"')
        return (
            written.replace("=True", "=true").replace("=False", "=false").replace("=None", "=none")
        )

    def check_call(self, call: ast.Call) -> None:
        """Refuse, at load, a call whose arguments cannot fit."""
        named = [keyword.arg or "**" for keyword in call.keywords]
        for name in named:
            if name not in self.signature.parameters:
                advice = did_you_mean(name, self.signature.parameters)
                raise ExpressionError(f"`{self.usage}` has no option `{name}`.{advice}")
            if named.count(name) > 1:
                raise ExpressionError(f"`{name}` is given twice.")
        if any(isinstance(argument, ast.Starred) for argument in call.args):
            return
        try:
            self.signature.bind(*call.args, **dict.fromkeys(named))
        except TypeError as error:
            reason = str(error).replace("positional arguments", "arguments without names")
            raise ExpressionError(f"This does not fit `{self.usage}`: {reason}.") from None

    def call(self, positional: list[Any], named: dict[str, Any], run: Run) -> Any:
        size = len(positional)
        for argument in (*positional, *named.values()) if named else positional:
            if type(argument) not in NUMBERS:
                size += weigh(argument)
        run.charge(_CALL_STEPS + _STEPS_PER_ITEM * size)
        try:
            if self.library:
                result = self._call_library(positional, named, size, run)
            elif self.samples:
                if run.sampler is None:
                    raise ExpressionError("Nothing can be drawn at this point.")
                result = run.sampler.give(
                    lambda rng: self.python(rng, *positional, **named),
                    self._shape_drawn(positional, named),
                )
            elif self._metered:
                result = admit(self.python(run, *positional, **named))
            else:
                result = admit(self.python(*positional, **named))
        except ExpressionError as error:
            raise type(error)(f"In `{self.name}`: {error.message}") from None
        except (OverflowError, FloatingPointError, ZeroDivisionError):
            raise ExpressionError(f"In `{self.name}`: The result is not a finite number.") from None
        except ValueError as error:
            raise ExpressionError(f"In `{self.name}`: {str(error)[:300]}") from None
        except (TypeError, LookupError, AttributeError):
            raise ExpressionError(f"These arguments do not suit `{self.usage}`.") from None
        if type(result) not in NUMBERS:
            run.charge(_STEPS_PER_ITEM * weigh(result))
        return result

    def _shape_drawn(self, positional: list[Any], named: dict[str, Any]) -> list[int]:
        """The `size` that a sampler was asked for, as a list of lengths."""
        given = dict(zip(self.signature.parameters, positional, strict=False)) | named
        return [] if given.get("size") is None else leaves(given["size"])

    def _call_library(
        self, positional: list[Any], named: dict[str, Any], size: int, run: Run
    ) -> Any:
        if size > MAX_LIBRARY_ITEMS:
            raise ExpressionError(f"The arguments can hold at most {MAX_LIBRARY_ITEMS:,} items.")
        run.charge(_LIBRARY_CALL_STEPS + size * size // 50)
        started = thread_time()
        with np.errstate(all="raise", under="ignore"):
            result = self.python(*positional, **named)
        run.charge_time(thread_time() - started)
        return admit(result)


class Group:
    """A decorator that gathers functions under one heading of the reference.

    A trailing underscore is dropped from the name, so `sum_` is `sum` in templates.
    """

    def __init__(self, title: str) -> None:
        self.title = title
        self.functions: list[Function] = []

    def __call__(self, python: F) -> F:
        self.functions.append(Function(python.__name__.rstrip("_"), self.title, python))
        return python
