"""Mail as a kind of message, and what each answer from the mail server means."""

import smtplib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils.crypto import salted_hmac

from quizbank.outbox.kinds import Delayed, Deliver, Kind, Rejected, Trouble, Unavailable, Unwanted
from quizbank.outbox.models import Destination, Message
from quizbank.outbox.sending import let_go_of_database
from quizbank.site.logs import in_one_line

MAIL_SERVER = "the mail server"
DAY = timedelta(days=1)
CLOSING = 421  # the server is going away, whatever was asked of it


@dataclass(frozen=True, slots=True)
class Letter:
    to: str
    subject: str
    body: str
    reply_to: str = ""


class Mail:
    """`write` is called when the mail is about to go, and gives None if it is no longer wanted.

    `most_a_day` limits what one inbox gets of this kind, so that nobody can be flooded.
    """

    def __init__(
        self,
        name: str,
        label: str,
        write: Callable[[Message, datetime], Letter | None],
        *,
        most_a_day: int = 0,
        **options: Any,
    ) -> None:
        self._write, self._most_a_day = write, most_a_day
        self._kind = Kind(name, label, self._connect, **options)
        self.messages = self._kind.messages

    def queue(self, keys: Iterable[str], now: datetime, **details: Any) -> None:
        """On a site with no mail server, this does nothing."""
        if settings.EMAIL_ENABLED:
            self._kind.queue_for(MAIL_SERVER, keys, now, **details)

    @contextmanager
    def _connect(self, _destination: str) -> Iterator[Deliver]:
        server = get_connection()
        try:
            yield lambda message, now: self._deliver(message, now, server)
        finally:
            with suppress(OSError):
                server.close()

    def _deliver(self, message: Message, now: datetime, server: BaseEmailBackend) -> None:
        letter = self._write(message, now)
        if letter is None:
            raise Unwanted
        if not settings.EMAIL_ENABLED:
            raise Unavailable("This site has no mail server now.")
        if self._most_a_day:
            message.inbox = inbox_of(letter.to)
            lately = Message.objects.filter(inbox=message.inbox, sent_at__gt=now - DAY)
            if lately.filter(kind=message.kind).count() >= self._most_a_day:
                raise Delayed(f"That inbox has had {self._most_a_day} of these within a day.")
        let_go_of_database()
        try:
            server.open()
            reply_to = [letter.reply_to] if letter.reply_to else None
            EmailMessage(
                letter.subject, letter.body, to=[letter.to], reply_to=reply_to, connection=server
            ).send()
        except (OSError, ValueError) as error:
            raise _meaning_of(error) from None


def mail_server_is_failing() -> bool:
    return Destination.objects.filter(name=MAIL_SERVER, failures__gt=0).exists()


def inbox_of(email: str) -> str:
    """A keyed hash. Dots and a +tag are left out, since they often lead to the same inbox."""
    local, _, domain = email.rpartition("@")
    inbox = f"{local.partition('+')[0].replace('.', '')}@{domain}"
    return salted_hmac("inbox", inbox, algorithm="sha256").hexdigest()


def _meaning_of(error: Exception) -> Trouble:
    """Once the server knows the recipient its words may quote them, so only its code is kept."""
    match error:
        case smtplib.SMTPRecipientsRefused(recipients=refused):
            [(code, _)] = refused.values()
            if code >= 500:
                return Rejected(f"The mail server refused the address (code {code}).")
        case smtplib.SMTPDataError(smtp_code=code):
            pass  # even a 5xx here is most often a daily quota
        case smtplib.SMTPAuthenticationError(smtp_code=code):
            return Unavailable(f"The mail server refused the user name or password (code {code}).")
        case smtplib.SMTPSenderRefused(smtp_code=code):
            return Unavailable(f"The mail server refused the site's own address (code {code}).")
        case OSError():
            return Unavailable(f"The mail server could not be reached: {in_one_line(error)}")
        case _:
            return Rejected("Mail cannot be sent to an address like that.")
    kind = Unavailable if code == CLOSING else Delayed
    return kind(f"The mail server will not take it yet (code {code}).")
