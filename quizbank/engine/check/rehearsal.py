"""Puts one variant through all that a student could do with it."""

from collections.abc import Callable, Iterator
from functools import partial

from grading import Unreadable
from quizbank.engine.expressions import ExpressionError
from quizbank.engine.faults import DrawError
from quizbank.engine.kinds.base import Part
from quizbank.engine.variant import Variant


class Rehearsal:
    """Remembers across a check what it need not try twice, and which lines have applied."""

    def __init__(self) -> None:
        self.applied_lines: set[int] = set()
        self._accepted_keys: set[tuple[str, str]] = set()

    def failures(self, variant: Variant) -> Iterator[DrawError]:
        steps: list[Callable[[], object]] = [
            variant.question,
            *(partial(self._try_part, part) for part in variant.parts),
            *(partial(variant.hint, index) for index in range(variant.template.hint_count)),
            variant.solution,
        ]
        for step in steps:
            try:
                step()
            except DrawError as error:
                yield error

    def _try_part(self, part: Part) -> None:
        part.values.inline(part.template.ask)
        self.applied_lines |= part.rehearse()
        key = (part.name, str(part.state["key"]))
        if key not in self._accepted_keys:
            _try_key(part)
            self._accepted_keys.add(key)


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
