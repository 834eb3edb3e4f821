"""How far a student has got with each homework."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import QuerySet

from quizbank.accounts.models import User
from quizbank.courses.dates import dates_by_work
from quizbank.courses.models import Course, Dates
from quizbank.homework.models import Homework, HomeworkDates
from quizbank.homework.scoring import Earned, Result, Worksheet, earned_in, worksheets_of
from quizbank.site.paths import path_to


@dataclass(frozen=True)
class Assigned:
    """A homework as one student has it."""

    sheet: Worksheet
    dates: Dates
    earned: Earned | None  # None: they have not started
    now: datetime

    @property
    def title(self) -> str:
        return self.sheet.homework.title

    @property
    def course_name(self) -> str:
        return self.sheet.homework.course.name

    @property
    def url(self) -> str:
        return path_to("homework:work", self.sheet.homework.pk)

    @property
    def due_at(self) -> datetime:
        assert self.dates.closes_at is not None
        return self.dates.closes_at

    @property
    def ends_at(self) -> datetime:
        return self.sheet.ends_at(self.due_at)

    @cached_property
    def result(self) -> Result:
        return self.sheet.result(self.earned or {}, self.due_at)

    def result_at(self, places: Collection[int]) -> Result:
        earned = {place: at for place, at in (self.earned or {}).items() if place in places}
        return self.sheet.result(earned, self.due_at)

    @property
    def done(self) -> int:
        return self.result.done

    @property
    def length(self) -> int:
        return len(self.sheet)

    @property
    def is_complete(self) -> bool:
        return self.done == self.length

    @property
    def has_opened(self) -> bool:
        return self.dates.has_opened(self.now)

    @property
    def is_overdue(self) -> bool:
        return self.now > self.due_at

    @property
    def has_ended(self) -> bool:
        return self.now > self.ends_at

    @property
    def is_to_do(self) -> bool:
        return self.has_opened and not self.has_ended and not self.is_complete


def homework_of(student: User) -> QuerySet[Homework]:
    taken = Course.objects.taken_by(student)
    return Homework.objects.filter(published=True, course__in=taken).select_related("course")


def assigned_to(student_id: int, homeworks: Iterable[Homework], now: datetime) -> list[Assigned]:
    """The soonest due comes first."""
    sheets = worksheets_of(homeworks)
    works = [sheet.homework for sheet in sheets]
    dates = dates_by_work(student_id, works, HomeworkDates.objects.all())
    earned = earned_in(sheets, [student_id])
    assigned = [
        Assigned(sheet, dates[work.pk], earned.get((work.pk, student_id)), now)
        for sheet, work in zip(sheets, works, strict=True)
    ]
    return sorted(assigned, key=lambda each: (each.due_at, each.sheet.homework.pk))


def due_for(student: User, now: datetime) -> list[Assigned]:
    """What is open and unfinished, and can still earn marks."""
    current = homework_of(student).filter(course__archived_at=None)
    return [each for each in assigned_to(student.pk, current, now) if each.is_to_do]
