"""Mailing invitations from a queue in the database, so that no request waits and none is lost."""

import logging
import threading
from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db import connection, transaction
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac

from quizbank.rosters.models import Invitation, InvitationQuerySet, SentMail

MAILS_A_DAY = 3  # to one mailbox, from all courses together
MOST_TRIES = 5
FIRST_RETRY = timedelta(minutes=10)  # and twice as long each time
DAY = timedelta(days=1)

log = logging.getLogger(__name__)
_sending = threading.Lock()


def first_mail_due(now: datetime) -> datetime | None:
    return now if settings.EMAIL_ENABLED else None


def send_in_background() -> None:
    """Called after an import, and as a chore for retries and whatever a restart interrupted."""
    if settings.EMAIL_ENABLED and not _sending.locked() and _due(timezone.now()).exists():
        transaction.on_commit(threading.Thread(target=_send_alone, daemon=True).start)


def _send_alone() -> None:
    if _sending.acquire(blocking=False):
        try:
            send_due()
        finally:
            _sending.release()
            connection.close()


def send_due(clock: Callable[[], datetime] = timezone.now) -> int:
    """Send until the queue is empty or the mail server fails. Returns how many were sent."""
    sent = 0
    server = mail.get_connection()
    try:
        while invitation := _due(clock()).select_related("course").order_by("mail_due_at").first():
            server.open()  # first, so that an outage uses up nobody's tries
            if record := _claim(invitation, clock()):
                sent += _send(invitation, record, server)
        server.close()
    except OSError as error:
        log.error("Invitations are waiting, because the mail server failed: %s", error)
    return sent


def forget_sent() -> None:
    SentMail.objects.filter(sent_at__lte=timezone.now() - DAY).delete()


def _due(now: datetime) -> InvitationQuerySet:
    return Invitation.objects.open(now).filter(mail_due_at__lte=now)


@transaction.atomic
def _claim(invitation: Invitation, now: datetime) -> SentMail | None:
    """Book the retry before sending: other servers pass it by, and a crash only delays it."""
    unclaimed = _same_link(invitation).filter(mail_due_at=invitation.mail_due_at)
    mailbox = _mailbox(invitation.email)
    if SentMail.objects.filter(mailbox=mailbox, sent_at__gt=now - DAY).count() >= MAILS_A_DAY:
        unclaimed.update(mail_due_at=now + DAY)
        return None
    tries = invitation.mail_tries + 1
    retry_at = now + FIRST_RETRY * 2 ** (tries - 1) if tries < MOST_TRIES else None
    if not unclaimed.update(mail_due_at=retry_at, mail_tries=tries):
        return None
    return SentMail.objects.create(mailbox=mailbox, sent_at=now)


def _send(invitation: Invitation, record: SentMail, server: BaseEmailBackend) -> bool:
    body = render_to_string("rosters/invitation_mail.txt", {"invitation": invitation})
    subject = "Your invitation to a Quizbank course"
    try:
        mail.send_mail(subject, body, None, [invitation.email], connection=server)
    except (OSError, ValueError) as error:
        log.warning("Invitation %d could not be mailed: %s", invitation.pk, type(error).__name__)
        record.delete()
        server.close()  # the next one connects afresh
        return False
    _same_link(invitation).update(mailed_at=record.sent_at, mail_due_at=None)
    return True


def _same_link(invitation: Invitation) -> InvitationQuerySet:
    return Invitation.objects.filter(token=invitation.token)


def _mailbox(email: str) -> str:
    """A keyed hash. Dots and a +tag are left out, since they often lead to the same inbox."""
    local, _, domain = email.rpartition("@")
    inbox = f"{local.partition('+')[0].replace('.', '')}@{domain}"
    return salted_hmac("invitation mailbox", inbox, algorithm="sha256").hexdigest()
