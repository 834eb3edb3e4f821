"""One practice question, and the three things that a student can do with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction

from quizbank import engine
from quizbank.answers import log
from quizbank.answers.mastery import Change
from quizbank.answers.models import Answer, ServedVariant, Status
from quizbank.practice.progress import PartProgress, progress_of
from quizbank.site.sql import rows


class OvertakenError(Exception):
    """Another request changed the question first. Load it again and repeat the action."""


@dataclass
class Question:
    served: ServedVariant
    variant: engine.Variant
    answers: list[Answer] = field(default_factory=list)
    _marked: tuple[Mapping[str, str], Sequence[engine.Mark]] | None = None

    @classmethod
    def load(cls, served: ServedVariant) -> "Question":
        answers = served.answers.current().order_by("try_number") if served.revision else []
        return cls(served, served.reopen(), list(answers))

    @property
    def progress(self) -> list[PartProgress]:
        return progress_of(self.variant, self.answers)

    def standing_answers(self, typed: Mapping[str, str]) -> dict[str, str]:
        """What is in the boxes. A part that is closed or left empty keeps its last try."""
        return {
            each.part.name: (each.tries_left and typed.get(each.part.name)) or each.typed
            for each in self.progress
        }

    def marks(self, boxes: Mapping[str, str]) -> Sequence[engine.Mark]:
        """Kept, since the page shows the marks that the check has just logged."""
        if self._marked is None or self._marked[0] != boxes:
            self._marked = boxes, engine.mark(self.variant, boxes)
        return self._marked[1]

    def check(self, typed: Mapping[str, str], now: datetime) -> Change | None:
        """Log a try at each open part with a new answer, unless any of them is unreadable.

        An answer that was tried before is not new, so a double click or a reload logs nothing.
        """
        if self.served.finished:
            return None
        boxes = self.standing_answers(typed)
        marked = log.marked_answers(self.served, self.variant, boxes, now, self.marks(boxes))
        new = []
        for each, answer in zip(self.progress, marked, strict=True):
            if each.tries_left and answer.typed and not each.has_tried(answer.typed):
                answer.try_number = len(each.tries) + 1
                new.append(answer)
        if not new or any(answer.status in (Status.INVALID, Status.BLANK) for answer in new):
            return None
        after = progress_of(self.variant, [*self.answers, *new])
        counted = new if self._unaided() else []
        with transaction.atomic():
            self._claim(finished=not any(each.tries_left for each in after))
            change = log.append(new, counted=counted, now=now)
        self.answers += new
        return change

    def take_hint(self, number: int) -> None:
        is_next = number == self.served.hints_taken + 1 <= self.variant.template.hint_count
        if is_next and not self.served.finished:
            self._claim(hints_taken=number)

    def show_solution(self) -> None:
        if not self.served.finished:
            self._claim(finished=True)

    @property
    def hints(self) -> Sequence[str]:
        taken = min(self.served.hints_taken, self.variant.template.hint_count)
        return [self.variant.hint(index) for index in range(taken)]

    def _unaided(self) -> bool:
        """Feedback on a wrong answer helps with the other parts, as a hint does."""
        return not self.served.hints_taken and all(
            answer.status == Status.CORRECT for answer in self.answers
        )

    def _claim(self, **changes: int) -> None:
        if not rows.claim(self.served, **changes):
            raise OvertakenError
