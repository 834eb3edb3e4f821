"""A homework's marks: a pure function of its tasks, a student's due date and what they earned."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast
from pydantic_core import from_json

from quizbank.homework.models import Homework, Milestone, Solved, Task

Earned = Mapping[int, float]  # by place, the Unix time at which it was earned


class Result(NamedTuple):
    ten_thousandths: int  # of a mark, since whole numbers are far quicker than fractions
    done: int  # places that earned something
    late: int  # those of them that earned late credit

    @property
    def marks(self) -> Fraction:
        return Fraction(self.ten_thousandths, 10_000)


class Worksheet:
    """A homework with its tasks, spread over the places of its series."""

    def __init__(self, homework: Homework, tasks: Sequence[Task]) -> None:
        self.homework, self.tasks = homework, tasks
        self.task_at = dict(enumerate((task for task in tasks for _ in range(task.count)), 1))
        self.goals = {place: task for place, task in self.task_at.items() if task.goal}
        self.questions = self.task_at.keys() - self.goals.keys()
        self.given = {
            place: 0.0  # earned from the start
            for place, task in self.task_at.items()
            if task.given_to_all and not task.topic_to_pick_from()
        }
        self._hundredths = {place: int(100 * task.marks) for place, task in self.task_at.items()}
        self.out_of = Fraction(sum(self._hundredths.values()), 100)
        self._late_for = timedelta(homework.late_days)

    def __len__(self) -> int:
        return len(self.task_at)

    def ends_at(self, due_at: datetime) -> datetime:
        """The last moment at which a student with this due date can earn anything."""
        end, archived_at = due_at + self._late_for, self.homework.course.archived_at
        return min(end, archived_at) if archived_at else end

    def result(self, earned: Earned, due_at: datetime) -> Result:
        due, end = due_at.timestamp(), self.ends_at(due_at).timestamp()
        total = done = late = 0
        for place, at in earned.items():
            if at <= end:
                total += self._hundredths[place] * (
                    100 if at <= due else self.homework.late_percent
                )
                done += 1
                late += at > due
        return Result(total, done, late)


def worksheets_of(homeworks: Iterable[Homework]) -> list[Worksheet]:
    """Each homework should have its course at hand."""
    homeworks, tasks = list(homeworks), defaultdict(list)
    listed = Task.objects.filter(homework__in=homeworks).select_related(
        "version__template", "topic"
    )
    for task in listed.defer("version__source", "topic__note"):
        tasks[task.homework_id].append(task)
    return [Worksheet(homework, tasks[homework.pk]) for homework in homeworks]


def worksheet_of(homework: Homework) -> Worksheet:
    return worksheets_of([homework])[0]


def earned_in(
    sheets: Sequence[Worksheet], student_ids: Collection[int]
) -> dict[tuple[int, int], Earned]:
    """By homework and student. A student who has neither started nor been given marks has none."""
    by_id = {sheet.homework.pk: sheet for sheet in sheets}
    solved = Solved.objects.filter(homework__in=by_id, student__in=student_ids)
    earned: dict[tuple[int, int], dict[int, float]] = {}
    as_text = Cast("places", TextField())  # which is decoded in half the field's time
    for homework, student, places in solved.values_list("homework", "student", as_text):
        questions = by_id[homework].questions
        # A question was perhaps served just as its task was removed.
        earned[homework, student] = {
            place: at for place, at in from_json(places) if place in questions
        }
    goals = defaultdict(list)
    for sheet in sheets:
        for student in student_ids if sheet.given else ():
            earned.setdefault((sheet.homework.pk, student), {}).update(sheet.given)
        for place, task in sheet.goals.items():
            goals[task.topic_id, task.goal].append((sheet.homework.pk, place))
    reached = Milestone.objects.filter(student__in=student_ids, topic__in={key[0] for key in goals})
    for student, topic, goal, at in reached.values_list("student", "topic", "goal", "reached_at"):
        for homework, place in goals.get((topic, goal), ()):
            earned.setdefault((homework, student), {})[place] = at.timestamp()
    return dict(earned)
