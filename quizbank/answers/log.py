"""Writing marked answers to the log."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from quizbank import engine
from quizbank.answers.mastery import Change, rebuild_mastery, take_effect
from quizbank.answers.models import Answer, ServedVariant
from quizbank.site.sql import rows


def marked_answers(
    served: ServedVariant,
    variant: engine.Variant,
    typed: Mapping[str, str],
    now: datetime,
    marks: Sequence[engine.Mark] = (),
) -> list[Answer]:
    """Mark what was typed: one unsaved first try for each part. Do this outside a transaction.

    Pass `marks` if the engine has already given them.
    """
    return [
        Answer(
            variant=served,
            student_id=served.student_id,
            template_id=served.published.template_id,
            topic_id=served.published.topic.pk,
            part=part.name,
            typed=typed.get(part.name, ""),
            answered_at=now,
            guess_chance=part.guess_chance,
            status=served.status_of(mark),
            value=mark.value,
            diagnosis=mark.diagnosis,
            reveals_key=mark.reveals_key,
        )
        for part, mark in zip(variant.parts, marks or engine.mark(variant, typed), strict=True)
    ]


def append(answers: Sequence[Answer], *, counted: Sequence[Answer], now: datetime) -> Change | None:
    """Log one student's answers. Those of them in `counted` take effect on mastery at once.

    Call it in a transaction that has first claimed the variant or attempt.
    """
    change = take_effect(counted[0].student_id, counted, now) if counted else None
    rows.insert_all(Answer, answers)
    return change


def count_later(answers: Sequence[Answer], now: datetime) -> None:
    """Let one student's logged answers take effect, now that their results are released."""
    if answers:
        take_effect(answers[0].student_id, answers, now)
        filled = ["step", "evidence", "effective_at", "score", "awaits_fold"]
        Answer.objects.bulk_create(
            answers, update_conflicts=True, unique_fields=["id"], update_fields=filled
        )


def withdraw(student_id: int, variant_ids: Collection[int]) -> None:
    """Flag these variants' answers as replaced, and take them out of the student's mastery."""
    answers = Answer.objects.current().filter(variant__in=variant_ids)
    had_effect = answers.filter(step__isnull=False).exists()
    answers.update(replaced=True)
    if had_effect:
        rebuild_mastery(student_id)
