"""A course, its signed-in students and its quiz, made as an instructor would make them."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from random import SystemRandom
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from benchmarks import harness

QUESTIONS = 20


@dataclass(frozen=True)
class Cohort:
    course: Any
    instructor: Any
    students: list[Any]
    cookies: list[dict[str, str]]  # of each student's browser
    password: str


def enrol(name: str, count: int) -> Cohort:
    from quizbank.accounts.models import Role, User
    from quizbank.courses.enrolment import create_course
    from quizbank.courses.models import Membership
    from quizbank.site.batching import batched

    password, domain = secrets.token_urlsafe(), f"{secrets.token_hex(4)}.example.org"
    instructor = User.objects.create(
        email=f"instructor@{domain}", name="Instructor", role=Role.INSTRUCTOR
    )
    course, hashed = create_course(name, instructor), make_password(password)
    students = User.objects.bulk_create(
        User(email=f"student{n}@{domain}", name=f"Student {n}", password=hashed)
        for n in range(count)
    )
    Membership.objects.bulk_create(Membership(course=course, user=each) for each in students)
    cookies = []
    for batch in batched(students, 100):  # a server may be running, and need the write lock
        with transaction.atomic():
            cookies += [harness.signed_in_cookies(student) for student in batch]
    return Cohort(course, instructor, students, cookies, password)


def publish_quiz(course: Any, opens: float, closes: float) -> int:
    """One pool a topic, taken in turn until there are enough questions. Results show at the end."""
    from quizbank.bank.catalogue import catalogue_for
    from quizbank.quizzes.models import Item, Release
    from quizbank.quizzes.teaching import building

    quiz, now = building.create(course, "Mid-term"), timezone.now()
    settings = {
        "minutes": None,  # everyone has until the close
        "opens_at": datetime.fromtimestamp(opens, UTC),
        "closes_at": datetime.fromtimestamp(closes, UTC),
        "show_scores": Release.AT_END,
        "show_solutions": Release.AT_END,
    }
    building.configure(quiz, settings, now)
    topics = list(catalogue_for(None).topics.values())
    for place, topic in enumerate(topics[:QUESTIONS]):
        building.add(quiz, Item(topic=topic, count=len(range(place, QUESTIONS, len(topics)))), now)
    building.publish(quiz, now, SystemRandom())
    return quiz.pk
