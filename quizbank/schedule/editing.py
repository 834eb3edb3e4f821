"""Changing a schedule. Its order is that of its days, so the two cannot disagree."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from django.db import transaction

from quizbank.bank.models import Topic
from quizbank.courses.models import Course
from quizbank.courses.wall_clock import zone_named
from quizbank.schedule.models import ScheduledTopic
from quizbank.schedule.taught import WEEK, any_schedule


def set_zone(course: Course, name: str) -> None:
    """To that of the browser in which its days were typed, if it names one."""
    if zone_named(name):
        course.time_zone = name
        course.save(update_fields=["time_zone"])


def add(course: Course, topics: Sequence[Topic], first: date, a_week: int) -> None:
    """A topic that is already there keeps its day."""
    last = course.schedule.count()
    ScheduledTopic.objects.bulk_create(
        (
            ScheduledTopic(
                course=course,
                topic=topic,
                taught_from=first + place // a_week * WEEK,
                position=last,
            )
            for place, topic in enumerate(topics)
        ),
        ignore_conflicts=True,
    )
    any_schedule.forget()


@transaction.atomic
def rearrange(
    course: Course, days: Mapping[int, date], *, earlier: int = 0, remove: int = 0
) -> None:
    """Set these topics' days. Then `earlier` trades places with the topic before it."""
    course.schedule.filter(topic__pk=remove).delete()
    lines = list(course.schedule.select_for_update())
    for line in lines:
        line.taught_from = days.get(line.topic_id, line.taught_from)
    lines.sort(key=lambda line: line.taught_from)
    slots = [line.taught_from for line in lines]
    if at := next((at for at, line in enumerate(lines) if line.topic_id == earlier), 0):
        lines.insert(at - 1, lines.pop(at))
    for position, (line, day) in enumerate(zip(lines, slots, strict=True)):
        line.position, line.taught_from = position, day
    ScheduledTopic.objects.bulk_update(lines, ["position", "taught_from"])


def copy_schedule(source: Course, course: Course, shift: timedelta) -> None:
    lines = list(source.schedule.all())
    for line in lines:
        line.pk, line.course, line.taught_from = None, course, line.taught_from + shift
    ScheduledTopic.objects.bulk_create(lines)
    any_schedule.forget()
