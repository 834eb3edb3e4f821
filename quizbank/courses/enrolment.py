"""Who is in a course. Nothing here deletes a membership, so nobody's work is lost."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.courses import matching
from quizbank.courses.models import Course, Membership
from quizbank.courses.roles import CourseRole
from quizbank.courses.signals import places_changed
from quizbank.site.refusal import Refused

REMOVED = "You were removed from this course. Only its instructors can restore you."


@transaction.atomic
def create_course(name: str, instructor: User) -> Course:
    course = Course.objects.create(name=name)
    Membership.objects.create(course=course, user=instructor, role=CourseRole.OWNER)
    return course


def course_with_code(typed: str) -> Course | None:
    """Case, spaces and dashes do not matter, and a whole join link may be pasted."""
    last_segment = typed.partition("?")[0].strip().rstrip("/").rpartition("/")[2]
    code = "".join(filter(str.isalnum, last_segment)).upper()
    return Course.objects.filter(join_code=code, code_works=True).first()


def check_may_join(course: Course, user: User) -> None:
    if course.archived_at:
        raise Refused("This course has ended. Ask your instructor for this term's code.")
    place = course.memberships.filter(user=user).first()
    if place is None:
        return
    if place.is_staff and place.removed_at is None:
        raise Refused("You teach this course. To open it, ask to be made an instructor again.")
    if place.removed_at and not place.left and not place.is_staff:
        raise Refused(REMOVED)


def join(course: Course, user: User) -> None:
    """With the course's code. A proved address brings the student their line of the roster."""
    admit(course, user)
    if user.email_proved:
        matching.match_proved(course, timezone.now(), user)


def admit(course: Course, user: User) -> Membership:
    check_may_join(course, user)
    place, created = Membership.objects.get_or_create(course=course, user=user)
    if not created:
        gone = Membership.objects.filter(pk=place.pk).exclude(removed_at=None)
        free = gone.exclude(role=CourseRole.STUDENT, left=False)
        free.update(removed_at=None, left=False, role=CourseRole.STUDENT)
    return place


@transaction.atomic
def leave(course: Course, user: User, now: datetime) -> None:
    course.memberships.students().filter(user=user).update(
        removed_at=now, left=True, struck_off=False
    )
    places_changed.send(course, now=now)


@transaction.atomic
def remove_student(course: Course, user: User, now: datetime) -> None:
    """One who has left only goes from the gradebook: restoring them stays their own choice."""
    course.memberships.filter(user=user, left=True).update(struck_off=True)
    course.memberships.students().filter(user=user).update(removed_at=now, left=False)
    places_changed.send(course, now=now)


def restore_student(course: Course, user: User) -> None:
    place = course.memberships.filter(user=user, role=CourseRole.STUDENT, left=False)
    if not place.update(removed_at=None):
        # Being in a course shares one's mastery, so only the student can undo leaving.
        raise Refused(f"{user.name} chose to leave, and can rejoin with the course's code.")
