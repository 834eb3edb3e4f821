"""A homework in one line, for its course's staff."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from quizbank.courses.models import Course
from quizbank.homework.models import Homework
from quizbank.homework.scoring import Worksheet, worksheets_of


@dataclass(frozen=True, slots=True)
class HomeworkSummary:
    sheet: Worksheet
    stage: str


def stage_of(homework: Homework, now: datetime) -> str:
    """For those with the usual dates."""
    if not homework.published:
        return "Draft"
    if not homework.dates.has_opened(now):
        return "Scheduled"
    return "Past due" if homework.dates.has_closed(now) else "Open"


def newest_first(course: Course) -> QuerySet[Homework]:
    return course.homework.order_by("-closes_at", "-pk")


def summarise(homeworks: Iterable[Homework], now: datetime) -> list[HomeworkSummary]:
    return [
        HomeworkSummary(each, stage_of(each.homework, now)) for each in worksheets_of(homeworks)
    ]
