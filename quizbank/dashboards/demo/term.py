"""A simulated term: topics open week by week, students practise, and some drift away."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain
from random import Random

from django.db import transaction

from quizbank.accounts.models import User
from quizbank.answers.models import Answer, Mastery, ServedVariant
from quizbank.answers.terms import rebuild_terms
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.courses.models import Course, Membership
from quizbank.courses.roles import CourseRole
from quizbank.dashboards.demo.stock import MISKEYED, Specimen, Stock
from quizbank.dashboards.demo.student import Simulated
from quizbank.quizzes.models import Attempt, Item, Question, Quiz
from quizbank.quizzes.papers import Slot, plan_of

TERM = timedelta(weeks=13)
QUIZZES = 5
TOPICS_A_QUIZ = 4
DRIFTING_EVERY = 9  # one student in this many stops part of the way through
QUESTIONS_A_SITTING = 6

Syllabus = Sequence[Sequence[Template]]  # by topic, in the order taught
Paper = list[tuple[Item, Specimen]]


@dataclass(frozen=True, slots=True)
class Sitting:
    quiz: Quiz
    at: datetime
    slots: list[tuple[Item, Slot]]


@transaction.atomic
def simulate_term(
    instructor: User, size: int, answers: int, now: datetime, rng: Random, *, a_pool: int = 2
) -> Course:
    """A course whose `size` students have given this many `answers` in the term up to `now`.

    A quiz takes `a_pool` questions from each of its topics.
    """
    start = now - TERM
    course = Course.objects.create(name="Machine Learning (simulated)", created_at=start)
    users = User.objects.bulk_create(
        User(name=f"Student {number:02}", email=f"student{number:02}@example.org", password="!")
        for number in range(1, size + 1)
    )
    Membership.objects.bulk_create(
        Membership(
            course=course,
            user=user,
            role=CourseRole.OWNER if user == instructor else CourseRole.STUDENT,
            joined_at=start,
        )
        for user in (instructor, *users)
    )
    term = _Term(start, rng)
    term.set_quizzes(course, instructor, a_pool)
    students = [Simulated(user, rng) for user in users]
    stays = [1.0 if (at + 1) % DRIFTING_EVERY else rng.uniform(0.3, 0.8) for at in range(size)]
    papers = [term.papers(stay) for stay in stays]
    in_quizzes = sum(_parts(paper) for each in papers for _, paper in each)
    keenness = [stay * rng.lognormvariate(0, 0.5) for stay in stays]
    practice = Counter(rng.choices(range(size), keenness, k=answers - in_quizzes))
    for at, student in enumerate(students):
        term.live(student, stays[at], papers[at], practice[at])
    _store(students)
    return course


def _parts(paper: Paper) -> int:
    return sum(len(specimen.variant.parts) for _, specimen in paper)


class _Term:
    def __init__(self, start: datetime, rng: Random) -> None:
        self.start, self.rng, self.stock = start, rng, Stock(rng)
        topics = defaultdict(list)
        for template in Template.objects.in_use().order_by("-topic__core", "topic__position", "pk"):
            topics[template.topic_id].append(template)
        self.syllabus = list(topics.values())
        self.sittings: list[Sitting] = []

    def taught_by(self, at: datetime) -> Syllabus:
        return self.syllabus[: math.ceil(len(self.syllabus) * (0.05 + (at - self.start) / TERM))]

    def set_quizzes(self, course: Course, instructor: User, a_pool: int) -> None:
        miskeyed = publish(MISKEYED, owner=instructor).template
        Template.objects.filter(pk=miskeyed.pk).update(quiz_only=True)
        for number in range(1, QUIZZES + 1):
            at = self.start + TERM * number / QUIZZES - timedelta(days=3)
            quiz = course.quizzes.create(
                title=f"Quiz {number}",
                published=True,
                minutes=60,
                opens_at=at,
                closes_at=at + timedelta(days=1),
            )
            for position, templates in enumerate(self.taught_by(at)[-TOPICS_A_QUIZ:]):
                named, pool = self.rng.choice(templates), templates[0].topic
                quiz.items.create(position=2 * position, template=named, marks=2)
                quiz.items.create(position=2 * position + 1, topic=pool, count=a_pool)
            if number == QUIZZES:
                quiz.items.create(position=2 * TOPICS_A_QUIZ, template=miskeyed)
            items = quiz.items.in_bulk()
            slots = [(items[slot.item_id or 0], slot) for slot in plan_of(quiz).slots]
            self.sittings.append(Sitting(quiz, at, slots))

    def papers(self, stay: float) -> list[tuple[Sitting, Paper]]:
        return [
            (sitting, self._paper(sitting))
            for sitting in self.sittings
            if sitting.at < self.start + TERM * stay
        ]

    def _paper(self, sitting: Sitting) -> Paper:
        """As on a real paper, a template comes twice only when its pool has run out."""
        paper, used = [], set()
        for item, slot in sitting.slots:
            version = self.rng.choice([v for v in slot.versions if v not in used] or slot.versions)
            used.add(version)
            paper.append((item, self.stock.draw(version)))
        return paper

    def live(
        self, student: Simulated, stay: float, papers: list[tuple[Sitting, Paper]], answers: int
    ) -> None:
        """Practise in short sittings, mostly on the newest topics, and sit each quiz."""
        rng = self.rng
        work: list[tuple[datetime, Specimen, int]] = []
        while answers > 0:
            at = self.start + (TERM * stay - timedelta(hours=1)) * rng.random()
            taught = self.taught_by(at)
            templates = taught[-1 - int(rng.expovariate(0.25)) % len(taught)]
            for place in range(QUESTIONS_A_SITTING):
                specimen = self.stock.draw(rng.choice(templates).current_id or 0)
                if answers > 0:
                    work.append((at + timedelta(minutes=3 * place), specimen, answers))
                    answers -= len(specimen.variant.parts)
        work.sort(key=lambda each: each[0], reverse=True)
        for sitting, paper in papers:
            while work and work[-1][0] < sitting.at:
                student.practise(*work.pop())
            student.sit(sitting.quiz, paper, sitting.at + timedelta(hours=rng.uniform(0, 22)))
        while work:
            student.practise(*work.pop())


def _store(students: Sequence[Simulated]) -> None:
    """In the order of time, as a real log is."""
    Mastery.objects.bulk_create([student.mastery() for student in students])
    variants = chain.from_iterable(student.variants for student in students)
    ServedVariant.objects.bulk_create(sorted(variants, key=lambda each: each.served_at), 2000)
    Attempt.objects.bulk_create(chain.from_iterable(student.attempts for student in students))
    Question.objects.bulk_create(chain.from_iterable(student.questions for student in students))
    answers = chain.from_iterable(student.answers for student in students)
    Answer.objects.bulk_create(sorted(answers, key=lambda each: each.answered_at), 2000)
    rebuild_terms()
