"""Comprehensions: the only loops of the language."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from .errors import ExpressionError
from .meter import Code, Run, Scope, check_items
from .values import items, truth, weigh

Binder = Callable[[Any, Run], None]
_MAX_CLAUSES = 6


class Compiler(Protocol):
    """What a comprehension needs of the compiler that meets it."""

    steps: int
    loop_names: dict[str, object]

    def compile(self, node: ast.expr) -> Code: ...


@dataclass(frozen=True)
class _Clause:
    source: Code
    bind: Binder
    conditions: list[Code]


def comprehension(compiler: Compiler, node: ast.ListComp | ast.GeneratorExp) -> Code:
    if len(node.generators) > _MAX_CLAUSES:
        raise ExpressionError(f"A list can be built with at most {_MAX_CLAUSES} `for` clauses.")
    outer_names, steps_before = dict(compiler.loop_names), compiler.steps
    clauses = [
        _Clause(
            compiler.compile(clause.iter),
            _binder(compiler, clause.target),
            [compiler.compile(condition) for condition in clause.ifs],
        )
        for clause in node.generators
    ]
    element = compiler.compile(node.elt)
    compiler.loop_names = outer_names
    steps_per_pass = compiler.steps - steps_before

    def loop(depth: int, results: list[Any], scope: Scope, run: Run) -> None:
        clause = clauses[depth]
        values = items(clause.source(scope, run))
        run.charge(steps_per_pass * len(values))
        for value in values:
            clause.bind(value, run)
            for condition in clause.conditions:
                if not truth(condition(scope, run)):
                    break
            else:
                if depth + 1 < len(clauses):
                    loop(depth + 1, results, scope, run)
                else:
                    results.append(element(scope, run))
        check_items(len(results))

    def build(scope: Scope, run: Run) -> list[Any]:
        results: list[Any] = []
        loop(0, results, scope, run)
        run.charge(weigh(results))
        return results

    return build


def _binder(compiler: Compiler, target: ast.expr) -> Binder:
    """What gives the loop's names their values on each pass."""
    compiler.steps += 1
    if isinstance(target, ast.Name):
        slot = compiler.loop_names[target.id] = object()

        def assign(value: Any, run: Run) -> None:
            run.loop_values[slot] = value

        return assign
    if not isinstance(target, ast.Tuple | ast.List):
        raise ExpressionError("`for` must be followed by a name, or by names with commas between.")
    binders = [_binder(compiler, element) for element in target.elts]

    def unpack(value: Any, run: Run) -> None:
        parts = items(value)
        if len(parts) != len(binders):
            raise ExpressionError(
                f"`for` names {len(binders)} values, but an item has {len(parts)}."
            )
        for bind, part in zip(binders, parts, strict=True):
            bind(part, run)

    return unpack
