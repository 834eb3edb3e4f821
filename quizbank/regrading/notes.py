"""What students are told of the repairs to their questions."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from quizbank.accounts.models import User
from quizbank.regrading.models import Repaired
from quizbank.regrading.remedies import Award, Unawarding, Unkeeping


def _left_no_trace() -> Q:
    """A take-back that took nothing, and what was given and taken back before they saw a score."""
    others = Repaired.objects.filter(variant=OuterRef("variant"))
    seen_earlier = Exists(others.filter(repair__lt=OuterRef("repair"), before_release=False))
    taken_back = Exists(
        others.filter(
            repair__gt=OuterRef("repair"), repair__kind=Unawarding.kind, before_release=True
        )
    )
    return (
        Q(repair__kind=Unkeeping.kind, old_score=F("new_score"))
        | Q(~seen_earlier, repair__kind__in=[Unawarding.kind, Unkeeping.kind], before_release=True)
        | Q(~seen_earlier, taken_back, repair__kind=Award.kind, before_release=True)
    )


def all_notes() -> QuerySet[Repaired]:
    """A reason may state the key, so show it only where the solution may be shown."""
    return (
        Repaired.objects.select_related("repair")
        .exclude(_left_no_trace())
        .defer("old_record")
        .annotate(
            title=F("variant__version__title"),
            finished=F("variant__finished"),
            attempt_id=F("variant__question__attempt"),
            floor=F("variant__question__floor"),
            position=F("variant__question__position"),
            solutions_released=F("variant__question__attempt__solutions_released"),
        )
    )


def notes_for(student: User) -> QuerySet[Repaired]:
    """On the questions that they have answered, and whose marks they may see."""
    practised = Q(variant__in_quiz=False, variant__in=student.answers.values("variant"))
    released = Q(variant__question__attempt__scores_released=True)
    return all_notes().filter(practised | released, variant__student=student)
