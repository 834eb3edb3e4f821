"""Whose marks a course keeps. Only its instructors can take a student off that record."""

from datetime import datetime, timedelta

from django.db.models import Exists, Max, OuterRef, Q

from quizbank.accounts.models import User
from quizbank.answers.models import ServedVariant
from quizbank.courses.models import Course, MembershipQuerySet
from quizbank.courses.roles import CourseRole
from quizbank.courses.roster import Student, class_list

KEPT_FOR = timedelta(days=365)  # so that a course which nobody archives holds nobody for ever


def on_record(places: MembershipQuerySet) -> MembershipQuerySet:
    """The students, and those who chose to leave after starting a quiz or a homework."""
    work = ServedVariant.objects.filter(course=OuterRef("course"), student=OuterRef("user"))
    gone_with_marks = Q(Exists(work), left=True, struck_off=False)
    return places.filter(Q(removed_at=None) | gone_with_marks, role=CourseRole.STUDENT)


def listed_on_record(course: Course, section: str = "") -> list[Student]:
    kept = set(on_record(course.memberships.all()).values_list("user", flat=True))
    return [each for each in class_list(course, section)[0] if each.id in kept]


def marks_needed(student: User, now: datetime) -> dict[Course, datetime]:
    """The running courses that have this student's work, and until when each may keep it."""
    courses = Course.objects.current().filter(
        pk__in=on_record(student.memberships.all()).values("course")
    )
    work = student.variants.filter(course__in=courses, served_at__gt=now - KEPT_FOR)
    last = dict(work.values_list("course").annotate(Max("served_at")))
    return {each: last[each.pk] + KEPT_FOR for each in courses.filter(pk__in=last).order_by("pk")}
