from django.contrib.sessions.models import Session
from django.utils import timezone

from tests.support.cast import signed_in


def test_an_expired_session_is_signed_out(student):
    client = signed_in(student)
    assert client.get("/practice/").status_code == 200
    Session.objects.update(expire_date=timezone.now())
    assert client.get("/practice/").url.startswith("/account/sign-in")


def test_a_garbled_session_cookie_is_signed_out(client, db):
    assert client.get("/practice/", HTTP_COOKIE="sessionid=garbled\0cookie").status_code == 302
