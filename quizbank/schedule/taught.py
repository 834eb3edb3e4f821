"""What a course teaches, and what it has taught so far."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet

from quizbank.accounts.models import User
from quizbank.bank.models import Template, Topic
from quizbank.courses.models import Course
from quizbank.courses.roles import CourseRole
from quizbank.schedule.models import ScheduledTopic
from quizbank.site.memo import fresh_for

WEEK = timedelta(weeks=1)


@fresh_for(seconds=10)
def any_schedule() -> bool:
    return ScheduledTopic.objects.filter(course__archived_at=None).exists()


def _lines_for(student: User) -> Iterable[tuple[str, date, str]]:
    """Each slug with its day and its course's time zone, the earliest first."""
    if not any_schedule():
        return ()
    theirs = ScheduledTopic.objects.filter(
        course__archived_at=None,
        course__memberships__user=student.pk,
        course__memberships__role=CourseRole.STUDENT,
        course__memberships__removed_at=None,
    )
    return theirs.values_list("topic__slug", "taught_from", "course__time_zone")


def schedule_for(student: User) -> dict[str, date]:
    """By slug and in order, the day from which this student is taught each topic.

    It is empty if none of their courses has a schedule. Of two courses, the earlier day holds.
    """
    days: dict[str, date] = {}
    for slug, day, _ in _lines_for(student):
        days.setdefault(slug, day)
    return days


def taught_so_far(student: User, now: datetime) -> list[str]:
    """As `taught_by`, where each course's day begins in its own zone."""
    lines = list(_lines_for(student))
    today = {zone: now.astimezone(ZoneInfo(zone)).date() for zone in {line[2] for line in lines}}
    return [slug for slug, day, zone in lines if day <= today[zone] or day == lines[0][1]]


def taught_by(schedule: Mapping[str, date], day: date) -> list[str]:
    """The slugs taught by that day. Before the course begins, those of its first day."""
    until = max(day, min(schedule.values(), default=day))
    return [slug for slug, taught_from in schedule.items() if taught_from <= until]


def schedule_of(course: Course) -> list[ScheduledTopic]:
    return list(course.schedule.select_related("topic").defer("topic__note"))


def this_week(course: Course, today: date) -> list[Topic]:
    """The topics begun in the last seven days, or else those that were begun last."""
    begun = [each for each in schedule_of(course) if each.taught_from <= today]
    if not begun:
        return []
    since = min(today - WEEK + timedelta(1), begun[-1].taught_from)
    return [each.topic for each in begun if each.taught_from >= since]


def topics_open_to(course: Course) -> QuerySet[Topic]:
    """Those with a question that the course may use."""
    authors = course.memberships.sharing_templates().values("user")
    usable = Template.objects.in_use().filter(Q(owner=None) | Q(shared=True) | Q(owner__in=authors))
    return Topic.objects.filter(pk__in=usable.values("topic")).defer("note")
