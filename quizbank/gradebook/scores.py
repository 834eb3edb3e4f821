"""Each student's score in each assignment, for the gradebook, its exports and an LMS."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple

from django.db.models import Q, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.courses.dates import class_dates
from quizbank.courses.models import Course, Dates
from quizbank.gradebook.models import Assignment
from quizbank.homework.models import Homework, HomeworkDates
from quizbank.homework.scoring import Earned, Worksheet, earned_in, worksheets_of
from quizbank.quizzes.models import Attempt, Item, Quiz, QuizDates
from quizbank.quizzes.scoring import counted_attempt


class Score(NamedTuple):
    marks: Fraction | None  # None: they have no graded attempt, or have not started the homework
    out_of: Fraction
    counts: bool  # towards the total. With no marks, it was missed and counts as 0
    released: bool = True  # whether the student may see it
    late: bool = False
    attempt: int | None = None  # the number of the one that counts

    @property
    def share(self) -> float:
        return float(self.marks) / float(self.out_of) if self.marks else 0.0

    @property
    def is_missed(self) -> bool:
        return self.counts and self.marks is None


class _Sitting(NamedTuple):
    """What `counted_attempt` reads of an attempt, at a small part of the cost of loading one."""

    number: int
    score: Fraction | None
    out_of: Fraction
    released: bool

    @property
    def share(self) -> Fraction | None:
        return None if self.score is None else self.score / self.out_of


def score(student: User, assignment: Assignment, now: datetime | None = None) -> Score:
    scorer = Scorer(assignment.course, [assignment], now or timezone.now())
    return scorer.scores([student.pk])[student.pk][0]


class Scorer:
    """The same for many at once, in a fixed number of queries. Settle the quizzes beforehand."""

    def __init__(self, course: Course, assignments: Sequence[Assignment], now: datetime) -> None:
        self.course, self.assignments, self.now = course, assignments, now
        self._quizzes = [each for each in assignments if isinstance(each, Quiz)]
        sheets = worksheets_of(each for each in assignments if isinstance(each, Homework))
        self._sheets = {sheet.homework: sheet for sheet in sheets}
        totals: dict[int, Fraction] = defaultdict(Fraction)
        items = Item.objects.filter(quiz__in=self._quizzes).values_list("quiz", "count", "marks")
        for quiz, count, marks in items:
            totals[quiz] += count * marks
        self.out_of = [
            totals[each.pk] if isinstance(each, Quiz) else self._sheets[each].out_of
            for each in assignments
        ]

    def scores(self, student_ids: Collection[int]) -> dict[int, list[Score]]:
        """For each student, one score an assignment."""
        sittings = _sittings(self._quizzes, student_ids)
        earned = earned_in(list(self._sheets.values()), student_ids)
        theirs = Q(student=None) | Q(student__in=student_ids)
        quiz_dates = class_dates(QuizDates.objects.filter(theirs, work__in=self._quizzes))
        due_dates = class_dates(HomeworkDates.objects.filter(theirs, work__in=list(self._sheets)))
        rows: dict[int, list[Score]] = {student: [] for student in student_ids}
        for work, out_of in zip(self.assignments, self.out_of, strict=True):
            if isinstance(work, Quiz):
                of_sittings = cache(partial(_of_sittings, work, out_of))
                for student, row in rows.items():
                    if own := sittings.get((work.pk, student)):
                        row.append(of_sittings(own))
                    else:
                        is_over = work.published and quiz_dates(work, student).has_closed(self.now)
                        row.append(Score(None, out_of, counts=is_over))
            else:
                sheet = self._sheets[work]
                for student, row in rows.items():
                    row.append(
                        self._of_homework(
                            sheet, earned.get((work.pk, student)), due_dates(work, student)
                        )
                    )
        return rows

    def _of_homework(self, sheet: Worksheet, earned: Earned | None, dates: Dates) -> Score:
        """It counts once it is finished or due. Late credit may then still raise it."""
        assert dates.closes_at is not None
        is_due = self.now > dates.closes_at
        if earned is None:
            return Score(None, sheet.out_of, is_due and sheet.homework.published)
        result = sheet.result(earned, dates.closes_at)
        counts = is_due or result.done == len(sheet)
        return Score(result.marks, sheet.out_of, counts, late=result.late > 0)


def _sittings(
    quizzes: Sequence[Quiz], student_ids: Collection[int]
) -> dict[tuple[int, int], tuple[Any, ...]]:
    """By quiz and student. Marks stay as text, so that students who did alike share one `Score`."""
    attempts = Attempt.objects.filter(quiz__in=quizzes, student__in=student_ids).values_list(
        "quiz",
        "student",
        "number",
        *(Cast(name, TextField()) for name in ("score", "out_of")),
        "scores_released",
    )
    found: dict[tuple[int, int], tuple[Any, ...]] = {}
    for row in attempts:
        found[row[:2]] = (*found.get(row[:2], ()), row[2:])
    return found


def _of_sittings(quiz: Quiz, out_of: Fraction, own: Sequence[Any]) -> Score:
    """A quiz counts once an attempt is graded, or once it has closed with none."""
    sittings: Any = [_Sitting(n, s and Fraction(s), Fraction(o), r) for n, s, o, r in own]
    counted = counted_attempt(sittings, quiz.counting)
    if counted is None:
        return Score(None, out_of, counts=False)
    # Naming the best attempt would give a withheld score away, so all must be released.
    released = all(each.released for each in sittings if each.score is not None)
    return Score(counted.score, counted.out_of, True, released, attempt=counted.number)
