"""The mail that carries an invitation. Its key in the outbox is the link's token."""

from collections.abc import Iterable
from datetime import datetime

from django.template.loader import render_to_string

from quizbank.accounts.proving import as_mailed
from quizbank.courses.models.roster import LINK_LIFETIME, RosterLine
from quizbank.outbox.mail import Letter, Mail
from quizbank.outbox.models import Message


def _write(message: Message, now: datetime) -> Letter | None:
    invitation = RosterLine.objects.open(now).filter(token=message.about).first()
    if invitation is None:
        return None
    context = {"invitation": invitation, "link": as_mailed(invitation.link, invitation.email)}
    body = render_to_string("rosters/invitation_mail.txt", context)
    return Letter(invitation.email, "Your invitation to a Quizbank course", body)


INVITATION_MAIL = Mail("invitation", "Invitations", _write, most_a_day=3, lifetime=LINK_LIFETIME)


def mail_links(lines: Iterable[RosterLine], now: datetime) -> None:
    INVITATION_MAIL.queue([line.token for line in lines if line.token and line.email], now)
