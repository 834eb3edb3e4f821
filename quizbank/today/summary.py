"""What the Today page says: the session's lines, the week, what is due and what was gained."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise

from django.db.models import Count, Q
from django.urls import reverse

from grading.mastery import Learner, Level, Reason, Standing, standing
from grading.mastery.planning import Task
from quizbank.accounts.models import User
from quizbank.answers.models import Answer
from quizbank.bank.catalogue import Catalogue
from quizbank.bank.models import Topic
from quizbank.homework.listing import due_for
from quizbank.quizzes.listing import quizzes_of, statuses
from quizbank.today.plan import StudyPlan

QUIZZES_LOOKED_AT = 50
WEEK = 7

# What a line is called, and its icon.
_KINDS = {
    Reason.DUE: ("Review", "calendar"),
    Reason.MISTAKE: ("A miss, on new numbers", "again"),
    Reason.WEAK: ("Needs work", "target"),
    Reason.NEW: ("New topic", "new"),
    Reason.BUILDING: ("Keep going", "progress"),
    Reason.NEARLY: ("Nearly mastered", "progress"),
    Reason.UPKEEP: ("Keep it fresh", "calendar"),
}


@dataclass(slots=True)
class SessionLine:
    topic: Topic
    kind: str
    icon: str
    questions: int = 0
    done: int = 0


def lines_of(
    tasks: Sequence[Task], catalogue: Catalogue, done: Collection[int] = ()
) -> list[SessionLine]:
    lines: dict[tuple[str, Reason], SessionLine] = {}
    for place, task in enumerate(tasks, 1):
        if topic := catalogue.topics.get(task.topic):
            new = SessionLine(topic, *_KINDS[task.reason])
            line = lines.setdefault((task.topic, task.reason), new)
            line.questions += 1
            line.done += place in done
    return list(lines.values())


def week_of(plan: StudyPlan) -> list[tuple[date, bool]]:
    """The last seven days, and whether the student answered anything on each."""
    days = [plan.today + timedelta(days=at) for at in range(1 - WEEK, 2)]
    starts = [plan.goal.start_of(day) for day in days]
    counts = Answer.objects.filter(
        student=plan.goal.student_id, answered_at__gte=starts[0]
    ).aggregate(
        **{
            f"day_{at}": Count("pk", Q(answered_at__gte=start, answered_at__lt=end))
            for at, (start, end) in enumerate(pairwise(starts))
        }
    )
    return [(days[at], bool(counts[f"day_{at}"])) for at in range(WEEK)]


@dataclass(frozen=True, slots=True)
class Due:
    title: str
    url: str
    state: str
    due_at: datetime | None
    is_running: bool = False


def work_due(student: User, now: datetime) -> list[Due]:
    """The soonest first."""
    due = [*_homework_due(student, now), *_quizzes_due(student, now)]
    return sorted(due, key=lambda each: each.due_at.timestamp() if each.due_at else float("inf"))


def _homework_due(student: User, now: datetime) -> Iterator[Due]:
    for each in due_for(student, now):
        state = (
            f"{each.done} of {each.length} done" if each.done else f"Homework in {each.course_name}"
        )
        if each.is_overdue:
            state = f"Late, for {each.sheet.homework.late_percent}% of the marks"
        yield Due(each.title, each.url, state, each.due_at)


def _quizzes_due(student: User, now: datetime) -> Iterator[Due]:
    for row in statuses(student, quizzes_of(student)[:QUIZZES_LOOKED_AT], now):
        url = reverse("quizzes:quiz", args=[row.quiz.pk])
        if row.running:
            yield Due(row.quiz.title, url, "Under way", row.running.deadline, is_running=True)
        elif not (row.why_not or row.attempts):
            yield Due(row.quiz.title, url, f"Quiz in {row.quiz.course.name}", row.dates.closes_at)
    for attempt in student.attempts.self_made().filter(ended_at=None).defer("sheet"):
        url = reverse("quizzes:attempt", args=[attempt.pk])
        yield Due(attempt.title, url, "Under way", attempt.deadline, is_running=True)


@dataclass(frozen=True, slots=True)
class Gain:
    topic: Topic
    before: Standing
    after: Standing

    @property
    def kept(self) -> float:
        return min(self.before.way, self.after.way)

    @property
    def added(self) -> float:
        return self.after.way - self.kept

    @property
    def is_a_new_level(self) -> bool:
        return bool(self.added) and self.after.level not in (self.before.level, Level.LEARNING)

    @property
    def right(self) -> int:
        return self.after.right - self.before.right

    @property
    def answers(self) -> int:
        return self.after.answers - self.before.answers


def gains_since(before: Learner, plan: StudyPlan) -> list[Gain]:
    """In each topic where an answer has counted, the greatest first."""
    at = plan.now.timestamp()
    gains = [
        Gain(topic, standing(before, slug, at), standing(plan.learner, slug, at))
        for slug, topic in plan.catalogue.topics.items()
    ]
    return sorted((gain for gain in gains if gain.answers > 0), key=lambda gain: -gain.added)
