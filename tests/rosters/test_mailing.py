from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from quizbank.courses.enrolment import create_course
from quizbank.courses.models import RosterLine
from quizbank.outbox.sending import send_due
from quizbank.rosters import invitations
from tests.rosters.samples import CLASS, A, Z
from tests.support.cast import signed_in
from tests.support.rosters import put_on_roster

NOW = timezone.now()


@pytest.fixture
def queued(settings, course):
    settings.EMAIL_ENABLED = True
    put_on_roster(course, CLASS, NOW, "https://example.org")


def send(**later):
    return send_due(lambda: NOW + timedelta(**later))


def test_each_student_is_mailed_their_own_link_once(queued, mailoutbox):
    assert not mailoutbox
    assert (send(), send(days=1)) == (3, 0)
    bodies = {tuple(mail.to): mail.body for mail in mailoutbox}
    assert all(each.link in bodies[each.email,] for each in RosterLine.objects.all())


def test_a_revoked_link_is_not_mailed(queued, mailoutbox):
    invitations.revoke(RosterLine.objects.exclude(email=Z))
    send()
    assert [mail.to for mail in mailoutbox] == [[Z]]


def test_one_inbox_gets_three_mails_a_day_whoever_asks(settings, instructor):
    settings.EMAIL_ENABLED = True
    for n in range(5):
        course = create_course(f"Course {n}", instructor)
        put_on_roster(course, [(f"bo+{n}@example.org", "")], NOW)
    assert (send(), send(hours=23), send(hours=25)) == (3, 0, 2)


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_the_list_says_what_became_of_each_mail(queued, course, instructor, smtp):
    def listed():
        return signed_in(instructor).get(reverse("rosters:invitations", args=[course.pk])).text

    assert listed().count("Waiting to be emailed") == 3
    smtp.refuses[A] = "550 no such user"
    assert [send(days=day) for day in range(5)] == [2, 0, 0, 0, 0]
    assert listed().count("Emailed <time") == 2
    assert "Could not be emailed</span> The mail server refused the address" in listed()
