"""A compiled expression."""

import ast
from collections.abc import Collection
from typing import Any

from .compiler import Compiler
from .errors import ExpressionError
from .folding import shared
from .meter import Run, Scope
from .syntax import parse


class Expression:
    """Compiled once, evaluated for each draw. `names` are the variables that it may read."""

    __slots__ = ("_code", "_steps", "names", "samples")

    def __init__(
        self, source: str | ast.expr, names: Collection[str], *, may_sample: bool = False
    ) -> None:
        compiler = Compiler(names, may_sample=may_sample)
        self._code = compiler.compile(parse(source) if isinstance(source, str) else source)
        self._steps = compiler.steps
        self.names: frozenset[str] = shared(frozenset(compiler.read))
        self.samples = compiler.samples

    def evaluate(self, scope: Scope, run: Run) -> Any:
        run.charge(self._steps)
        try:
            return self._code(scope, run)
        except (ArithmeticError, ValueError):
            # Only `inf` gets this far: every other number is bounded as it is made.
            raise ExpressionError("The result is not a finite number.") from None
