"""What a student should do today, the most pressing first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse

from grading.mastery import Learner, Need, need_of, standing, weakest
from quizbank.accounts.models import User
from quizbank.bank.catalogue import Catalogue
from quizbank.dashboards.mistakes import Mistake
from quizbank.quizzes.listing import quizzes_of, statuses

MOST_TASKS = 4
QUIZZES_LOOKED_AT = 50

# For each need, in order: the verb, how many topics to offer, and why.
_TOPIC_TASKS = {
    Need.REVIEW: ("Review", 1, "You mastered this a while ago."),
    Need.REPAIR: ("Practise", 3, "One of your weakest."),
    Need.FINISH: ("Practise", 1, "Nearly mastered."),
    Need.EVIDENCE: ("Continue", 2, "Going well, but it needs more answers."),
    Need.START: ("Start", 1, "You have no score in this topic yet."),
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
    for row in statuses(student, quizzes_of(student)[:QUIZZES_LOOKED_AT], now):
        if row.running or not (row.why_not or row.attempts):
            yield Task(
                row.quiz.title,
                "Your attempt is under way." if row.running else "This quiz is open.",
                "Resume" if row.running else "Open",
                url=reverse("quizzes:quiz", args=[row.quiz.pk]),
                closes_at=row.dates.closes_at,
            )


def _topic_tasks(learner: Learner, catalogue: Catalogue, now: float) -> Iterator[Task]:
    """The first few topics of each need, so that the list has some variety."""
    records = {slug: learner.record(slug) for slug in catalogue.topics}
    by_need = defaultdict(list)
    for slug in sorted(records, key=lambda slug: not catalogue.topics[slug].core):
        by_need[need_of(records[slug], now)].append(slug)
    by_need[Need.REVIEW].sort(key=lambda slug: records[slug].due_at or 0)
    by_need[Need.REPAIR] = weakest(learner, records)
    for need, (verb, most, why) in _TOPIC_TASKS.items():
        for slug in by_need[need][:most]:
            evidence = "" if need is Need.START else f" {standing(learner, slug, now).evidence}"
            yield Task(
                catalogue.topics[slug].title, why + evidence, verb, field="topic", value=slug
            )
