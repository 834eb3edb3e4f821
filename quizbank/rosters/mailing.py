"""The mail that carries an invitation. Its key in the outbox is the link's token."""

from datetime import datetime

from django.template.loader import render_to_string

from quizbank.outbox.mail import Letter, Mail
from quizbank.outbox.models import Message
from quizbank.rosters.models import LIFETIME, Invitation


def _write(message: Message, now: datetime) -> Letter | None:
    invitation = Invitation.objects.open(now).filter(token=message.about).first()
    if invitation is None:
        return None
    body = render_to_string("rosters/invitation_mail.txt", {"invitation": invitation})
    return Letter(invitation.email, "Your invitation to a Quizbank course", body)


INVITATION_MAIL = Mail("invitation", "Invitations", _write, most_a_day=3, lifetime=LIFETIME)
