"""A course's students with the answers that its instructors may see, and no others."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

import numpy as np
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.urls import reverse
from numpy.typing import NDArray

from quizbank.accounts.models import User
from quizbank.answers.models import ServedVariant
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.models import Topic
from quizbank.courses import roster
from quizbank.courses.models import Course, Membership
from quizbank.dashboards import digests, totals
from quizbank.dashboards.facts import PRACTICE, Column, Facts
from quizbank.dashboards.filters import Filters
from quizbank.gradebook.assignments import assignments_of
from quizbank.gradebook.models import Assignment
from quizbank.quizzes.models import Quiz
from quizbank.schedule.syllabus import Syllabus

LONGEST_UNASKED = timedelta(weeks=48)


class CohortMember(NamedTuple):
    id: int
    name: str
    roll_number: str | None


def enrolled(course: Course | int, section: str = "") -> QuerySet:
    return roster.in_section(Membership.objects.students().filter(course=course), section).values(
        "user"
    )


def variants_open_to(course: Course) -> QuerySet[ServedVariant]:
    """What templates/courses/privacy.html promises: practice, and this course's own work."""
    return ServedVariant.objects.filter(
        Q(course=None) | Q(course=course),
        student__in=enrolled(course),
        question__attempt__preview_of=None,
    )


def source_of(assignment: Assignment) -> int:
    """Its value in the quiz column."""
    return assignment.pk if isinstance(assignment, Quiz) else -assignment.pk


def topics_for(reader: User, facts: Facts) -> list[Topic]:
    """Those that the reader can practise, and any others that have been answered."""
    wanted = Q(pk__in=_topics_in(facts)) | Q(slug__in=catalogue_for(reader).topics)
    return list(Topic.objects.filter(wanted).defer("note"))


def _topics_in(facts: Facts) -> list[int]:
    return np.flatnonzero(np.bincount(facts[Column.TOPIC])).tolist()


def _topics_met(facts: Facts) -> tuple[set[int], set[int]]:
    """Those answered anywhere, and those answered in an assignment, in one pass."""
    codes: set[int] = set()
    for run in facts.runs():
        met = np.bincount(2 * run[Column.TOPIC] + (run[Column.QUIZ] != PRACTICE))
        codes.update(np.flatnonzero(met).tolist())
    return {code // 2 for code in codes}, {code // 2 for code in codes if code % 2}


def periods_for(facts: Facts, since: date | None, until: date) -> list[totals.Period]:
    if since is None:
        first = totals.day_of(int(facts[Column.ANSWERED_AT].min())) if len(facts) else until
        since = max(first, until - LONGEST_UNASKED)
    return totals.periods_between(min(since, until), until)


@dataclass(frozen=True, eq=False)
class Cohort:
    course: Course
    students: Sequence[CohortMember]  # by name
    syllabus: Syllabus
    visible: Facts
    behind: int  # students whose latest answers are not counted yet
    filters: Filters
    today: date

    @classmethod
    def load(
        cls, course: Course, reader: User, query: QueryDict, now: datetime, only: int | None = None
    ) -> "Cohort":
        """The whole class, or `only` one student of it."""
        work = {source_of(each): each.title for each in reversed(assignments_of(course))}
        filters = Filters(query, work, roster.sections(course) if only is None else [])
        places = roster.in_section(course.memberships.students(), filters.section).by_name()
        if only is not None:
            places = places.filter(user__pk=only)
        students = [
            CohortMember(*row)
            for row in places.values_list("user", "user__name", "line__roll_number")
        ]
        facts, behind = digests.load([student.id for student in students])
        visible = facts.among(Column.QUIZ, [PRACTICE, *work])
        answered, asked = _topics_met(visible)
        day = min(filters.chosen.get("until", date.max), course.date_at(now))
        syllabus = Syllabus.of(course, reader, day, answered=answered, asked=asked)
        if not answered <= (own := {topic.pk for topic in syllabus.topics}):
            visible = visible.among(Column.TOPIC, own)
        return cls(course, students, syllabus, visible, behind, filters, now.date())

    @property
    def since(self) -> date | None:
        return self.filters.chosen.get("since")

    @property
    def until(self) -> date:
        """Never in the future, where every student would look inactive."""
        return min(self.filters.chosen.get("until", self.today), self.today)

    @property
    def quiz_id(self) -> int | None:
        return self.filters.chosen.get("quiz")

    @cached_property
    def chosen(self) -> Facts:
        """The answers that pass the filters."""
        facts = self.visible
        if self.quiz_id is not None:
            facts = facts.among(Column.QUIZ, [self.quiz_id])
        at = facts[Column.ANSWERED_AT]
        start = totals.midnight(self.since) if self.since else 0
        return facts.where((at >= start) & (at < totals.midnight(self.until) + totals.DAY))

    @cached_property
    def topics(self) -> list[Topic]:
        if self.quiz_id:
            asked = _topics_in(self.chosen)
            return [topic for topic in self.syllabus.topics if topic.pk in asked]
        return self.syllabus.topics

    @property
    def taught(self) -> NDArray | None:
        """Which of the topics the class is judged on, where a schedule says so."""
        if self.syllabus.taught is None or self.quiz_id:
            return None
        return np.isin(self.topic_ids, list(self.syllabus.taught))

    @property
    def judged_on(self) -> str:
        """It follows "the topics that"."""
        return "the class is working on" if self.taught is None else "you have taught"

    @property
    def topic_ids(self) -> list[int]:
        return [topic.pk for topic in self.topics]

    @cached_property
    def not_joined(self) -> list[int]:
        """Their lines of the roster."""
        return list(
            roster.not_joined(self.course, self.filters.section).values_list("pk", flat=True)
        )

    @cached_property
    def mastery(self) -> NDArray:
        """By student and topic, as the last chosen day ended."""
        return totals.mastery_at(self.visible, self.topic_ids, self.until)

    @cached_property
    def tally(self) -> totals.Tally:
        return totals.by_student(self.chosen, self.topic_ids)

    @cached_property
    def _answers_path(self) -> str:
        return reverse("dashboards:answers", args=[self.course.pk])

    def answers_url(self, **narrower: object) -> str:
        """The page that lists the answers behind a figure."""
        return f"{self._answers_path}?{urlencode(self.filters.chosen | narrower)}"
