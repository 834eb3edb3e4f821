"""Who is stuck and who is inactive."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from grading.mastery import SOLID_SCORE
from quizbank.bank.models import Topic
from quizbank.dashboards import totals
from quizbank.dashboards.cohort import Cohort, CohortMember
from quizbank.dashboards.facts import Column

RECENT_DAYS = 14
STUCK_ANSWERS = 8
STUCK_SHARE = 0.35


@dataclass(frozen=True, slots=True)
class Stuck:
    student: CohortMember
    topic: Topic
    answers: int
    right: int


@dataclass(frozen=True, slots=True)
class Inactive:
    student: CohortMember
    last_day: date | None


@dataclass(frozen=True, slots=True)
class Attention:
    since: date | None
    stuck: list[Stuck]  # each in their worst topic, the most wrong answers first
    inactive: list[Inactive]  # the longest away first

    @property
    def stuck_ids(self) -> list[int]:
        return [each.student.id for each in self.stuck]

    @property
    def inactive_ids(self) -> list[int]:
        return [each.student.id for each in self.inactive]


def attention(cohort: Cohort) -> Attention:
    """Judged on the chosen quiz or days, or else on the last two weeks."""
    since, recent = cohort.since, cohort.chosen
    if since is None and not cohort.quiz_id:
        since = cohort.until - timedelta(RECENT_DAYS - 1)
        recent = recent.where(recent[Column.ANSWERED_AT] >= totals.midnight(since))
    tally = totals.by_student(recent, cohort.topic_ids)
    return Attention(since, _stuck(cohort, tally), _inactive(cohort, tally))


def _stuck(cohort: Cohort, tally: totals.Tally) -> list[Stuck]:
    struggling = (tally.answers >= STUCK_ANSWERS) & (tally.share <= STUCK_SHARE)
    if cohort.taught is not None:
        struggling &= cohort.taught
    wrong = (tally.answers - tally.right) * (struggling & ~(cohort.mastery >= SOLID_SCORE))
    found = []
    for row in np.flatnonzero(wrong.any(axis=1)).tolist():
        worst = wrong[row].argmax()
        counts = int(tally.answers[row, worst]), int(tally.right[row, worst])
        found.append(Stuck(cohort.students[row], cohort.topics[worst], *counts))
    return sorted(found, key=lambda stuck: stuck.right - stuck.answers)


def _inactive(cohort: Cohort, tally: totals.Tally) -> list[Inactive]:
    facts = cohort.visible
    latest = np.zeros(facts.students, facts[Column.ANSWERED_AT].dtype)
    np.maximum.at(latest, facts.student, facts[Column.ANSWERED_AT])
    rows = sorted(np.flatnonzero(~tally.answers.any(axis=1)).tolist(), key=latest.__getitem__)
    return [
        Inactive(cohort.students[row], totals.day_of(int(latest[row])) if latest[row] else None)
        for row in rows
    ]
