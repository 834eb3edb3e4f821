"""A student's plan, worked out afresh from their goal and their mastery whenever it is needed."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from grading.mastery import SOLID_SCORE, Learner
from grading.mastery.outlook import Asked, steady_forecast
from grading.mastery.planning import (
    MINUTES_A_QUESTION,
    Task,
    Work,
    day_of,
    fit,
    minutes_needed,
    work_left,
)
from quizbank.accounts.models import User
from quizbank.answers.serving import candidates_in, typical_terms
from quizbank.answers.struggles import learner_to_advise
from quizbank.bank.catalogue import Catalogue, catalogue_for
from quizbank.bank.models import Section
from quizbank.schedule.taught import schedule_for, taught_by
from quizbank.today.models import Aim, Goal

MARKS_A_QUESTION = 49 / 31  # in GATE DA
MARKS_OF_ANOTHER_EXAM = 50  # shared evenly, since its own weights are not known
SHORTEST_SESSION = 3  # questions


@dataclass(frozen=True)
class StudyPlan:
    goal: Goal
    catalogue: Catalogue
    learner: Learner
    schedule: Mapping[str, date]  # empty unless the plan follows it
    now: datetime

    @classmethod
    def of(cls, student: User, goal: Goal, now: datetime) -> "StudyPlan":
        catalogue = catalogue_for(student)
        schedule = schedule_for(student) if goal.aim == Aim.COURSE else {}
        offered = {slug: day for slug, day in schedule.items() if slug in catalogue.topics}
        return cls(goal, catalogue, learner_to_advise(student.pk), offered, now)

    @cached_property
    def today(self) -> date:
        return self.goal.date_at(self.now)

    @property
    def days_left(self) -> int | None:
        """Days of study, today among them. None if there is no exam ahead."""
        exam = self.goal.exam_on
        return (exam - self.today).days if exam and exam > self.today else None

    @cached_property
    def weights(self) -> dict[str, float]:
        """The topics of the exam, with their marks."""
        topics = self.catalogue.topics
        if self.goal.aim == Aim.GATE and any(topic.weight for topic in topics.values()):
            return {slug: topic.weight for slug, topic in topics.items() if topic.weight}
        sections = (Section.MACHINE_LEARNING, Section.OTHER)
        slugs = list(self.schedule) or [s for s, each in topics.items() if each.section in sections]
        return {slug: MARKS_OF_ANOTHER_EXAM / len(slugs) for slug in slugs}

    @cached_property
    def paper(self) -> list[Asked]:
        """The exam as the forecast sees it. A guess earns nothing, as under negative marking."""
        terms = typical_terms(self.catalogue)
        return [
            Asked(slug, terms[slug], weight / MARKS_A_QUESTION, MARKS_A_QUESTION)
            for slug, weight in self.weights.items()
        ]

    @cached_property
    def work(self) -> list[Work]:
        """On each topic that is not mastered, the most pressing first."""
        at = self.now.timestamp()
        work = [
            work_left(self.learner, each.topic, self.weights[each.topic], forecast.chance)
            for each in self.paper
            for forecast in [steady_forecast(self.learner, each, at)]
        ]
        return sorted(filter(None, work), key=self._urgency)

    def _urgency(self, work: Work) -> tuple[date, bool, float]:
        """By the course's schedule, or else by marks for the time spent."""
        core_first = self.goal.aim != Aim.GATE and self.catalogue.topics[work.topic].core
        return self.schedule.get(work.topic, date.min), not core_first, -work.worth

    @cached_property
    def _fit(self) -> tuple[list[Work], list[Work]]:
        """What placement found goes first, but it displaces nothing that is worth more."""
        fitted, left_out = self.work, list[Work]()
        if self.days_left:
            fitted, left_out = fit(self.work, self.days_left, self.goal.minutes)
        placed = [s for s in self.goal.start_with if self.learner.record(s).score < SOLID_SCORE]
        ranks = {slug: rank for rank, slug in enumerate(placed)}
        return sorted(fitted, key=lambda work: ranks.get(work.topic, len(ranks))), left_out

    @property
    def fitted(self) -> list[Work]:
        return self._fit[0]

    @property
    def left_out(self) -> list[Work]:
        return self._fit[1]

    @property
    def marks_left_out(self) -> float:
        return sum(self.weights[work.topic] for work in self.left_out)

    @property
    def minutes_for_all(self) -> int:
        """A day, to leave nothing out."""
        return math.ceil(minutes_needed(self.work) / (self.days_left or 1))

    @property
    def days_for_all(self) -> int:
        return math.ceil(minutes_needed(self.work) / self.goal.minutes)

    def topics_on(self, day: date) -> list[str]:
        """The exam's topics, less those that the course has yet to teach."""
        return taught_by(self.schedule, day) or list(self.weights)

    def tasks_on(self, day: date, length: int = 0) -> list[Task]:
        candidates = candidates_in(self.catalogue)
        offered = {
            slug: {each.template for each in candidates[slug]} for slug in self.topics_on(day)
        }
        fitted, rest = (
            [work.topic for work in each if work.topic in offered] for each in self._fit
        )
        return day_of(
            self.learner,
            fitted or rest,
            offered,
            length=length or max(self.goal.minutes // MINUTES_A_QUESTION, SHORTEST_SESSION),
            until=self.goal.start_of(day + timedelta(days=1)).timestamp(),
        )
