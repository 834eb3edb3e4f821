"""What a student should do today, the most pressing first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse

from grading.mastery import Learner, Level, standing, weakest
from quizbank.accounts.models import User
from quizbank.bank.catalogue import Catalogue
from quizbank.dashboards.mistakes import Mistake
from quizbank.quizzes.listing import quizzes_of, standings

MOST_TASKS = 4
QUIZZES_LOOKED_AT = 50

_VERBS = {
    Level.DUE: "Review",
    Level.LEARNING: "Practise",
    Level.SOLID: "Practise",
    Level.NOT_STARTED: "Start",
}


@dataclass(frozen=True, slots=True)
class Task:
    """A link to `url`, or else a button that asks for a question by `field` and `value`."""

    title: str
    why: str
    verb: str
    url: str = ""
    field: str = ""
    value: str | int = ""
    closes_at: datetime | None = None


def tasks_for(
    student: User,
    learner: Learner,
    catalogue: Catalogue,
    mistakes: Sequence[Mistake],
    now: datetime,
) -> list[Task]:
    topics = list(_topic_tasks(learner, catalogue, now.timestamp()))
    slips = [
        Task(
            each.template.title,
            f"The same mistake {each.times} times: {each.label}.",
            "Try again",
            field="template",
            value=each.template.pk,
        )
        for each in mistakes
        if each.template.pk in catalogue.entries
    ]
    return [*_quiz_tasks(student, now), *topics[:2], *slips[:1], *topics[2:]][:MOST_TASKS]


def _quiz_tasks(student: User, now: datetime) -> Iterator[Task]:
    for row in standings(student, quizzes_of(student)[:QUIZZES_LOOKED_AT], now):
        if row.running or not (row.why_not or row.attempts):
            yield Task(
                row.quiz.title,
                "Your attempt is under way." if row.running else "This quiz is open.",
                "Resume" if row.running else "Open",
                url=reverse("quizzes:quiz", args=[row.quiz.pk]),
                closes_at=row.quiz.closes_at,
            )


def _topic_tasks(learner: Learner, catalogue: Catalogue, now: float) -> Iterator[Task]:
    """One topic from each level that needs work, so that the list has some variety."""
    core_first = sorted(catalogue.topics, key=lambda slug: not catalogue.topics[slug].core)
    first: dict[Level, str] = {}
    for slug in weakest(learner, core_first, now):
        first.setdefault(standing(learner, slug, now).level, slug)
    for level, verb in _VERBS.items():
        if level in first:
            found = standing(learner, first[level], now)
            why = (
                f"{level.label}. {found.evidence}"
                if found.answers
                else "A topic that is new to you."
            )
            yield Task(
                catalogue.topics[first[level]].title, why, verb, field="topic", value=first[level]
            )
