"""Sending a report to the right people, and replying to it."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from quizbank.accounts.models import User
from quizbank.answers.models import ServedVariant
from quizbank.courses.models import Course, Membership
from quizbank.regrading.models import Report
from quizbank.site.refusal import Refused

LONGEST_MESSAGE = 2000
MOST_AN_HOUR = 20


def addressed(served: ServedVariant) -> Report:
    """An unsent report on this variant, with its handlers filled in."""
    report = Report(student=served.student, variant=served, course=served.course)
    template = served.version.template
    if report.course is None and template.owner is not None:
        sharing = template.owner.memberships.sharing_templates().values("course")
        courses = Course.objects.taught_by(template.owner).filter(pk__in=sharing)
        places = Membership.objects.students().filter(user=served.student, course__in=courses)
        if place := places.order_by("joined_at").last():
            report.course = place.course
        elif template.shared or template.owner == served.student:
            report.owner = template.owner
    return report


def send(served: ServedVariant, message: str, now: datetime) -> None:
    """It writes nothing but the report, so an attempt under way goes on undisturbed."""
    if served.student.reports.filter(sent_at__gt=now - timedelta(hours=1)).count() >= MOST_AN_HOUR:
        raise Refused(f"You can send {MOST_AN_HOUR} reports an hour. Send this one a little later.")
    to = addressed(served)
    details = {"course": to.course, "owner": to.owner, "message": message, "sent_at": now}
    report, _ = Report.objects.get_or_create(
        details, student=served.student, variant=served, replied_at=None
    )
    if report.message != message:
        raise Refused("Your earlier report on this question is still waiting for a reply.")


def reply(reports: QuerySet[Report], author: User, text: str, now: datetime, *, early: bool) -> int:
    return reports.update(
        reply=text, reply_is_early=early, replied_by=author, replied_at=now, reply_read=False
    )
