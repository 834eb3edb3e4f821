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

# For each level, in order: the verb, how many topics to offer, and why.
_TOPIC_TASKS = {
    Level.DUE: ("Review", 1, "You mastered this a while ago."),
    Level.LEARNING: ("Practise", 3, "One of your weakest."),
    Level.SOLID: ("Practise", 1, "Nearly mastered."),
    Level.NOT_STARTED: ("Start", 1, "A topic that is new to you."),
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
    """The neediest topics of each level, so that the list has some variety."""
    core_first = sorted(catalogue.topics, key=lambda slug: not catalogue.topics[slug].core)
    needy = {slug: standing(learner, slug, now) for slug in weakest(learner, core_first, now)}
    for level, (verb, most, why) in _TOPIC_TASKS.items():
        for slug in [slug for slug, found in needy.items() if found.level is level][:most]:
            evidence = f" {needy[slug].evidence}" if needy[slug].answers else ""
            yield Task(
                catalogue.topics[slug].title, why + evidence, verb, field="topic", value=slug
            )
