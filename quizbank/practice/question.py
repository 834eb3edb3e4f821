"""One practice question, and what a student can do with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from django.db import transaction
from django.http import QueryDict

from quizbank import engine
from quizbank.answers.keys import keys_of
from quizbank.answers.log import LogUpdate
from quizbank.answers.log import OvertakenError as OvertakenError
from quizbank.answers.marks import Check, Outcome, Try, outcome
from quizbank.answers.mastery import Change
from quizbank.answers.models import Ruling, ServedVariant, Status
from quizbank.answers.rows import AnswerRow, Marked, Rewrite, logged_rows, row_of, verdict_of
from quizbank.practice.progress import PartProgress, progress_of
from quizbank.practice.steps import Walk, walks_of
from quizbank.site.sql import rows


@dataclass
class Question:
    served: ServedVariant
    variant: engine.Variant  # with the keys that it is marked by
    answers: list[AnswerRow] = field(default_factory=list)
    rulings: Sequence[Ruling] = ()
    step_tries: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def load(cls, served: ServedVariant) -> "Question":
        return cls.of(served, logged_rows([served.pk])[served.pk] if served.revision else ())

    @classmethod
    def of(cls, served: ServedVariant, logged: Sequence[AnswerRow]) -> "Question":
        answers: list[AnswerRow] = []
        step_tries: dict[str, list[str]] = {}
        for row in logged:
            if step := row.part.partition(".")[2]:
                step_tries.setdefault(step, []).append(row.typed)
            else:
                answers.append(row)
        facts, holding = served.facts(), []
        if served.is_homework:
            holding = list(Ruling.objects.filter(course=served.course_id, holds_in_homework=True))
        rulings = served.rulings_among(holding, facts)
        return cls(served, keys_of(facts, rulings).variant, answers, rulings, step_tries)

    @cached_property
    def progress(self) -> list[PartProgress]:
        return progress_of(self.variant, self.answers)

    def boxes(self, typed: Mapping[str, str]) -> dict[str, str]:
        """What is in the boxes. A part that is closed or left empty keeps its last try."""
        return {
            each.part.name: (each.tries_left and typed.get(each.part.name)) or each.typed
            for each in self.progress
        }

    def check(self, typed: Mapping[str, str], now: datetime) -> Change | None:
        """Log a try at each open part with a new answer, unless any of them is unreadable.

        A value that was tried before is not new, so a double click or a reload logs nothing.
        """
        if self.served.finished:
            return None
        boxes = self.boxes(typed)
        marks = zip(self.progress, engine.mark(self.variant, boxes), strict=True)
        sent = [(each, mark) for each, mark in marks if each.tries_left and boxes[mark.part]]
        if any(mark.status in (Status.INVALID, Status.BLANK) for _, mark in sent):
            return None
        earlier = [(mark, each.try_like(boxes[mark.part], mark)) for each, mark in sent]
        if all(before for _, before in earlier):
            return None
        # A new value for one part can make or break the follow-through of another.
        tried = [
            mark.part for mark, before in earlier if not before or before.status != mark.status
        ]
        check = Check(now, boxes, tried, tried if self._unaided() else ())
        marked = self.marked([*self.served.past_checks(), check])
        stored = {"checks": [*(self.served.checks or ()), check.dump()]}
        update = LogUpdate([replace(marked, changes={**marked.changes, **stored})], count_at=now)
        with transaction.atomic():
            change = update.write()
        self._take_in(marked)
        return change

    def _take_in(self, marked: Marked) -> None:
        self.answers = marked.rows_after(self.answers)
        vars(self).pop("progress", None)

    def marked(self, checks: Sequence[Check]) -> Marked:
        """What these checks come to under its rulings. It writes nothing."""
        facts = self.served.facts(None if self.rulings else self.variant)
        found = outcome(facts, checks, self.rulings)
        return marked_practice(self.served, self.rulings, found, self.answers)

    def take_hint(self, number: int) -> None:
        is_next = number == self.served.hints_taken + 1 <= self.variant.template.hint_count
        if is_next and not self.served.finished:
            self._claim(hints_taken=number)

    def take_steps(self, form: QueryDict, now: datetime) -> None:
        """Log any try that the form makes at a step. Steps are help, as a first hint is."""
        for walk in () if self.served.finished else walks_of(self.variant, form, self.step_tries):
            new = walk.new_try(form)
            helped = {"hints_taken": self.served.hints_taken or 1}
            if new:
                step, typed = new
                tries = self.step_tries.setdefault(step.name, [])
                row = self._step_row(walk, step, 2 + len(tries), typed, now)
                marked = self.marked(self.served.past_checks())
                rewrites, changes = (
                    [*marked.rewrites, Rewrite(None, row)],
                    {**marked.changes, **helped},
                )
                with transaction.atomic():
                    LogUpdate([replace(marked, rewrites=rewrites, changes=changes)]).write()
                self._take_in(marked)
                tries.append(typed)
            elif not self.served.hints_taken:
                self._claim(**helped)

    def _step_row(
        self, walk: Walk, step: engine.Part, number: int, typed: str, at: datetime
    ) -> AnswerRow:
        mark = walk.mark(step, typed)
        tried = Try(step, number, typed, at, False, mark.status, mark)
        row = row_of(self.served, self.served.published, tried)
        return replace(row, part=f"{walk.part_name}.{step.name}")

    def marked_with_steps(self, logged: Sequence[AnswerRow]) -> Marked:
        """As it should be stored now. `logged` has its rows, the tries at its steps among them."""
        marked = self.marked(self.served.past_checks())
        rewrites = list(marked.rewrites)
        for walk in walks_of(self.variant, QueryDict(), self.step_tries):
            steps = {f"{walk.part_name}.{step.name}": step for step in walk.steps.parts}
            for old in (row for row in logged if row.part in steps):
                new = self._step_row(
                    walk, steps[old.part], old.try_number, old.typed, old.answered_at
                )
                rewrites += [Rewrite(old, new)] if verdict_of(old) != verdict_of(new) else []
        return replace(marked, rewrites=rewrites)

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


def marked_practice(
    served: ServedVariant, rulings: Sequence[Ruling], found: Outcome, logged: Sequence[AnswerRow]
) -> Marked:
    """A question that has been tried finishes when no part has a try left, whatever the cause."""
    marked = Marked.of(served, rulings, found, logged)
    was_tried = any(each.typed for each in found.tries)
    progress = progress_of(found.keys.variant, marked.rows_after(logged))
    if was_tried and not served.finished and not any(each.tries_left for each in progress):
        return replace(marked, changes={"finished": True})
    return marked
