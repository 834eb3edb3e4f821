"""A simulated term: topics open week by week, students practise, and some drift away."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import chain
from random import Random

from django.db import transaction
from django.db.models import F

from quizbank.accounts.models import User
from quizbank.answers.models import Answer, Mastery, ServedVariant
from quizbank.answers.terms import rebuild_terms
from quizbank.bank.models import Section, Template
from quizbank.bank.versions import publish
from quizbank.courses.models import Course
from quizbank.demo.course import DAYS_FOR_HOMEWORK, enrol_class, set_homework
from quizbank.demo.stock import MISKEYED, Specimen, Stock
from quizbank.demo.student import Simulated
from quizbank.homework.earning import rebuild_solved
from quizbank.homework.milestones import refresh_milestones
from quizbank.homework.models import Milestone
from quizbank.homework.scoring import Worksheet, worksheet_of
from quizbank.quizzes.models import Attempt, Item, Question, Quiz
from quizbank.quizzes.papers import Slot, plan_of
from quizbank.schedule.taught import WEEK

TERM = timedelta(weeks=13)
STILL_TO_COME = timedelta(weeks=2)  # of the schedule
TOPICS_A_HOMEWORK = 2
TRIES_AT_HOMEWORK = 4
FORGETTING = 0.05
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
    instructor: User,
    size: int,
    answers: int,
    now: datetime,
    rng: Random,
    *,
    a_pool: int = 2,
    quizzes: int = 5,
    homeworks: int = 0,
) -> Course:
    """A course whose `size` students have given this many `answers` in the term up to `now`.

    Their homework comes on top of those. A quiz takes `a_pool` questions from each of its topics.
    """
    start = now - TERM
    course, users = enrol_class(instructor, size, start)
    term = _Term(start, rng)
    term.set_schedule(course)
    term.set_quizzes(course, instructor, quizzes, a_pool)
    term.set_homework(course, homeworks)
    students = [Simulated(user, rng) for user in users]
    stays = [1.0 if (at + 1) % DRIFTING_EVERY else rng.uniform(0.3, 0.8) for at in range(size)]
    papers = [term.papers(stay) for stay in stays]
    in_quizzes = sum(_parts(paper) for each in papers for _, paper in each)
    keenness = [stay * rng.lognormvariate(0, 0.5) for stay in stays]
    practice = Counter(rng.choices(range(size), keenness, k=answers - in_quizzes))
    for at, student in enumerate(students):
        term.live(student, stays[at], papers[at], practice[at])
    _store(students)
    rebuild_solved(course.homework.all())
    refresh_milestones([user.pk for user in users])
    Milestone.objects.filter(student__in=users).update(shown_at=F("reached_at"))
    return course


def _parts(paper: Paper) -> int:
    return sum(len(specimen.variant.parts) for _, specimen in paper)


class _Term:
    def __init__(self, start: datetime, rng: Random) -> None:
        self.start, self.rng, self.stock = start, rng, Stock(rng)
        self.by_topic: dict[int | None, list[Template]] = defaultdict(list)
        templates = Template.objects.in_use().filter(topic__section=Section.MACHINE_LEARNING)
        for template in templates.order_by("topic__position", "pk"):
            self.by_topic[template.topic_id].append(template)
        self.syllabus = list(self.by_topic.values())
        weeks = (TERM + STILL_TO_COME) // WEEK
        self.days = [
            (start + at * weeks // len(self.syllabus) * WEEK).date()
            for at in range(len(self.syllabus))
        ]
        self.sheets: list[Worksheet] = []
        self.sittings: list[Sitting] = []

    def taught_by(self, at: datetime) -> Syllabus:
        return self.syllabus[: max(bisect(self.days, at.date()), 1)]

    def set_schedule(self, course: Course) -> None:
        for position, (templates, day) in enumerate(zip(self.syllabus, self.days, strict=True)):
            course.schedule.create(topic=templates[0].topic, taught_from=day, position=position)

    def set_homework(self, course: Course, count: int) -> None:
        """The last is still open."""
        for number in range(1, count + 1):
            due_at = self.start + TERM * number / count + timedelta(days=4)
            topics = self.taught_by(due_at - DAYS_FOR_HOMEWORK)[-TOPICS_A_HOMEWORK:]
            self.sheets.append(worksheet_of(set_homework(course, number, due_at, topics, self.rng)))

    def set_quizzes(self, course: Course, instructor: User, count: int, a_pool: int) -> None:
        miskeyed = publish(MISKEYED, owner=instructor).template
        Template.objects.filter(pk=miskeyed.pk).update(quiz_only=True)
        for number in range(1, count + 1):
            at = self.start + TERM * number / count - timedelta(days=3)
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
            if number == count:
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
        work: list[tuple[datetime, Callable[[datetime], object]]] = []
        while answers > 0:
            at = self.start + (TERM * stay - timedelta(hours=1)) * rng.random()
            taught = self.taught_by(at)
            templates = taught[-1 - int(rng.expovariate(0.25)) % len(taught)]
            for place in range(QUESTIONS_A_SITTING):
                specimen = self.stock.draw(rng.choice(templates).current_id or 0)
                if answers > 0:
                    practise = partial(student.practise, specimen=specimen, most_answers=answers)
                    work.append((at + timedelta(minutes=3 * place), practise))
                    answers -= len(specimen.variant.parts)
        for sitting, paper in papers:
            at = sitting.at + timedelta(hours=rng.uniform(0, 22))
            work.append((at, partial(student.sit, sitting.quiz, paper)))
        for sheet in self.sheets:
            at = sheet.homework.closes_at + timedelta(days=rng.triangular(-7, 2, -1))
            if at < self.start + TERM * stay - timedelta(hours=2) and rng.random() > FORGETTING:
                work.append((at, partial(self._do_homework, student, sheet)))
        for at, act in sorted(work, key=lambda each: each[0]):
            act(at)

    def _do_homework(self, student: Simulated, sheet: Worksheet, at: datetime) -> None:
        """They try each question a few times on new numbers. A goal is left to their practice."""
        for place, task in sheet.task_at.items():
            for _ in range(0 if task.goal else TRIES_AT_HOMEWORK):
                version = (
                    task.version_id or self.rng.choice(self.by_topic[task.topic_id]).current_id
                )
                at += timedelta(minutes=3)
                where = {"series": sheet.homework.series, "course_id": sheet.homework.course_id}
                if student.practise(at, self.stock.draw(version or 0), None, place=place, **where):
                    break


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
