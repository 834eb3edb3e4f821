"""What can be asked of the site without signing in."""

import shutil
from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse

from quizbank.accounts.models import User
from quizbank.accounts.views.signing_up import new_accounts
from quizbank.operations import gate
from quizbank.site.addresses import client_address
from tests.operations.contents import contents
from tests.support.cast import PASSWORD, signed_in
from tests.support.routes import routes_of


def every_path(site):
    return ["/no-such-page", *(route.url for route in routes_of(site))]


def hold_still(monkeypatch, limit, turns):
    monkeypatch.setattr(limit, "clock", lambda: 0)
    monkeypatch.setattr(limit, "at_once", turns)


def test_one_limit_covers_every_address_but_spares_those_signed_in(client, site, monkeypatch):
    paths = every_path(site)
    hold_still(monkeypatch, gate.signed_out_requests, 2)
    assert [client.get("/healthz").status_code for _ in range(3)] == [200, 200, 429]
    assert {client.get(path).status_code for path in paths} == {429}
    assert client.get("/healthz", REMOTE_ADDR="192.0.2.1").status_code == 200
    assert signed_in(site.student).get("/healthz").status_code == 200


def test_a_stranger_with_no_secret_link_stores_nothing_by_asking(site):
    paths = [path for path in every_path(site) if "/reset/" not in path and "/link/" not in path]
    before = contents()
    for path in paths:
        assert Client().get(path).status_code < 500
        assert Client().post(path, {"anything": "at all"}).status_code < 500
    assert contents() == before


def send(client, size, **headers):
    """Claims to send this many bytes. Gives the status, and whether any were read."""
    body = BytesIO(b"--b--")
    client.cookies["csrftoken"] = "a" * 32
    client.handler.enforce_csrf_checks = True
    form = {"CONTENT_TYPE": "multipart/form-data; boundary=b", "CONTENT_LENGTH": str(size)}
    response = client.generic("POST", "/", **form, **{"wsgi.input": body}, **headers)
    return response.status_code, body.tell() > 0


def test_a_large_body_is_refused_unread(student):
    assert send(Client(), 65_536) == (403, True)
    assert send(Client(), 65_537) == (413, False)
    assert send(Client(), 65_537, HTTP_HX_REQUEST="true") == (401, False)
    assert send(signed_in(student), 25 * 2**20) == (403, True)
    assert send(signed_in(student), 25 * 2**20 + 1) == (413, False)


@pytest.mark.django_db
def test_one_address_makes_only_so_many_accounts(monkeypatch):
    hold_still(monkeypatch, new_accounts, 2)
    forms = [{"name": "A", "email": f"{n}@example.org", "password": PASSWORD} for n in range(3)]
    replies = [Client().post(reverse("accounts:sign-up"), form) for form in forms]
    assert [reply.status_code for reply in replies] == [302, 302, 429]
    assert User.objects.count() == 2


def test_only_a_listed_proxy_may_name_the_client(rf, settings):
    settings.SITE_URL = "http://192.0.2.100:8000"
    request = rf.get("/", REMOTE_ADDR="192.0.2.7", HTTP_X_FORWARDED_FOR="198.51.100.1")
    assert client_address(request) == "192.0.2.7"


@pytest.mark.django_db
def test_a_page_at_an_unknown_address_says_which_setting_is_missing(client):
    page = client.get("/", HTTP_HOST="192.0.2.100:8000")
    assert page.status_code == 400
    assert "QUIZBANK_URL" in page.text
    assert client.get("/healthz", HTTP_HOST="192.0.2.100:8000").status_code == 200


def test_the_health_check_fails_on_a_full_disk(client, db, monkeypatch):
    full = shutil.disk_usage(".")._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    reply = client.get("/healthz")
    assert (reply.status_code, reply.text) == (503, "the disk is full\n")
