"""The simulated course's people, sections, schedule, homework and weights."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from quizbank.accounts.models import User
from quizbank.bank.models import Template
from quizbank.courses.models import Course, Membership, RosterLine
from quizbank.courses.models.roster import Proof
from quizbank.courses.roles import CourseRole
from quizbank.gradebook.models import GROUP_NAMES, HOMEWORK, QUIZZES
from quizbank.homework.models import Goal, Homework

SECTIONS = ("A", "B", "C")
DAYS_FOR_HOMEWORK = timedelta(days=7)
GOAL_EVERY = 4


def enrol_class(owner: User, size: int, start: datetime) -> tuple[Course, list[User]]:
    course = Course.objects.create(name="Machine Learning (simulated)", created_at=start)
    course.memberships.create(user=owner, role=CourseRole.OWNER, joined_at=start)
    users = User.objects.bulk_create(
        User(name=f"Student {number:02}", email=f"student{number:02}@example.org", password="!")
        for number in range(1, size + 1)
    )
    places = Membership.objects.bulk_create(
        Membership(course=course, user=user, joined_at=start) for user in users
    )
    RosterLine.objects.bulk_create(
        RosterLine(
            course=course,
            place=place,
            name=place.user.name,
            email=place.user.email,
            roll_number=f"ML{at + 1:04}",
            section=SECTIONS[at % len(SECTIONS)],
            proof=Proof.INVITATION,
            matched_at=start,
        )
        for at, place in enumerate(places)
    )
    for number, weight, dropped in ((HOMEWORK, 40, 1), (QUIZZES, 60, 0)):
        name = GROUP_NAMES[number]
        course.grade_groups.create(number=number, name=name, weight=weight, dropped=dropped)
    return course, users


def set_homework(
    course: Course, number: int, due_at: datetime, topics: Sequence[Sequence[Template]], rng: Random
) -> Homework:
    """A pool from each topic and one named question. The last section has a day more."""
    homework = course.homework.create(
        title=f"Homework {number}",
        published=True,
        created_at=due_at - DAYS_FOR_HOMEWORK,
        opens_at=due_at - DAYS_FOR_HOMEWORK,
        closes_at=due_at,
        late_days=3,
        late_percent=50,
    )
    for position, templates in enumerate(topics):
        homework.tasks.create(position=position, topic=templates[0].topic, count=2)
    homework.tasks.create(position=len(topics), version=rng.choice(topics[-1]).current, marks=2)
    if number % GOAL_EVERY == 0:
        homework.tasks.create(
            position=len(topics) + 1, topic=topics[0][0].topic, goal=Goal.SOLID, marks=2
        )
    homework.other_dates.create(section=SECTIONS[-1], closes_at=due_at + timedelta(days=1))
    return homework
