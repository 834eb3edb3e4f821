"""Drawing a variant: sample, test each condition as soon as it can be tested, and try again."""

import logging
from collections.abc import Iterator
from random import Random
from typing import Any

from quizbank.engine.expressions import Drawing, Run
from quizbank.engine.faults import DrawError, OverBudgetError, Rejection
from quizbank.engine.template import Template
from quizbank.engine.values import Values
from quizbank.engine.variant import Samples, Variant

# The check asks for one usable try in twenty; then 400 all fail about once in a billion draws.
MAX_TRIES = 400

logger = logging.getLogger(__name__)


def draw(
    template: Template,
    seed: int,
    *,
    only: str | None = None,
    plain: bool = False,
    strict: bool = False,
) -> Variant:
    """The variant for `seed`.

    `only` serves that one part, and `plain` makes number parts demand plain decimals. A try that
    fails is logged and another is made, unless `strict` is set, as an author's preview wants.
    """
    if only is not None and all(part.name != only for part in template.parts):
        raise DrawError(f"`{template.id}` has no part called `{only}`.")
    failure = None
    for outcome in tries(template, seed, only=only, plain=plain):
        if isinstance(outcome, Variant):
            outcome.strict = strict
            return outcome
        if isinstance(outcome, DrawError):
            if strict or isinstance(outcome, OverBudgetError):
                raise outcome
            if failure is None:
                logger.warning("%s:%d: %s (seed %d)", template.id, outcome.line, outcome, seed)
            failure = outcome
    assert isinstance(outcome, Rejection | DrawError)
    raise (
        outcome
        if isinstance(outcome, DrawError)
        else DrawError(
            f"No usable draw was found in {MAX_TRIES} tries: {outcome.reason}. {outcome.remedy}",
            outcome.line,
        )
    )


def tries(
    template: Template, seed: int, *, only: str | None = None, plain: bool = False
) -> Iterator[Variant | Rejection | DrawError]:
    """The outcome of each try for `seed`. All of them share one work budget."""
    rng = Random(seed)
    run = Run()
    for _ in range(MAX_TRIES):
        scope: dict[str, Any] = {}
        try:
            yield _try(template, scope, rng, run, only, plain)
        except DrawError as error:
            error.values = {**error.values, **template.drawn_values(scope)}
            yield error


def _try(
    template: Template, scope: dict[str, Any], rng: Random, run: Run, only: str | None, plain: bool
) -> Variant | Rejection:
    samples: Samples = {}
    for variable in template.variables:
        if variable.samples:
            run.sampler = sampler = Drawing(rng)
            samples[variable.name] = sampler.given
        scope[variable.name] = variable.calculation.value(scope, run)
        if rejection := _unmet(template, variable.name, scope, run):
            return rejection

    values = Values(lambda: scope)
    parts = []
    for written in template.parts:
        state = written.draw(scope, run, rng)
        if isinstance(state, Rejection):
            return state
        scope[written.name] = written.value(state)
        part = written.open(state, values, plain=plain)
        if rejection := _unmet(template, part.name, scope, run) or part.flaw(run):
            return rejection
        parts.append(part)
    return Variant(template, samples, parts, values, only=only, plain=plain)


def _unmet(template: Template, name: str, scope: dict[str, Any], run: Run) -> Rejection | None:
    for condition in template.conditions.get(name, ()):
        if not condition.holds(scope, run):
            return Rejection(
                condition.line,
                f"the condition `{condition.source}` is not met",
                "Loosen it, or build the values so that they meet it.",
            )
    return None
