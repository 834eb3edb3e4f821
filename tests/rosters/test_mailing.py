import smtplib
import threading
from datetime import timedelta

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.utils import timezone

from quizbank.courses.enrolment import create_course
from quizbank.rosters import importing, invitations, mailing
from quizbank.rosters.models import Invitation
from tests.rosters.samples import CLASS, A, S, Z

NOW = timezone.now()


@pytest.fixture
def queued(settings, course):
    settings.EMAIL_ENABLED = True
    importing.invite(course, CLASS, "https://example.org", NOW)


def send(**later):
    return mailing.send_due(lambda: NOW + timedelta(**later))


def test_each_student_is_mailed_their_own_link_once(queued, mailoutbox):
    assert not mailoutbox
    assert (send(), send(days=1)) == (3, 0)
    bodies = {tuple(mail.to): mail.body for mail in mailoutbox}
    assert all(each.link in bodies[each.email,] for each in Invitation.objects.all())


def test_a_revoked_link_is_not_mailed(queued, mailoutbox):
    invitations.revoke(Invitation.objects.exclude(email=Z))
    send()
    assert [mail.to for mail in mailoutbox] == [[Z]]


def test_mail_outlasts_an_outage(queued, monkeypatch):
    def unreachable(self):
        raise ConnectionRefusedError

    with monkeypatch.context() as patch:
        patch.setattr(EmailBackend, "open", unreachable)
        assert [send(days=day) for day in range(7)] == [0] * 7
    assert send(days=7) == 3


def test_a_refused_address_holds_up_nobody_and_is_given_up(queued, monkeypatch):
    tried = []

    def refuse_asha(self, messages):
        tried.extend(messages[0].to)
        if messages[0].to == [A]:
            raise smtplib.SMTPRecipientsRefused({})

    monkeypatch.setattr(EmailBackend, "send_messages", refuse_asha)
    assert [send(days=day) for day in range(7)] == [2, 0, 0, 0, 0, 0, 0]
    assert [tried.count(email) for email in (A, Z, S)] == [5, 1, 1]


def test_one_inbox_gets_three_mails_a_day_whoever_asks(settings, instructor):
    settings.EMAIL_ENABLED = True
    for n in range(5):
        course = create_course(f"Course {n}", instructor)
        importing.invite(course, [(f"bo+{n}@example.org", "")], "", NOW)
    assert (send(), send(hours=23), send(hours=25)) == (3, 0, 2)


@pytest.mark.django_db(transaction=True)
def test_the_sender_runs_beside_the_request(queued, mailoutbox):
    before = set(threading.enumerate())
    mailing.send_in_background()
    (sender,) = set(threading.enumerate()) - before
    sender.join()
    assert len(mailoutbox) == 3
