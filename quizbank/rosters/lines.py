"""The roll numbers and names by which a university knows a course's students."""

from collections.abc import Iterable
from typing import Literal

from django.db.models import Exists, OuterRef

from quizbank.courses.models import Course, Membership
from quizbank.rosters.models import Invitation, RosterLine

Detail = Literal["name", "number"]


def recorded(course: Course, detail: Detail) -> dict[str, str]:
    """By the address on the roster."""
    return dict(course.roster_lines.exclude(**{detail: ""}).values_list("email", detail))


def record(course: Course, detail: Detail, pairs: Iterable[tuple[str, str]]) -> None:
    """Each (address, value) replaces any that the address had."""
    RosterLine.objects.bulk_create(
        [RosterLine(course=course, email=email, **{detail: value}) for email, value in pairs],
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["course", "email"],
        update_fields=[detail],
    )


def forget_unused() -> None:
    """A line goes once its course has neither an invitation nor a student with its address."""
    course, email = OuterRef("course"), OuterRef("email")
    RosterLine.objects.filter(
        ~Exists(Invitation.objects.filter(course=course, email=email)),
        ~Exists(Membership.objects.filter(course=course, user__email=email)),
    ).delete()
