"""The numbers by which a university knows its students, kept for a course's exports."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from quizbank.courses.models import Course, Membership
from quizbank.exchange.models import Invitation, RollNumber


def of_course(course: Course) -> dict[str, str]:
    """By the address on the roster."""
    return dict(course.roll_numbers.values_list("email", "number"))


def record(course: Course, numbers: Iterable[tuple[str, str]]) -> None:
    """Each (address, number) replaces any number that the address had."""
    RollNumber.objects.bulk_create(
        [RollNumber(course=course, email=email, number=number) for email, number in numbers],
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["course", "email"],
        update_fields=["number"],
    )


def forget_unused() -> None:
    """A number goes once its course has neither an invitation nor a student with its address."""
    course, email = OuterRef("course"), OuterRef("email")
    RollNumber.objects.filter(
        ~Exists(Invitation.objects.filter(course=course, email=email)),
        ~Exists(Membership.objects.filter(course=course, user__email=email)),
    ).delete()
