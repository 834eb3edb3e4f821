"""A variant: one draw of a template, and the record from which it reopens."""

import json
import logging
from collections.abc import Iterable, Mapping
from fractions import Fraction
from random import Random
from typing import Any

from quizbank.engine.compiled import Passage
from quizbank.engine.expressions import Replaying, Run
from quizbank.engine.faults import DrawError, Rejection
from quizbank.engine.kinds.base import Mark, Part, PartTemplate, State
from quizbank.engine.template import Template
from quizbank.engine.values import Values

RECORD_FORMAT = 1
UNSHOWABLE = "<p>This could not be worked out for your numbers. Please report the problem.</p>"

logger = logging.getLogger(__name__)

Record = Mapping[str, Any]
Samples = dict[str, list[Any]]  # by variable: what each of its sampler calls gave


class Variant:
    """Rendering returns safe HTML, or raises `DrawError`."""

    strict = False  # an author wants to see a hint or solution fail; a student must keep the page

    def __init__(
        self,
        template: Template,
        samples: Samples,
        all_parts: Iterable[Part],
        values: Values,
        *,
        only: str | None = None,
        plain: bool = False,
    ) -> None:
        self.template = template
        self.samples = samples
        self.only = only
        self.plain = plain
        self._values = values
        self._question: str | None = None
        self.marked: dict[tuple[str, ...], tuple[Mark, ...]] = {}  # see engine.marking
        self._all_parts = tuple(all_parts)  # the solution names even those that are not served
        self.parts = tuple(part for part in self._all_parts if only in (None, part.name))

    @property
    def scope(self) -> Mapping[str, Any]:
        """The variables, and each part's key under its name."""
        return self._values.scope

    @property
    def values(self) -> dict[str, Any]:
        return {variable.name: self.scope[variable.name] for variable in self.template.variables}

    def question(self) -> str:
        if self._question is None:
            self._question = self.template.question.html(self.scope)
        return self._question

    def hint(self, index: int) -> str:
        return self._explanation(self.template.hints[index])

    def solution(self) -> str:
        return "".join(map(self._explanation, self.solution_steps))

    @property
    def solution_steps(self) -> list[Passage]:
        return self.template.solution_steps(self.only)

    def _explanation(self, passage: Passage) -> str:
        try:
            return passage.html(self.scope_for(passage))
        except DrawError as error:
            if self.strict:
                raise
            logger.warning("%s:%d: %s", self.template.id, error.line, error)
            return UNSHOWABLE

    def scope_for(self, passage: Passage) -> Mapping[str, Any]:
        """The scope, with each key that `passage` names in the form that is fit to show."""
        named = (part for part in self._all_parts if part.name in passage.names)
        return {**self.scope, **{part.name: part.in_solution for part in named}}

    def widened(self, name: str, tolerance: Fraction) -> "Variant":
        """This variant with a wider range on one part, for a regrade."""
        return self._with(self._part(name).widened(tolerance))

    def accepting(self, name: str, spelling: str) -> "Variant":
        """This variant with one more right spelling of one part, for a regrade."""
        return self._with(self._part(name).accepting(spelling))

    def _part(self, name: str) -> Part:
        return next(part for part in self._all_parts if part.name == name)

    def _with(self, changed: Part) -> "Variant":
        parts = [changed if part.name == changed.name else part for part in self._all_parts]
        return Variant(
            self.template, self.samples, parts, self._values, only=self.only, plain=self.plain
        )

    def steps(self, name: str) -> "Steps":
        """The steps of one part, worked out now. A student gets none if that fails."""
        part = self._part(name).template
        try:
            return Steps(self, part.steps)
        except DrawError as error:
            if self.strict:
                raise
            logger.warning("%s:%d: %s", self.template.id, error.line, error)
            return Steps(self, ())

    def record(self) -> dict[str, Any]:
        """All that chance decided, and the keys, ready for JSON. Never send it to a student."""
        record = {
            "format": RECORD_FORMAT,
            "samples": self.samples,
            "parts": {part.name: {"kind": part.kind, **part.state} for part in self._all_parts},
        }
        if self.only:
            record["only"] = self.only
        if self.plain:
            record["plain"] = True
        return record


class Steps(Variant):
    """A part's steps as a variant whose parts they are, so they are shown and marked as any are.

    Nothing about them is stored: they follow from the samples, the order of any options included.
    """

    def __init__(self, whole: Variant, written: Iterable[PartTemplate]) -> None:
        scope, run = dict(whole.scope), Run()
        values = Values(lambda: scope)
        rng = Random(json.dumps(whole.samples, sort_keys=True))
        steps = []
        for step in written:
            state = step.draw(scope, run, rng)
            if isinstance(state, Rejection):
                raise _unfit_step(state)
            scope[step.name] = step.value(state)
            steps.append(step.open(state, values, plain=False))
            if (flaw := steps[-1].flaw(run)) and flaw.misleads:
                raise _unfit_step(flaw)
        super().__init__(whole.template, whole.samples, [*whole._all_parts, *steps], values)
        self.parts = tuple(steps)
        self.strict = whole.strict

    @property
    def solution_steps(self) -> list[Passage]:
        return [step.template.solution for step in self.parts if step.template.solution]

    def working(self, step: Part) -> str:
        """One step's own `solution`, or "" if it has none."""
        return self._explanation(step.template.solution) if step.template.solution else ""


def _unfit_step(rejection: Rejection) -> DrawError:
    return DrawError(
        f"In this step {rejection.reason}. A step never causes a redraw, so mend it or rule such "
        "draws out under `require`.",
        rejection.line,
    )


def reopen(template: Template, record: Record) -> Variant:
    """The variant as it was served, with its stored keys. Nothing is evaluated until needed."""
    states = _stored_states(template, record)

    def work_out() -> dict[str, Any]:
        keys = {part.name: part.value(states[part.name]) for part in template.parts}
        return _replay(template, record["samples"], Run()) | keys

    return _restore(template, record, states, Values(work_out))


def rederive(corrected: Template, record: Record) -> Variant:
    """The same numbers and options under a corrected version, with every key worked out anew.

    The student has already seen these numbers, so no condition or mistake can reject them.
    """
    stored = _stored_states(corrected, record)
    run = Run()
    scope = _replay(corrected, record["samples"], run)
    states = {}
    for part in corrected.parts:
        states[part.name] = part.rederive(stored[part.name], scope, run)
        scope[part.name] = part.value(states[part.name])
    return _restore(corrected, record, states, Values(lambda: scope))


def _restore(
    template: Template, record: Record, states: Mapping[str, State], values: Values
) -> Variant:
    plain = record.get("plain", False)
    parts = [part.open(states[part.name], values, plain=plain) for part in template.parts]
    return Variant(template, record["samples"], parts, values, only=record.get("only"), plain=plain)


def _stored_states(template: Template, record: Record) -> Mapping[str, State]:
    if record.get("format") != RECORD_FORMAT:
        raise DrawError("This question was stored in a format that this release cannot read.")
    states = record["parts"]
    for part in template.parts:
        if states.get(part.name, {}).get("kind") != part.kind:
            raise DrawError(
                f"The question was served with no {part.kind} part called `{part.name}`. Keep "
                "the parts' names and kinds as they were.",
                part.line,
            )
    if len(states) != len(template.parts):
        gone = min(states.keys() - {part.name for part in template.parts})
        raise DrawError(f"The part `{gone}` was served, but this version does not have it.")
    return states


def _replay(template: Template, samples: Samples, run: Run) -> dict[str, Any]:
    sampling = {variable.name for variable in template.variables if variable.samples}
    if unused := samples.keys() - sampling:
        raise DrawError(
            f"Students saw drawn values of `{min(unused)}`, which this version does not draw."
        )
    scope: dict[str, Any] = {}
    for variable in template.variables:
        name, line = variable.name, variable.calculation.line
        if variable.samples and name not in samples:
            raise DrawError(f"No values of `{name}` were drawn at the time.", line)
        run.sampler = sampler = Replaying(samples.get(name, ()))
        scope[name] = variable.calculation.value(scope, run)
        if sampler.used < len(sampler.given):
            raise DrawError(f"This version uses only some of the values drawn for `{name}`.", line)
    return scope
