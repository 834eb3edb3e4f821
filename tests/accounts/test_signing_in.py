from datetime import timedelta

import pytest
from axes.models import AccessAttempt, AccessLog
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from quizbank.accounts.pruning import prune
from tests.support.cast import PASSWORD, signed_in

SIGN_IN = reverse("accounts:sign-in")
SIGN_UP = reverse("accounts:sign-up")
ACCOUNT = reverse("accounts:account")


def sign_in(email, password=PASSWORD, **extra):
    return Client().post(SIGN_IN, {"username": email, "password": password}, **extra)


def lock_out(user, **extra):
    for number in range(10):
        response = sign_in(user.email.upper() if number % 2 else user.email, "a guess", **extra)
    return response


def test_an_address_signs_in_whatever_its_case(client, student):
    client.post(SIGN_IN, {"username": " STUDENT@example.org", "password": PASSWORD})
    assert get_user(client) == student


def test_signing_out_takes_a_post(student):
    client = signed_in(student)
    assert client.get(reverse("accounts:sign-out")).status_code == 405
    assert get_user(client) == student
    client.post(reverse("accounts:sign-out"))
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("page", [SIGN_IN, SIGN_UP])
@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/courses/?a=1&b=2", "/courses/?a=1&b=2"),
        ("https://elsewhere.example/", None),
        ("//elsewhere.example/", None),
        ("/\\elsewhere.example/", None),
        ("/\n/elsewhere.example/", None),
        ("javascript:void(0)", None),
        ("not-a-path", None),
    ],
)
def test_next_is_followed_only_within_the_site(client, student, page, wanted, reached):
    typed = {"username": student.email, "name": "New", "email": "new@example.org"}
    response = client.post(page, typed | {"password": PASSWORD, "next": wanted})
    assert response.url == (reached or reverse("practice:front"))


def test_ten_wrong_passwords_pause_one_account_at_one_address(student, classmate):
    assertContains(lock_out(student), "paused for 10 minutes", status_code=429)
    assert sign_in(student.email).status_code == 429
    assert sign_in(classmate.email).status_code == 302
    assert sign_in(student.email, REMOTE_ADDR="192.0.2.9").status_code == 302


def test_behind_a_proxy_the_pause_follows_the_client(student, settings):
    settings.SITE_URL = "http://quiz.example.org"
    lock_out(student, HTTP_X_FORWARDED_FOR="192.0.2.1")
    assert sign_in(student.email, HTTP_X_FORWARDED_FOR="192.0.2.2, 192.0.2.1").status_code == 429
    assert sign_in(student.email, HTTP_X_FORWARDED_FOR="192.0.2.2").status_code == 302


def test_the_pause_ends_even_if_one_keeps_trying(student):
    lock_out(student)
    began = AccessAttempt.objects.get().attempt_time
    sign_in(student.email, "another guess")
    assert AccessAttempt.objects.get().attempt_time == began
    AccessAttempt.objects.update(attempt_time=began - timedelta(minutes=10))
    assert sign_in(student.email).status_code == 302


def test_no_password_is_stored_or_logged_and_success_leaves_no_rows(student, caplog):
    sign_in(student.email, "nearly my password")
    sign_in("my password in the wrong box", "anything")
    stored = str(list(AccessAttempt.objects.values()))
    assert student.email in stored
    assert "my password" not in stored + caplog.text
    sign_in(student.email)
    assert (AccessAttempt.objects.count(), AccessLog.objects.count()) == (0, 0)


def test_pruning_drops_only_what_has_expired(student, classmate):
    for user in [student, classmate]:
        signed_in(user)
    for user in [student, classmate]:
        sign_in(user.email, "a guess")
    past = timezone.now() - timedelta(minutes=11)
    AccessAttempt.objects.filter(username=student.email).update(attempt_time=past)
    Session.objects.filter(pk=Session.objects.first().pk).update(expire_date=past)
    prune()
    assert AccessAttempt.objects.get().username == classmate.email
    assert Session.objects.get().expire_date > timezone.now()


@pytest.mark.parametrize("headers", [{"HX-Request": "true"}, {"Accept": "application/json"}])
def test_a_script_is_told_plainly_that_the_sign_in_has_expired(client, db, headers):
    response = client.post(ACCOUNT, headers=headers)
    assertContains(response, "another tab", status_code=401)
    assert response["Content-Type"].startswith("text/plain")


def test_a_page_or_form_leads_to_signing_in_and_back(client, db):
    assert client.get(ACCOUNT).url == f"{SIGN_IN}?next={ACCOUNT}"
    posted = client.post("/courses/1/leave/", headers={"Referer": "http://testserver/courses/1/"})
    assert posted.url == f"{SIGN_IN}?next=/courses/1/"
