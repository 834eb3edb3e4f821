import re
from datetime import datetime, timedelta
from io import StringIO
from unittest.mock import patch

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from quizbank.accounts.links import RESET, reset_path
from quizbank.outbox.sending import send_due
from tests.accounts.test_signing_in import lock_out, sign_in
from tests.support.cast import PASSWORD, signed_in

CHANGE = reverse("accounts:change-password")
FORGOTTEN = reverse("accounts:forgotten-password")
NEW = "nine purple ladders"


@pytest.fixture
def mail(settings, mailoutbox):
    settings.EMAIL_ENABLED = True

    def delivered(clock=timezone.now):
        send_due(clock)
        return mailoutbox

    return delivered


def use_link(link):
    client = Client()
    client.post(client.get(link).url, {"password": NEW})
    return client


def test_changing_the_password_signs_out_other_devices(student):
    here, elsewhere = signed_in(student), signed_in(student)
    here.post(CHANGE, {"current_password": PASSWORD, "password": NEW})
    assert get_user(here) == student
    assert get_user(elsewhere).is_anonymous
    assert sign_in(student.email, NEW).status_code == 302


def test_changing_needs_the_current_password_and_a_sound_new_one(student):
    client = signed_in(student)
    tries = [client.post(CHANGE, {"current_password": "x", "password": "y"}) for _ in range(12)]
    assertContains(tries[0], "not your current password")
    assertContains(tries[0], "too short")
    assert tries[-1].status_code == 429
    assert sign_in(student.email).status_code == 302


def test_without_email_the_page_says_whom_to_ask(client, student, settings, mailoutbox):
    settings.EMAIL_ENABLED = False
    assertContains(client.post(FORGOTTEN, {"email": student.email}), "Ask its administrator")
    assert not mailoutbox


def test_a_mailed_link_works_once_and_ends_a_pause(client, student, mail):
    lock_out(student)
    client.post(FORGOTTEN, {"email": student.email.upper()})
    assert mail()[0].to == [student.email]
    link = re.search(r"http://\S+", mail()[0].body)[0]
    assert get_user(use_link(link)) == student
    assertContains(client.get(link), "no longer works")
    assert sign_in(student.email, NEW).status_code == 302


def test_the_owner_of_an_address_takes_it_back_from_a_squatter(client, student, mail):
    squatter = signed_in(student)
    client.post(FORGOTTEN, {"email": student.email})
    assert get_user(use_link(re.search(r"http://\S+", mail()[0].body)[0])) == student
    assert get_user(squatter).is_anonymous


def test_a_new_address_frees_the_old_one_and_ends_its_links(client, student, classmate):
    link = reset_path(student)
    for wanted, cause in [("Classmate@example.org", "Another account"), ("asha", "not an email")]:
        with pytest.raises(CommandError, match=cause):
            call_command("set_email", student.email, wanted)
    call_command("set_email", student.email, "Asha@example.org", stdout=StringIO())
    assertContains(client.get(link), "no longer works")
    assert get_user(sign_in("asha@example.org").client) == student
    newcomer = {"name": "Owner", "email": student.email, "password": NEW}
    assert client.post(reverse("accounts:sign-up"), newcomer).status_code == 302


def test_a_link_lasts_a_day(client, student):
    yesterday = datetime.now() - timedelta(hours=25)  # noqa: DTZ005 (as Django's tokens do)
    with patch.object(default_token_generator, "_now", return_value=yesterday):
        link = reset_path(student)
    assertContains(client.get(link), "no longer works")


def test_a_mailed_link_ignores_the_host_header(client, student, mail, settings):
    settings.SITE_URL = "https://quiz.example.org"
    client.post(FORGOTTEN, {"email": student.email}, headers={"Host": "localhost:9"})
    assert "https://quiz.example.org/account/password/reset/" in mail()[0].body


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, db, mail):
    assertContains(client.post(FORGOTTEN, {"email": "nobody@example.org"}), "Check your email")
    assert not mail()


def test_one_person_is_mailed_at_most_every_ten_minutes(student, mail):
    start, sent = timezone.now(), []
    for minutes in [0, 1, 9, 10, 11]:
        now = start + timedelta(minutes=minutes)
        RESET.mail(student.email, site_url="", now=now)
        sent.append(len(mail(lambda now=now: now)))
    assert sent == [1, 1, 1, 2, 2]


def test_someone_whose_link_ended_when_they_signed_in_is_sent_another(client, student, mail):
    client.post(FORGOTTEN, {"email": student.email})
    assert len(mail()) == 1
    sign_in(student.email)
    client.post(FORGOTTEN, {"email": student.email})
    assert get_user(use_link(re.search(r"http://\S+", mail()[1].body)[0])) == student


def test_a_link_that_has_not_gone_does_not_follow_the_account_elsewhere(client, student, mail):
    client.post(FORGOTTEN, {"email": student.email})
    call_command("set_email", student.email, "asha@example.org", stdout=StringIO())
    assert not mail()


def test_the_command_prints_a_working_link(student):
    printed = StringIO()
    call_command("reset_password", student.email.upper(), port=8123, stdout=printed)
    link = printed.getvalue().strip()
    assert link.startswith("http://127.0.0.1:8123/")
    assert get_user(use_link(link)) == student
    with pytest.raises(CommandError, match="Nobody"):
        call_command("reset_password", "nobody@example.org")
