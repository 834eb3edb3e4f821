"""What students are told of the repairs to their questions."""

from django.db.models import F, Q, QuerySet

from quizbank.accounts.models import User
from quizbank.regrading.models import Repaired


def all_notes() -> QuerySet[Repaired]:
    """A reason may state the key, so show it only where the solution may be shown."""
    return (
        Repaired.objects.select_related("repair__template")
        .defer("old_record")
        .annotate(
            finished=F("variant__finished"),
            attempt_id=F("variant__question__attempt"),
            position=F("variant__question__position"),
            solutions_released=F("variant__question__attempt__solutions_released"),
        )
    )


def notes_for(student: User) -> QuerySet[Repaired]:
    """On the questions that they have answered, and whose marks they may see."""
    practised = Q(variant__in_quiz=False, variant__in=student.answers.values("variant"))
    released = Q(variant__question__attempt__scores_released=True)
    return all_notes().filter(practised | released, variant__student=student)
