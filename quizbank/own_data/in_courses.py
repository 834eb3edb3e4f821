"""The sections of a person's download that are about their places in courses."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from django.db.models import F

from quizbank.accounts.models import User
from quizbank.courses.models import StaffInvitation
from quizbank.courses.models.roster import Proof, RosterLine
from quizbank.homework.models import HomeworkDates, Milestone, Solved
from quizbank.lti.models import SentScore
from quizbank.quizzes.models import QuizDates

Record = dict[str, Any]


def sections(user: User) -> dict[str, Iterable[Any]]:
    in_course = {"in_course": F("course__name")}
    return {
        "courses": _courses(user),
        "invitations": _invitations(user),
        "other_dates": _other_dates(user),
        "homework": _homework(user),
        "milestones": Milestone.objects.filter(student=user).values(
            "goal", "reached_at", "shown_at", in_topic=F("topic__title")
        ),
        "scores_sent": _scores_sent(user),
        "mail_to_students": user.class_mail.values("subject", "body", "written_at", **in_course),
        "staff_invited": StaffInvitation.objects.filter(invited_by=user).values(
            "email", "role", "expires_at", **in_course
        ),
    }


def _courses(user: User) -> Iterator[Record]:
    for place in user.memberships.select_related("course").order_by("pk"):
        yield {
            "course": place.course.name,
            "teaches": place.is_staff,
            "role": place.role,
            "time_factor": place.shown_time_factor,
            "joined_at": place.joined_at,
            "left_at" if place.left else "removed_at": place.removed_at,
        }


def _invitations(user: User) -> Iterator[Record]:
    """Their lines of rosters. An address alone does not show that a line is theirs."""
    held = RosterLine.objects.filter(place__user=user).exclude(proof=Proof.ADDRESS_ONLY)
    fields = ["name", "email", "roll_number", "section", "lms_id", "proof"]
    yield from held.values(*fields, to=F("course__name"), taken_at=F("matched_at"))


def _other_dates(user: User) -> Iterator[object]:
    for model in (QuizDates, HomeworkDates):
        theirs = model.objects.filter(student=user, work__published=True)
        yield from theirs.values("opens_at", "closes_at", title=F("work__title"))


def _homework(user: User) -> Iterator[Record]:
    for title, places in Solved.objects.filter(student=user).values_list(
        "homework__title", "places"
    ):
        right = [{"place": place, "at": datetime.fromtimestamp(at, UTC)} for place, at in places]
        yield {"title": title, "right": right}


def _scores_sent(user: User) -> Iterator[Record]:
    """Only released scores are ever sent."""
    theirs = SentScore.objects.filter(line__place__user=user)
    for sent in theirs.select_related("column__link__platform", "column__quiz", "column__homework"):
        yield {
            "to": sent.column.link.platform.name,
            "title": sent.column.assignment.title,
            "score": sent.marks,
            "out_of": sent.out_of,
            "arrived_at": sent.arrived_at,
        }
