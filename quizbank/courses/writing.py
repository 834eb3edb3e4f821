"""Writing to some of a course's students, who may or may not have joined yet."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Case, When
from django.template.loader import render_to_string

from quizbank.accounts.models import NO_ADDRESS, User
from quizbank.courses import roster
from quizbank.courses.models import ClassMail, Course
from quizbank.courses.models.roster import Link
from quizbank.outbox.mail import Letter, Mail
from quizbank.outbox.models import Message


@dataclass(frozen=True, slots=True)
class Recipient:
    key: str
    name: str
    email: str


def recipients(
    course: Course, students: Collection[int], lines: Collection[int]
) -> list[Recipient]:
    """Those of these accounts that are its students, and of these roster lines that are to come."""
    joined = course.memberships.students().filter(user__in=students).by_name()
    # An account that an LMS made may have no address but the one on its line.
    address = Case(
        When(user__email__endswith=NO_ADDRESS, then="line__email"), default="user__email"
    )
    joined = joined.annotate(address=address).filter(address__gt="")
    waiting = (
        roster.not_joined(course)
        .filter(pk__in=lines)
        .exclude(email="")
        .exclude(invitation=Link.REVOKED)
    )
    return [
        *(
            Recipient(f"student-{pk}", *rest)
            for pk, *rest in joined.values_list("user", "user__name", "address")
        ),
        *(
            Recipient(f"line-{pk}", *rest)
            for pk, *rest in waiting.values_list("pk", "name", "email")
        ),
    ]


def _write(message: Message, now: datetime) -> Letter | None:
    """Each has a mail of their own, so that nobody learns who else is on the list."""
    mail_id, kind, pk = message.about.split("-")
    mail = ClassMail.objects.select_related("course", "author").filter(pk=int(mail_id)).first()
    ids = ([int(pk)], []) if kind == "student" else ([], [int(pk)])
    if mail is None or not (found := recipients(mail.course, *ids)):
        return None
    body = render_to_string("courses/class_mail.txt", {"mail": mail})
    reply_to = mail.author.email if mail.author.has_address else ""
    return Letter(found[0].email, f"{mail.course.name}: {mail.subject}", body, reply_to)


CLASS_MAIL = Mail("class", "Messages to students", _write, most_a_day=5, lifetime=timedelta(days=3))


@transaction.atomic
def send(
    course: Course, author: User, to: Sequence[Recipient], subject: str, body: str, now: datetime
) -> ClassMail:
    keys = [each.key for each in to]
    mail = course.class_mail.create(
        author=author, subject=subject, body=body, written_at=now, recipients=keys
    )
    CLASS_MAIL.queue(_keys(mail), now)
    return mail


def delivery_of(mail: ClassMail) -> tuple[Counter[str], set[str]]:
    """How many of its messages are in each state, and why any has not gone."""
    messages = CLASS_MAIL.messages(_keys(mail)).values()
    return Counter(each.state for each in messages), {each.why for each in messages} - {""}


def _keys(mail: ClassMail) -> list[str]:
    return [f"{mail.pk}-{key}" for key in mail.recipients]
