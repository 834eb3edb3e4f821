"""Who teaches a course. It has one owner, whom nobody can remove."""

from datetime import datetime

from django.db import transaction

from quizbank.accounts.models import Role, User
from quizbank.courses.models import Course, Membership
from quizbank.courses.roles import CourseRole
from quizbank.site.refusal import Refused


def add_instructor(course: Course, email: str) -> User:
    user = User.objects.exclude(role=Role.STUDENT).filter(email=email).first()
    if user is None:
        raise Refused(
            "No instructor has that address. They must sign up, "
            "and the site's administrator must make them an instructor."
        )
    if not course.memberships.instructors().filter(user=user).exists():
        # Nobody has asked them, so being added must not open their templates to the others.
        teaching = {"removed_at": None, "left": False, "shares_templates": False}
        Membership.objects.update_or_create(
            course=course, user=user, defaults=teaching | {"role": CourseRole.INSTRUCTOR}
        )
    return user


def share_templates(course: Course, user: User) -> None:
    course.memberships.instructors().filter(user=user).update(shares_templates=True)


def remove(course: Course, user: User, now: datetime) -> None:
    place = course.memberships.staff().filter(user=user)
    if not place.exclude(role=CourseRole.OWNER).update(removed_at=now):
        raise Refused("Nobody can remove the course's owner, who can hand the course over first.")


@transaction.atomic
def find_an_owner(course: Course, *, without: User) -> None:
    """When its owner's account goes, a course passes to its longest-serving instructor."""
    heir = course.memberships.teaching().exclude(user=without).order_by("joined_at", "pk").first()
    owning = course.memberships.filter(user=without, role=CourseRole.OWNER)
    if heir and owning.update(role=CourseRole.INSTRUCTOR):
        course.memberships.filter(pk=heir.pk).update(role=CourseRole.OWNER)
