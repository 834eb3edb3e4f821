"""Who has not started a quiz, who is working on it and who has finished."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Q

from quizbank.courses import roster
from quizbank.courses.models import Membership, MembershipQuerySet
from quizbank.courses.models.roster import Link, RosterLineQuerySet
from quizbank.courses.roles import CourseRole
from quizbank.quizzes.models import Attempt, LateSave, Quiz
from quizbank.quizzes.scoring import counted_attempt
from quizbank.quizzes.sheet import Sheet, answered_count, moment_of


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a running attempt has got."""

    answered: int
    questions: int
    time_left: timedelta | None
    since_save: timedelta | None  # since the latest answer or mark for review that has arrived

    @classmethod
    def of(cls, sheet: Sheet, deadline: datetime | None, now: datetime) -> "Progress":
        cells = (cell for entry in sheet for cell in (entry["flag"], *entry["answers"].values()))
        stamp = max((stamp for _, stamp in cells), default=0)
        return cls(
            answered_count(sheet),
            len(sheet),
            max(deadline - now, timedelta(0)) if deadline else None,
            max(now - moment_of(stamp), timedelta(0)) if stamp else None,
        )


@dataclass(frozen=True, slots=True)
class MonitorRow:
    place: Membership
    attempt: Attempt | None  # the running one, or else the latest
    progress: Progress | None
    counted: Attempt | None
    with_late_saves: int | None  # an attempt's id


def roll(quiz: Quiz) -> MembershipQuerySet:
    """The course's students, and anyone who sat the quiz before leaving it."""
    present = Q(role=CourseRole.STUDENT, removed_at=None)
    sat = Q(user__in=quiz.attempts.values("student"))
    return Membership.objects.filter(present | sat, course=quiz.course_id)


def groups(quiz: Quiz, now: datetime) -> dict[str, Q]:
    """Conditions on the roll. Everyone is in just one of the first three."""
    started = Q(user__in=quiz.attempts.values("student"))
    working = Q(user__in=quiz.attempts.running(now).values("student"))
    late = LateSave.objects.undecided().filter(attempt__quiz=quiz)
    return {
        "not_started": ~started,
        "working": working,
        "finished": started & ~working,
        "late": Q(user__in=late.values("attempt__student")),
    }


def yet_to_join(quiz: Quiz, section: str) -> RosterLineQuerySet:
    return roster.not_joined(quiz.course, section).exclude(invitation=Link.REVOKED)


def head_counts(quiz: Quiz, now: datetime, section: str = "") -> dict[str, int]:
    """Those on the roster who have yet to join the course have not started either."""
    counted = {name: Count("pk", filter=group) for name, group in groups(quiz, now).items()}
    counts = roster.in_section(roll(quiz), section).aggregate(**counted)
    absent = yet_to_join(quiz, section).count()
    return counts | {"not_joined": absent, "not_started": counts["not_started"] + absent}


def rows_for(quiz: Quiz, places: Iterable[Membership], now: datetime) -> list[MonitorRow]:
    places = list(places)
    attempts = quiz.attempts.filter(student__in=[place.user_id for place in places])
    by_student = defaultdict(list)
    for attempt in attempts.defer("sheet").order_by("number"):
        by_student[attempt.student_id].append(attempt)
    sheets = dict(attempts.running(now).values_list("pk", "sheet"))
    waiting = LateSave.objects.undecided().filter(attempt__in=attempts).order_by()
    late = dict(waiting.values_list("attempt__student", "attempt").distinct())
    rows = []
    for place in places:
        own = by_student[place.user_id]
        running = next((attempt for attempt in own if attempt.pk in sheets), None)
        rows.append(
            MonitorRow(
                place,
                running or (own[-1] if own else None),
                Progress.of(sheets[running.pk], running.deadline, now) if running else None,
                counted_attempt(own, quiz.counting),
                late.get(place.user_id),
            )
        )
    return rows
