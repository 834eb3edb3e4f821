"""What a course's fixes do to its homework, beyond the answers that they re-mark."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from quizbank.answers.marks import outcome
from quizbank.answers.models import Ruling, ServedVariant
from quizbank.answers.rows import Marked
from quizbank.answers.rulings import Kind, family_of, in_force, rekeys
from quizbank.bank.versions import published
from quizbank.courses.dates import dates_by_student
from quizbank.courses.models import Course
from quizbank.homework.earning import earliest_solved
from quizbank.homework.models import Task
from quizbank.homework.scoring import Worksheet, earned_in, worksheets_of


def is_given_to_all(task: Task, fixes: Sequence[Ruling]) -> bool:
    """Whether these have written off every part of the question that it names."""
    if task.version is None:
        return False
    links = [(fix.template_id, published(fix.version_id).template_id) for fix in rekeys(fixes)]
    family = family_of(task.version.template_id, links)
    awards = (fix for fix in in_force(fixes) if fix.kind == Kind.AWARD)
    given = {fix.part for fix in awards if fix.template_id in family}
    if not given or "" in given:
        return bool(given)
    return all(part.name in given for part in published(task.version.pk).template.parts)


def _fixes_in(course_id: int) -> list[Ruling]:
    return list(Ruling.objects.filter(course=course_id, holds_in_homework=True))


def note_given(course_id: int) -> None:
    """The one writer of `Task.given_to_all`."""
    fixes, tasks = _fixes_in(course_id), Task.objects.filter(homework__course=course_id)
    for task in tasks.select_related("version").defer("version__source"):
        if is_given_to_all(task, fixes) != task.given_to_all:
            tasks.filter(pk=task.pk).update(given_to_all=not task.given_to_all)


def follow_rulings(instance: Ruling, raw: bool, **_: Any) -> None:
    """Receives `post_save`."""
    if instance.course_id and instance.holds_in_homework and not raw:
        note_given(instance.course_id)


@dataclass(frozen=True, slots=True)
class TotalMove:
    student_id: int
    sheet: Worksheet
    before: Fraction
    after: Fraction

    @property
    def gain(self) -> Fraction:
        return self.after - self.before


def totals_moved(
    course: Course, fix: Ruling, remarked: Sequence[Marked], everyone: Iterable[int]
) -> Iterator[TotalMove]:
    """By a fix that is not yet saved, and the variants that it would re-mark.

    Marks to all also reach the rest of `everyone`, the students in the gradebook.
    """
    fixes, by_series = [*_fixes_in(course.pk), fix], defaultdict(list)
    for marked in remarked:
        by_series[marked.served.series].append(marked)
    for sheet in worksheets_of(course.homework.select_related("course").order_by("pk")):
        homework, tasks = sheet.homework, list(map(copy, sheet.tasks))
        for task in tasks:
            task.given_to_all = is_given_to_all(task, fixes)
        fixed, own = Worksheet(homework, tasks), by_series[homework.series]
        students = {marked.served.student_id for marked in own}
        if homework.published and fixed.given != sheet.given:
            students.update(everyone)
        if students:
            yield from _moved(sheet, fixed, students, own)


def _moved(
    sheet: Worksheet, fixed: Worksheet, students: set[int], remarked: Sequence[Marked]
) -> Iterator[TotalMove]:
    homework = sheet.homework
    solved = earliest_solved(
        ServedVariant.objects.filter(series=homework.series, student__in=students),
        [
            (m.served, outcome(m.served.facts(), m.served.past_checks(), m.rulings))
            for m in remarked
        ],
    )
    earned = earned_in([sheet], students)
    for student, dates in dates_by_student(homework, students).items():
        assert dates.closes_at is not None
        was = earned.get((homework.pk, student), {})
        goals = {place: at for place, at in was.items() if place in sheet.goals}
        questions = {place: at for place, at in solved[student].items() if place in sheet.questions}
        before = sheet.result(was, dates.closes_at).marks
        after = sheet.result(goals | questions | fixed.given, dates.closes_at).marks
        if before != after:
            yield TotalMove(student, sheet, before, after)
