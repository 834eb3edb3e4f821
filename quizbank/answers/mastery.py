"""Each student's stored mastery: moved by answers as they take effect, or replayed from the log."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

from django.db import IntegrityError, transaction
from django.dispatch import Signal

from grading.mastery import (
    MASTERED_SCORE,
    SOLID_SCORE,
    Learner,
    Observation,
    Pull,
    Shared,
    Step,
    observe,
    standing,
)
from quizbank.answers.evidence import Evidence, shared_in
from quizbank.answers.models import Answer, Mastery, Status
from quizbank.answers.rows import AnswerRow
from quizbank.answers.terms import recent_terms
from quizbank.bank.versions import Published
from quizbank.site.sql import rows

_RIGHT_OR_WRONG = {Status.CORRECT.value: True, Status.INCORRECT.value: False}


# Both are sent inside the transaction.
level_rose = Signal()  # with the new `answers` that left a topic above its earlier level
levels_moved = Signal()  # with the `student_ids` whose replay may have changed any past level


def level_of(score: float | None) -> int:
    return sum((score or 0) >= needed for needed in (SOLID_SCORE, MASTERED_SCORE))


class Judged(Protocol):
    """As much of an answer as mastery goes by."""

    template_id: Any
    part: Any
    status: Any
    diagnosis: Any
    guess_chance: Any
    effective_at: Any


@dataclass(frozen=True, slots=True)
class Change:
    before: Learner
    after: Learner


def learner_of(student_id: int) -> Learner:
    mastery = rows.fetch(Mastery, student_id)
    return Learner.load(mastery.state) if mastery else Learner()


def take_effect(answers: Sequence[tuple[AnswerRow, Published]], now: datetime) -> Change:
    """Move one student's mastery by these answers, and fill in their fields for replay.

    Call it in the transaction that saves them.
    """
    mastery = _locked_mastery(answers[0][0].student_id)
    before = learner = Learner.load(mastery.state)
    terms = recent_terms()
    for answer, version in answers:
        mastery.steps += 1
        answer.step, answer.effective_at = mastery.steps, now
        learner = advance(learner, answer, version.topic.slug, terms.shared(version, answer.part))
    rows.update(mastery, {"state": learner.dump(), "steps": mastery.steps})
    return Change(before, learner)


def history_of(student_id: int) -> list[Answer]:
    """The answers that have taken effect, in the order in which they did."""
    answers = Answer.objects.current().filter(student=student_id, step__isnull=False)
    return list(answers.prefetch_related("topic").order_by("step"))


def replay(history: Iterable[Answer]) -> Learner:
    """The state that a history leads to. Refreshes each answer's derived fields, unsaved."""
    learner = Learner()
    for answer in history:
        assert answer.evidence is not None
        learner = advance(learner, answer, answer.topic.slug, shared_in(answer.evidence))
    return learner


@transaction.atomic
def rebuild_mastery(student_id: int) -> Change:
    mastery = _locked_mastery(student_id)
    history = history_of(student_id)
    logged = [answer.score for answer in history]
    before, after = Learner.load(mastery.state), replay(history)
    moved = [answer for answer, score in zip(history, logged, strict=True) if answer.score != score]
    Answer.objects.bulk_update(moved, ["score", "evidence"], batch_size=200)
    mastery.state = after.dump()
    mastery.steps = max((answer.step or 0 for answer in history), default=0)
    mastery.replays += 1
    mastery.save()
    levels_moved.send(Mastery, student_ids=[student_id])
    return Change(before, after)


def _locked_mastery(student_id: int) -> Mastery:
    while (mastery := rows.fetch(Mastery, student_id, lock=True)) is None:
        with suppress(IntegrityError), transaction.atomic():  # another request may make it first
            return Mastery.objects.create(student_id=student_id, state=Learner().dump())
    return mastery


def advance(learner: Learner, answer: Answer | AnswerRow, topic: str, shared: Shared) -> Learner:
    """Take in one answer, and fill in its evidence and score."""
    assert answer.effective_at is not None
    step = step_of(learner, answer, topic, shared)
    answer.evidence = Evidence(shared, step.item, step.topic).dump()
    answer.score = standing(step.learner, topic, answer.effective_at.timestamp()).score
    return step.learner


def step_of(learner: Learner, answer: Judged, topic: str, shared: Shared) -> Step:
    """Follow-through, blank, unreadable and awarded answers say nothing either way."""
    assert answer.effective_at is not None
    correct = _RIGHT_OR_WRONG.get(answer.status)
    if correct is None:
        return Step(learner, Pull(), Pull())
    observation = Observation(
        topic=topic,
        template=str(answer.template_id),
        part=answer.part,
        correct=correct,
        at=answer.effective_at.timestamp(),
        guess_chance=answer.guess_chance,
        mistake=answer.diagnosis,
    )
    return observe(learner, shared, observation)
