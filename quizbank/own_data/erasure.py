"""Deleting an account: the person's rows go, and what others' work stands on stays."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import ProtectedError

from quizbank.accounts.models import PendingSignUp, User
from quizbank.accounts.roles import keep_an_administrator
from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Draft, Picture, Template, Topic
from quizbank.courses.models import Course, Membership, StaffInvitation
from quizbank.courses.models.roster import Link, RosterLine
from quizbank.courses.roles import CourseRole
from quizbank.courses.staff import find_an_owner
from quizbank.gradebook.record import marks_needed
from quizbank.quizzes.deadlines import changing_dates
from quizbank.quizzes.models import Attempt, Item
from quizbank.site import memo
from quizbank.site.refusal import Refused

STAND_IN = "Former instructor"


class CoursesNeedClosing(Refused):
    def __init__(self) -> None:
        super().__init__(
            "A course would be left with no instructor. Add one, or agree to close it."
        )


@dataclass(frozen=True, slots=True)
class TaughtCourses:
    """What becomes of each course that the person teaches."""

    passed_on: list[Course]  # it has another instructor
    closed: list[Course]  # it has none, but has students, their work or a demoted instructor
    deleted: list[Course]  # it has neither


def courses_of(user: User) -> TaughtCourses:
    """This includes those of an instructor who has since been made a student."""
    taught = TaughtCourses([], [], [])
    places = user.memberships.instructors()
    for course in Course.objects.filter(pk__in=places.values("course")).order_by("pk"):
        others = course.memberships.exclude(user=user)
        if others.teaching().exists():
            taught.passed_on.append(course)
        elif (
            others.students().exists()
            or any(not place.user.is_stand_in for place in others.instructors())
            or Attempt.objects.filter(quiz__course=course).exclude(student=user).exists()
            or ServedVariant.objects.filter(course=course).exclude(student=user).exists()
        ):
            taught.closed.append(course)
        else:
            taught.deleted.append(course)
    return taught


def erase(user: User, now: datetime, *, close_courses: bool = False) -> None:
    """Raises `Refused`, and then changes nothing."""
    sessions = _sessions_of(user)
    with transaction.atomic():
        keep_an_administrator(without=user)
        # The lock stops two instructors of one course from each leaving it to the other.
        taught = Course.objects.filter(pk__in=user.memberships.instructors().values("course"))
        list(taught.order_by("pk").select_for_update(no_key=True))
        courses = courses_of(user)
        if courses.closed and not close_courses:
            raise CoursesNeedClosing
        # On PostgreSQL another tab could add a row that points at one of these as they go.
        for rows in (user.attempts, user.variants, User.objects.filter(pk=user.pk)):
            list(rows.select_for_update().values_list("pk"))
        if marks_needed(user, now):
            raise Refused("A course that is still running needs your marks.")
        user.attempts.all().delete()
        user.variants.all().delete()
        for course in courses.passed_on:
            find_an_owner(course, without=user)
        for course in courses.closed:
            _close(course, now)
        for course in courses.deleted:
            course.delete()
        sharing = set(user.memberships.sharing_templates().values_list("course", flat=True))
        _part_with_templates(
            user, [c for c in courses.passed_on + courses.closed if c.pk in sharing]
        )
        _forget_address(user, now)
        Session.objects.filter(pk__in=sessions).delete()
        user.delete()
    memo.forget_all()


def _sessions_of(user: User) -> list[str]:
    """Sessions are not indexed by person, so read them all, before taking the write lock."""
    sessions = Session.objects.iterator()
    return [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(user.pk)]


def _close(course: Course, now: datetime) -> None:
    """Its students keep their places and results, but nobody can join it or start a quiz."""
    course.archived_at, course.code_works = course.archived_at or now, False
    course.save(update_fields=["archived_at", "code_works"])
    course.roster_lines.filter(place=None).delete()
    course.roster_lines.filter(invitation=Link.UNUSED).update(invitation=Link.REVOKED)
    course.quizzes.filter(opens_at__gt=now).update(published=False)
    for quiz in course.quizzes.filter(published=True):
        with changing_dates(quiz, now, may_cut=True):
            quiz.other_dates.filter(closes_at__gt=now).update(closes_at=now)
            course.quizzes.filter(pk=quiz.pk).exclude(closes_at__lte=now).update(closes_at=now)


def _part_with_templates(user: User, lasting: list[Course]) -> None:
    templates, topics = Template.objects.filter(owner=user), Topic.objects.filter(owner=user)
    if not lasting:  # otherwise a course's quizzes and practice may draw on any of them
        lines = Item.objects.values_list("pins", flat=True)
        pinned = {version for pins in lines.iterator() for version in pins}
        for template in templates.filter(shared=False):
            if pinned.intersection(template.versions.values_list("pk", flat=True)):
                continue
            with suppress(ProtectedError), transaction.atomic():
                templates.filter(pk=template.pk).update(current=None)
                template.versions.all().delete()
                template.delete()
        for topic in topics.all():
            with suppress(ProtectedError):
                topic.delete()
    colleagues_work = Draft.objects.filter(owner=user).exclude(saved_by=user)
    drafts = colleagues_work if lasting else colleagues_work.none()
    pictures = Picture.objects.filter(owner=user)
    if not drafts.exists():
        pictures = pictures.exclude(versions=None)  # the rest go with the account
    if any(kept.exists() for kept in (templates, topics, drafts, pictures)):
        stand_in = _stand_in(lasting)
        templates.update(owner=stand_in)
        topics.update(owner=stand_in)
        drafts.update(owner=stand_in)
        pictures.update(owner=stand_in)


def _stand_in(courses: list[Course]) -> User:
    """An owner whom nobody can sign in as. No owner at all would make a template built-in.

    It takes the instructor's place in their courses, so exactly the same people see the templates.
    """
    email = f"{secrets.token_hex(4)}@deleted.invalid"
    stand_in = User.objects.create(
        name=STAND_IN, email=email, password=make_password(None), is_stand_in=True
    )
    Membership.objects.bulk_create(
        Membership(course=course, user=stand_in, role=CourseRole.INSTRUCTOR) for course in courses
    )
    return stand_in


def _forget_address(user: User, now: datetime) -> None:
    for failures in (AccessAttempt, AccessFailureLog, AccessLog):
        failures.objects.filter(username__iexact=user.email).delete()
    PendingSignUp.objects.filter(email=user.email).delete()
    StaffInvitation.objects.filter(email=user.email, expires_at__lte=now).delete()
    # A link that still works stays: this account may be a stranger's, under a student's address.
    still_open = RosterLine.objects.open(now).filter(place__user=user)
    still_open.update(place=None, proof="", matched_at=None)
    unused = RosterLine.objects.filter(email=user.email, place=None, lms_id="")
    unused.exclude(pk__in=unused.open(now)).delete()
