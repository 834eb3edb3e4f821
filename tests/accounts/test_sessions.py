from django.contrib.sessions.models import Session
from django.utils import timezone

from quizbank.accounts.sessions import SessionStore
from tests.support.cast import signed_in


def test_an_expired_session_is_signed_out(student):
    client = signed_in(student)
    assert client.get("/practice/").status_code == 200
    Session.objects.update(expire_date=timezone.now())
    assert client.get("/practice/").url.startswith("/account/sign-in")


def test_a_garbled_session_cookie_is_signed_out(client, db):
    assert client.get("/practice/", HTTP_COOKIE="sessionid=garbled\0cookie").status_code == 302


def test_a_session_that_was_in_use_ends_with_the_secret_key(student, settings):
    key = signed_in(student).session.session_key
    assert SessionStore(key).load()
    settings.SECRET_KEY = "another " * 8
    assert SessionStore(key).load() == {}


def test_a_change_that_was_not_saved_reaches_no_other_request(student):
    session = signed_in(student).session
    session["steps"] = [1]
    session.save()
    SessionStore(session.session_key)["steps"].append(2)
    assert SessionStore(session.session_key)["steps"] == [1]
