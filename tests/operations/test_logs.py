import logging
import re

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import InterfaceError, OperationalError
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils.module_loading import import_string

from quizbank.accounts.first_run import setup_path
from quizbank.accounts.links import reset_path
from quizbank.site.logs import without_secrets
from tests.support.cast import PASSWORD, signed_in
from tests.support.routes.route import patterns_in


@pytest.fixture
def logged(caplog):
    caplog.handler.setFormatter(import_string(settings.LOGGING["formatters"]["line"]["()"])())
    return lambda: caplog.text


def secret_paths():
    """A path for every route that holds a token or a code, with SECRET in its place."""
    marked = [re.sub(r"<\w+:\w*(token|code)>", "SECRET", p) for p in patterns_in(get_resolver())]
    paths = ["/" + re.sub(r"<.*?>", "1", each) for each in marked if "SECRET" in each]
    assert len(paths) >= 4
    return paths


def test_no_link_that_lets_someone_in_is_logged(logged, student):
    real = [setup_path(), reset_path(student)]
    for path in secret_paths() + real:
        strict = Client(enforce_csrf_checks=True)
        strict.post(path)
        strict.post("/", secure=True, HTTP_REFERER=f"https://elsewhere.example{path}")
        strict.get(path.rstrip("/"))
    assert logged().count("[hidden]") >= 2 * len(secret_paths() + real)
    for secret in ["SECRET", *(path.split("/")[-2] for path in real)]:
        assert secret not in logged()


def test_wrong_passwords_are_logged_without_what_was_typed(logged, student):
    form = {"username": student.email, "password": "nearly " + PASSWORD, "next": "/courses/join/X7"}
    for _ in range(11):
        Client().post(reverse("accounts:sign-in") + "?next=/courses/join/X7/", form)
    assert "Locking out" in logged()
    assert not re.search(f"{PASSWORD}|{student.email}|X7", logged())


def test_a_crash_is_logged_with_its_page_account_and_traceback(logged, student, monkeypatch):
    monkeypatch.setattr("quizbank.practice.views.catalogue_for", lambda user: 1 / 0)
    client = signed_in(student)
    client.raise_request_exception = False
    assert client.post("/practice/next").status_code == 500
    assert f"/practice/next (POST, account {student.pk}, from 127.0.0.1)\nTraceback" in logged()
    assert "ZeroDivisionError" in logged()
    assert Session.objects.get().session_key not in logged()


def test_a_database_error_does_not_quote_the_row(logged, student):
    try:
        Session.objects.create(session_key="SECRET", session_data="", expire_date=None)
    except Exception:
        logging.getLogger("quizbank").exception("It failed")
    assert "IntegrityError" in logged()
    assert "SECRET" not in logged().replace('session_key="SECRET"', "")  # the traceback's own line


@pytest.mark.parametrize("kind", [InterfaceError, OperationalError])
def test_an_outage_takes_one_line_even_when_it_leads_to_another_error(kind, logged):
    error = RuntimeError("the session could not be saved")
    error.__context__ = kind("the connection\nis closed")
    logging.getLogger("quizbank").error("It failed", exc_info=error)
    assert logged().endswith(f"It failed {kind.__name__}: the connection is closed\n")


def test_a_password_in_a_url_is_hidden():
    said = without_secrets("cannot use postgresql://me:p@ss@db:5432/quiz today")
    assert said == "cannot use postgresql://me:[hidden]@db:5432/quiz today"
