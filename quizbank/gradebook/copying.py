"""Copying a course for another term: its schedule, work and weights, but none of its people."""

from datetime import UTC, date, datetime, timedelta
from string import digits
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils.crypto import get_random_string

from quizbank.accounts.models import User
from quizbank.courses.enrolment import create_course
from quizbank.courses.models import Course
from quizbank.gradebook.assignments import assignments_of, file_under, groups_of
from quizbank.gradebook.models import Assignment, Group
from quizbank.homework import editing
from quizbank.homework.models import Homework
from quizbank.quizzes.course_bank import course_templates
from quizbank.quizzes.models import Quiz
from quizbank.quizzes.teaching import building
from quizbank.schedule.editing import copy_schedule, set_zone
from quizbank.site.refusal import Refused


def first_day(course: Course, zone: ZoneInfo) -> date:
    """That of its schedule, or else of its earliest assignment, or else the day it was made."""
    if first := course.schedule.first():
        return first.taught_from
    times = [
        at for each in assignments_of(course, drafts=True) for at in _times(each).values() if at
    ]
    return min(times, default=course.created_at).astimezone(zone).date()


@transaction.atomic
def copy_course(
    source: Course, owner: User, name: str, starts: date, zone: ZoneInfo, now: datetime
) -> tuple[Course, list[str]]:
    """The copy, whose assignments are drafts, and the titles of any that had to be left out."""
    shift = starts - first_day(source, zone)
    course = create_course(name, owner)
    set_zone(course, source.time_zone)
    copy_schedule(source, course, shift)
    filed, left_out = {}, []
    for assignment, group in groups_of(source, assignments_of(source, drafts=True)).items():
        times = {name: at and _shifted(at, shift, zone) for name, at in _times(assignment).items()}
        try:
            filed[_copy(assignment, course, times, now)] = group
        except Refused:
            left_out.append(assignment.title)
    file_under(course, filed)
    groups = list(source.grade_groups.all())
    for each in groups:
        each.pk, each.course = None, course
    Group.objects.bulk_create(groups)
    return course, left_out


def _copy(
    assignment: Assignment, course: Course, times: dict[str, datetime | None], now: datetime
) -> Assignment:
    """Refused if it names a private question whose author is not in the new course."""
    if isinstance(assignment, Homework):
        named = assignment.tasks.exclude(version=None)
        if named.exclude(version__template__in=course_templates(course.pk)).exists():
            raise Refused
        return editing.duplicate(assignment, course, created_at=now, **times)
    copy = building.duplicate(assignment, course, now)
    # Last term's class knows the old code, and with none the quiz could be sat from anywhere.
    start_code = assignment.start_code and get_random_string(6, digits)
    Quiz.objects.filter(pk=copy.pk).update(start_code=start_code, **times)
    return copy


def _times(assignment: Assignment) -> dict[str, datetime | None]:
    return {"opens_at": assignment.opens_at, "closes_at": assignment.closes_at}


def _shifted(at: datetime, shift: timedelta, zone: ZoneInfo) -> datetime:
    """The same time on the zone's clocks, though they may have changed in between."""
    return (at.astimezone(zone) + shift).astimezone(UTC)
