"""The homework totals that a fix would move, for its preview."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction

from quizbank.answers.marks import outcome
from quizbank.answers.models import Ruling, ServedVariant
from quizbank.answers.replaying import STUDENTS_A_QUERY, Replayed
from quizbank.answers.rows import Marked
from quizbank.courses.dates import dates_by_student
from quizbank.courses.models import Course
from quizbank.homework.earning import earliest_solved
from quizbank.homework.fixes import fixes_in, is_given_to_all
from quizbank.homework.milestones import milestones_of
from quizbank.homework.scoring import Worksheet, earned_in, worksheets_of
from quizbank.site.batching import batched

Levels = dict[int, dict[tuple[int | None, str], float]]  # by student, topic and goal: a Unix time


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
    course: Course,
    fix: Ruling,
    remarked: Sequence[Marked],
    replayed: Sequence[Replayed],
    everyone: Collection[int],
) -> Iterator[TotalMove]:
    """By a fix that is not yet saved, the variants that it would re-mark and the levels after it.

    Marks to all also reach the rest of `everyone`, the students in the gradebook.
    """
    fixes, by_series = fixes_in(course.pk), defaultdict(list)
    if fix.holds_in_homework:
        fixes.append(fix)
    for marked in remarked:
        by_series[marked.served.series].append(marked)
    sheets = worksheets_of(course.homework.select_related("course").order_by("pk"))
    has_goals = any(sheet.goals for sheet in sheets)
    moved = [r for r in replayed if has_goals and r.at_other_levels and r.mastery.pk in everyone]
    levels = _levels_after(moved)
    for sheet in sheets:
        homework, tasks = sheet.homework, list(map(copy, sheet.tasks))
        for task in tasks:
            task.given_to_all = is_given_to_all(task, fixes)
        fixed, own = Worksheet(homework, tasks), by_series[homework.series]
        students = {marked.served.student_id for marked in own}
        if homework.published and fixed.given != sheet.given:
            students.update(everyone)
        if homework.published and sheet.goals:
            students.update(levels)
        if students:
            yield from _moved(sheet, fixed, students, own, levels)


def _levels_after(replayed: Sequence[Replayed]) -> Levels:
    levels: Levels = {each.mastery.pk: {} for each in replayed}
    for batch in batched(replayed, STUDENTS_A_QUERY):
        remarked = {pk: new for each in batch for pk, new in each.at_other_levels.items()}
        for milestone in milestones_of([each.mastery.pk for each in batch], remarked):
            reached = levels[milestone.student_id]
            reached[milestone.topic_id, milestone.goal] = milestone.reached_at.timestamp()
    return levels


def _moved(
    sheet: Worksheet,
    fixed: Worksheet,
    students: set[int],
    remarked: Sequence[Marked],
    levels: Levels,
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
        if (reached := levels.get(student)) is not None:
            asked = ((place, (task.topic_id, task.goal)) for place, task in sheet.goals.items())
            goals = {place: reached[level] for place, level in asked if level in reached}
        questions = {place: at for place, at in solved[student].items() if place in sheet.questions}
        before = sheet.result(was, dates.closes_at).marks
        after = sheet.result(goals | questions | fixed.given, dates.closes_at).marks
        if before != after:
            yield TotalMove(student, sheet, before, after)
