"""Puts one variant through all that a student could do with it."""

from collections.abc import Callable, Iterator
from functools import partial

from grading import Unreadable
from quizbank.engine.compiled import Passage
from quizbank.engine.expressions import ExpressionError, Run
from quizbank.engine.faults import DrawError
from quizbank.engine.kinds.base import Part
from quizbank.engine.variant import Variant


class Rehearsal:
    """Lasts for one check, and remembers what it need not try twice."""

    def __init__(self) -> None:
        self._keys_tried: set[tuple[str, str]] = set()
        self._samples_rendered: set[str] = set()
        self._why_unused: dict[int, str] = {}

    @property
    def never_applied(self) -> dict[int, str]:
        """The line of each mistake or option that no draw has used, with the first reason."""
        return {line: reason for line, reason in self._why_unused.items() if reason}

    def failures(self, variant: Variant, *, render: bool) -> Iterator[DrawError]:
        """Try each key, of parts and steps alike, and each text too if `render` is set."""
        for error in self._failures(variant, render):
            error.values = {**error.values, **variant.template.drawn_values(variant.scope)}
            yield error

    def _failures(self, variant: Variant, render: bool) -> Iterator[DrawError]:
        variant.strict = True
        groups = [variant]
        for part in variant.parts:
            try:
                groups += [variant.steps(part.name)] if part.template.steps else []
            except DrawError as error:
                yield error
        for group in groups:
            yield from self._key_failures(group)
        samples = repr(variant.samples)
        if render and samples not in self._samples_rendered:
            self._samples_rendered.add(samples)
            run = Run()  # the texts share one work budget, however many there are
            for passage in (variant.template.question, *variant.template.hints):
                yield from _failure_of(partial(_render, variant, passage, run))
            for group in groups:
                yield from self._text_failures(group, run)

    def _key_failures(self, variant: Variant) -> Iterator[DrawError]:
        for part in variant.parts:
            key = (part.name, str(part.state["key"]))
            if key not in self._keys_tried:
                self._keys_tried.add(key)
                yield from _failure_of(partial(_try_key, part))

    def _text_failures(self, variant: Variant, run: Run) -> Iterator[DrawError]:
        for passage in (*(part.template.ask for part in variant.parts), *variant.solution_steps):
            yield from _failure_of(partial(_render, variant, passage, run))
        for part in variant.parts:
            yield from _failure_of(partial(self._rehearse, part, run))

    def _rehearse(self, part: Part, run: Run) -> None:
        for line, reason in part.rehearse(run).items():
            self._why_unused[line] = reason and self._why_unused.get(line, reason)


def _failure_of(step: Callable[[], object]) -> Iterator[DrawError]:
    try:
        step()
    except DrawError as error:
        yield error


def _render(variant: Variant, passage: Passage, run: Run) -> None:
    passage.html(variant.scope_for(passage), run)


def _try_key(part: Part) -> None:
    typed = part.right_answer
    try:
        if part.judge(typed).status == "correct" and part.shown_key:
            return
        reason = "It is marked wrong."
    except (Unreadable, ExpressionError) as error:
        reason = str(error)
    raise DrawError(
        f"The grader does not accept the key of `{part.name}`, typed as `{typed}`. {reason} "
        "Change the precision or the ranges, or rule such draws out under `require`.",
        part.template.line,
    )
