"""Each student's score in each assignment, for the gradebook, its exports and an LMS."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from quizbank.courses.dates import class_dates
from quizbank.courses.models import Course, Dates
from quizbank.gradebook.assignments import given_homework
from quizbank.gradebook.models import Assignment
from quizbank.homework.models import Homework, HomeworkDates
from quizbank.homework.scoring import Earned, Result, Worksheet, earned_in, worksheets_of
from quizbank.quizzes.models import Attempt, Item, Quiz, QuizDates
from quizbank.quizzes.scoring import counted_attempt
from quizbank.site.fields import exact

DatesOf = Callable[[Assignment, int], Dates]


@dataclass(frozen=True)
class Score:
    """Students who did alike share one, so that what it works out is worked out once."""

    marks: Fraction | None  # None: they have no graded attempt, or have not started the homework
    out_of: Fraction
    counts: bool  # towards the total. With no marks, it was missed and counts as 0
    released: bool = True  # whether the student may see it
    late: bool = False
    attempt: int | None = None  # the number of the one that counts

    @cached_property
    def share(self) -> float:
        return float(self.marks) / self.on_offer if self.marks else 0.0

    @cached_property
    def on_offer(self) -> float:
        return float(self.out_of)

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


class Scorer:
    """Any number of scores in a fixed number of queries. Settle the quizzes beforehand."""

    def __init__(self, course: Course, assignments: Sequence[Assignment], now: datetime) -> None:
        self.course, self.assignments, self.now = course, assignments, now
        self._quizzes = [each for each in assignments if isinstance(each, Quiz)]
        sheets = worksheets_of(each for each in assignments if isinstance(each, Homework))
        self._sheets = {sheet.homework: sheet for sheet in sheets}
        # A goal can be reached elsewhere, which earns nothing in a draft that nobody has had.
        hidden = [sheet.homework.pk for sheet in sheets if not sheet.homework.published]
        begun = set(given_homework(course).filter(pk__in=hidden))
        self._given = [s for s in sheets if s.homework.published or s.homework in begun]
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
        earned = earned_in(self._given, student_ids)
        theirs = Q(student=None) | Q(student__in=student_ids)
        quiz_dates = class_dates(QuizDates.objects.filter(theirs, work__in=self._quizzes))
        due_dates = class_dates(HomeworkDates.objects.filter(theirs, work__in=list(self._sheets)))
        columns = [
            self._of_quiz(work, out_of, student_ids, sittings[work.pk], quiz_dates)
            if isinstance(work, Quiz)
            else self._of_homework(self._sheets[work], student_ids, earned, due_dates)
            for work, out_of in zip(self.assignments, self.out_of, strict=True)
        ]
        return {student: scores for student, *scores in zip(student_ids, *columns, strict=True)}

    def _of_quiz(
        self,
        quiz: Quiz,
        out_of: Fraction,
        students: Iterable[int],
        sittings: Mapping[int, Sequence[Any]],
        dates_of: DatesOf,
    ) -> Iterator[Score]:
        """It counts once an attempt is graded, or once it has closed with none."""
        of_sittings = cache(partial(_of_sittings, quiz, out_of))
        not_sat = cache(partial(Score, None, out_of))
        for student in students:
            if own := sittings.get(student):
                yield of_sittings(own)
            else:
                yield not_sat(quiz.published and dates_of(quiz, student).has_closed(self.now))

    def _of_homework(
        self,
        sheet: Worksheet,
        students: Iterable[int],
        earned: Mapping[tuple[int, int], Earned],
        dates_of: DatesOf,
    ) -> Iterator[Score]:
        """It counts once it is finished or due. Late credit may then still raise it."""
        homework, not_started = sheet.homework, cache(partial(Score, None, sheet.out_of))

        @cache
        def of_result(result: Result, is_due: bool) -> Score:
            counts = is_due or result.done == len(sheet)
            return Score(result.marks, sheet.out_of, counts, late=result.late > 0)

        for student in students:
            due_at = dates_of(homework, student).closes_at
            assert due_at is not None
            if (own := earned.get((homework.pk, student))) is None:
                yield not_started(self.now > due_at and homework.published)
            else:
                yield of_result(sheet.result(own, due_at), self.now > due_at)


def _sittings(
    quizzes: Sequence[Quiz], student_ids: Collection[int]
) -> dict[int, dict[int, tuple[Any, ...]]]:
    """By quiz and student. Marks stay as text, so that students who did alike share one `Score`."""
    attempts = Attempt.objects.filter(quiz__in=quizzes, student__in=student_ids).values_list(
        "quiz",
        "student",
        "number",
        *(Cast(name, TextField()) for name in ("score", "out_of")),
        "scores_released",
    )
    found: dict[int, dict[int, tuple[Any, ...]]] = defaultdict(dict)
    for row in attempts:
        of_quiz = found[row[0]]
        of_quiz[row[1]] = of_quiz.get(row[1], ()) + (row[2:],)  # noqa: RUF005 - it is quicker
    return found


def _of_sittings(quiz: Quiz, out_of: Fraction, own: Sequence[Any]) -> Score:
    sittings: Any = [_Sitting(n, s and exact(s), exact(o), r) for n, s, o, r in own]
    counted = counted_attempt(sittings, quiz.counting)
    if counted is None:
        return Score(None, out_of, counts=False)
    # Naming the best attempt would give a withheld score away, so all must be released.
    released = all(each.released for each in sittings if each.score is not None)
    return Score(counted.score, counted.out_of, True, released, attempt=counted.number)
