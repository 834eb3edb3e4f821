"""An attempt's late saves, each beside the answer that it would replace."""

from dataclasses import dataclass
from datetime import timedelta

from quizbank import engine
from quizbank.answers.display import Verdict
from quizbank.answers.models import Status
from quizbank.answers.rows import logged_rows
from quizbank.quizzes.interventions import as_change
from quizbank.quizzes.models import Attempt, LateSave
from quizbank.quizzes.scoring import outcome_of
from quizbank.quizzes.settling import questions_of
from quizbank.quizzes.sheet import is_overtaken, merged, typed_in


@dataclass(frozen=True, slots=True)
class Comparison:
    late: LateSave
    part: engine.Part
    held: str
    held_verdict: Verdict | None  # None until the attempt is graded
    verdict: Verdict  # what the late answer would get
    made_after: timedelta | None  # the attempt's end; negative if before, None if it is running
    after_results: bool  # it arrived once the student could see their results
    overtaken: bool  # by a later answer, so accepting it changes nothing

    @property
    def made_in_time(self) -> bool:
        return self.made_after is not None and self.made_after <= timedelta(0)


def comparisons(attempt: Attempt) -> list[Comparison]:
    saves = list(attempt.late_saves.all())
    if not saves:
        return []
    questions = questions_of(attempt)
    logged = logged_rows([question.variant_id for question in questions])
    holding = list(attempt.quiz.rulings.all()) if attempt.quiz else []
    undecided = [late for late in saves if not (late.accepted_at or late.dismissed)]
    if_accepted = merged(attempt.sheet, map(as_change, undecided))  # for follow-through
    keys_at = {
        at: outcome_of(attempt, questions[at], holding, ended=False)[1].keys
        for at in {late.position for late in saves}
    }
    rows, released = [], attempt.released_at
    for late in saves:
        question, keys = questions[late.position], keys_at[late.position]
        statuses = {row.part: row.status for row in logged[question.variant_id]}
        boxes = typed_in(if_accepted[late.position]) | {late.part: late.typed.strip()}
        mark = next(mark for mark in engine.mark(keys.variant, boxes) if mark.part == late.part)
        rows.append(
            Comparison(
                late,
                next(part for part in keys.variant.parts if part.name == late.part),
                typed_in(attempt.sheet[late.position])[late.part],
                Verdict(Status(statuses[late.part])) if late.part in statuses else None,
                Verdict.of(mark, keys.status_of(mark)),
                late.made_at - attempt.ended_at if attempt.ended_at else None,
                after_results=released is not None and late.received_at > released,
                overtaken=is_overtaken(late, attempt.sheet),
            )
        )
    return rows
