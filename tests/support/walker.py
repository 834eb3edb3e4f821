"""Requests to the full site that leave no trace."""

import re
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from http.cookies import SimpleCookie

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from quizbank.site import memo, throttle
from tests.support.cast import signed_in
from tests.support.routes.route import (
    SIGNED_IN,
    plain,
)

WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)")
# Sessions, caches of what derives from the log or a template, and notes of what has been seen.
HOUSEKEEPING = re.compile(
    r'django_session|dashboards_digest|SET "(repeats_key|reply_read|browsers)"'
)


@dataclass(frozen=True)
class Reply:
    status: int
    location: str
    text: str
    is_html: bool
    writes: list[str]
    caching: str

    @property
    def refused(self):
        return self.status in (403, 404) or self.location.startswith(reverse("accounts:sign-in"))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Walker:
    """Sends requests as anyone, and undoes each, so that all of them meet the same site."""

    def __init__(self, site):
        self.client = Client(raise_request_exception=False)
        people = (*SIGNED_IN, "heir")
        self.cookies = {who: signed_in(getattr(site, who)).cookies for who in people}

    def send(self, who, method, route):
        self.client.cookies = deepcopy(self.cookies.get(who, SimpleCookie()))
        throttle.forget_all()
        writes = []

        def watch(execute, sql, params, many, context):
            assert "\\x00" not in repr([p for p in params or () if isinstance(p, str)]), (
                "PostgreSQL refuses a NUL"
            )
            result = execute(sql, params, many, context)
            is_write = WRITE.match(sql) and not HOUSEKEEPING.search(sql)
            if is_write and (context["cursor"].rowcount or "RETURNING" in sql):
                writes.append(sql[:50])
            return result

        with undone(), connection.execute_wrapper(watch):
            response = self._request(method, route)
            text = response.getvalue().decode(errors="replace")
        if writes:
            memo.forget_all()
        if response.exc_info:
            sent = f"{method} {route.url:.150} {route.post!r:.150} as {who}"
            raise AssertionError(f"{sent}: {response.exc_info[1]!r}")
        is_html = response.get("Content-Type", "").startswith("text/html")
        location, caching = response.get("Location", ""), response.get("Cache-Control", "")
        return Reply(response.status_code, location, text, is_html, writes, caching)

    def _request(self, method, route):
        if method == "GET":
            return self.client.get(route.url)
        if isinstance(route.post, str):
            return self.client.post(route.url, route.post, "application/json")
        return self.client.post(route.url, {k: plain(v) for k, v in (route.post or {}).items()})


@pytest.fixture
def walker(site, caplog):
    caplog.set_level("ERROR", "django.request")  # or each refusal is logged
    return Walker(site)
