"""Wrong passwords spread over many addresses, and the browser that has signed in before."""

from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db.models import F
from django.test import Client
from django.urls import reverse

from quizbank.accounts.links import reset_path
from tests.accounts.test_passwords import CHANGE, NEW, use_link
from tests.accounts.test_signing_in import SIGN_IN, SIGN_UP, sign_in
from tests.support.cast import PASSWORD, signed_in


def guessed_from_everywhere(email):
    """As if twenty had come, two from each address, and none from this machine."""
    AccessAttempt.objects.bulk_create(
        AccessAttempt(username=email, ip_address=f"192.0.2.{number}", failures_since_start=2)
        for number in range(10)
    )


def gets_in(browser, email, password=PASSWORD):
    browser.post(reverse("accounts:sign-out"))
    browser.post(SIGN_IN, {"username": email, "password": password})
    return get_user(browser).is_authenticated


def test_twenty_guesses_from_twenty_addresses_pause_the_account_for_ten_minutes(student, classmate):
    replies = [sign_in(student.email, "a guess", REMOTE_ADDR=f"192.0.2.{n}") for n in range(22)]
    assert [reply.status_code for reply in replies] == [200] * 20 + [429] * 2
    assert sign_in(student.email).status_code == 429
    assert sign_in(classmate.email).status_code == 302
    assert AccessAttempt.objects.count() == 20  # a refused try does not lengthen the pause
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=10))
    assert sign_in(student.email).status_code == 302


def test_the_pause_does_not_tell_whether_the_account_exists(db):
    guessed_from_everywhere("nobody@example.org")
    assert sign_in("nobody@example.org").status_code == 429


def test_a_known_browser_gets_in_beside_a_guesser_and_does_not_free_them(student):
    phone = sign_in(student.email).client
    guessed_from_everywhere(student.email)
    AccessAttempt.objects.create(
        username=student.email, ip_address="127.0.0.1", failures_since_start=10
    )
    assert gets_in(phone, student.email.upper())
    assert not gets_in(Client(), student.email)


def test_each_known_browser_has_ten_tries_of_its_own(student):
    shared, phone = sign_in(student.email).client, sign_in(student.email).client
    for _ in range(10):
        shared.post(SIGN_IN, {"username": student.email, "password": "a guess"})
    assert not gets_in(shared, student.email)
    assert gets_in(phone, student.email)


def test_a_browser_is_known_to_one_account_until_its_password_changes(student, classmate):
    old, classmates = sign_in(student.email).client, sign_in(classmate.email).client
    changer = signed_in(student)
    changer.post(CHANGE, {"current_password": PASSWORD, "password": NEW})
    guessed_from_everywhere(student.email)
    browsers = [old, classmates, changer]
    assert [gets_in(each, student.email, NEW) for each in browsers] == [False, False, True]


def test_signing_up_or_a_reset_link_makes_the_browser_known(client, student):
    client.post(SIGN_UP, {"name": "New", "email": "new@example.org", "password": NEW})
    guessed_from_everywhere(student.email)
    reset = use_link(reset_path(student))
    assert get_user(reset) == student
    for browser, email in [(client, "new@example.org"), (reset, student.email)]:
        guessed_from_everywhere(email)
        assert gets_in(browser, email, NEW)


@pytest.mark.parametrize("typed", ["a\0b@example.org", "", "nobody@example.org"])
def test_a_known_browser_may_type_anything(student, typed):
    browser = sign_in(student.email).client
    newcomer = {"name": "New", "email": "new@example.org", "password": NEW, "username": typed}
    assert browser.post(SIGN_IN, newcomer).status_code == 200
    assert browser.post(SIGN_UP, newcomer).status_code == 302
