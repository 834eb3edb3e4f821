"""Who is in a course. Nothing here deletes a membership, so nobody's work is lost."""

from datetime import datetime

from django.db import transaction

from quizbank.accounts.models import Role, User
from quizbank.courses.models import Course, Membership
from quizbank.site.refusal import Refused


@transaction.atomic
def create_course(name: str, instructor: User) -> Course:
    course = Course.objects.create(name=name)
    Membership.objects.create(course=course, user=instructor, teaches=True)
    return course


def course_with_code(typed: str) -> Course | None:
    """Case, spaces and dashes do not matter, and a whole join link may be pasted."""
    last_segment = typed.partition("?")[0].strip().rstrip("/").rpartition("/")[2]
    code = "".join(filter(str.isalnum, last_segment)).upper()
    return Course.objects.filter(join_code=code).first()


def check_may_join(course: Course, user: User) -> None:
    place = course.memberships.filter(user=user).first()
    if place is None:
        return
    if place.teaches and place.removed_at is None:
        raise Refused("You teach this course. To open it, ask to be made an instructor again.")
    if place.removed_at and not place.left and not place.teaches:
        raise Refused("You were removed from this course. Only its instructors can restore you.")


def join(course: Course, user: User) -> None:
    check_may_join(course, user)
    place, created = Membership.objects.get_or_create(course=course, user=user)
    if not created:
        gone = Membership.objects.filter(pk=place.pk).exclude(removed_at=None)
        gone.exclude(teaches=False, left=False).update(removed_at=None, left=False, teaches=False)


def leave(course: Course, user: User, now: datetime) -> None:
    course.memberships.students().filter(user=user).update(removed_at=now, left=True)


def remove_student(course: Course, user: User, now: datetime) -> None:
    course.memberships.students().filter(user=user).update(removed_at=now, left=False)


def restore_student(course: Course, user: User) -> None:
    place = course.memberships.filter(user=user, teaches=False, left=False)
    if not place.update(removed_at=None):
        # Being in a course shares one's mastery, so only the student can undo leaving.
        raise Refused(f"{user.name} chose to leave, and can rejoin with the course's code.")


def add_instructor(course: Course, email: str) -> User:
    user = User.objects.exclude(role=Role.STUDENT).filter(email=email).first()
    if user is None:
        raise Refused(
            "No instructor has that address. They must sign up, "
            "and the site's administrator must make them an instructor."
        )
    if not course.memberships.instructors().filter(user=user).exists():
        # Nobody has asked them, so being added must not open their templates to the others.
        teaching = {"teaches": True, "removed_at": None, "left": False, "shares_templates": False}
        Membership.objects.update_or_create(course=course, user=user, defaults=teaching)
    return user


def share_templates(course: Course, user: User) -> None:
    course.memberships.instructors().filter(user=user).update(shares_templates=True)


@transaction.atomic
def remove_instructor(course: Course, user: User, now: datetime) -> None:
    # The lock stops two instructors from removing each other at the same moment.
    Course.objects.select_for_update().get(pk=course.pk)
    if not course.memberships.teaching().exclude(user=user).exists():
        raise Refused("A course needs an instructor. Add another one first.")
    course.memberships.instructors().filter(user=user).update(removed_at=now)
