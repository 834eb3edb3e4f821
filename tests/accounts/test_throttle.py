import pytest
from django.http import HttpResponse
from pytest_django.asserts import assertContains

from quizbank.site import throttle
from quizbank.site.addresses import client_address


@pytest.mark.parametrize(
    ("site_url", "forwarded", "expected"),
    [
        ("", "192.0.2.1", "127.0.0.1"),
        ("https://quiz.example.org", "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        ("https://quiz.example.org", "2001:DB8:0:7::1", "2001:db8:0:7::"),
        ("https://quiz.example.org", "::ffff:192.0.2.1", "192.0.2.1"),
        ("https://quiz.example.org", "192.0.2.1, unknown", "127.0.0.1"),
        ("https://quiz.example.org", "", "127.0.0.1"),
    ],
)
def test_only_our_own_proxy_is_believed(rf, settings, site_url, forwarded, expected):
    settings.SITE_URL = site_url
    assert client_address(rf.get("/", HTTP_X_FORWARDED_FOR=forwarded)) == expected


def test_turns_come_in_a_burst_then_refill_evenly_and_do_not_pile_up():
    now = 0
    limit = throttle.RateLimit(per_minute=6, clock=lambda: now)
    allowed = []
    for now in [0, 9, 21, 1000]:  # noqa: B007 (the clock reads it)
        allowed.append(sum(limit.allows("someone") for _ in range(10)))
    assert allowed == [6, 0, 2, 6]


def test_the_longest_idle_asker_is_forgotten_first(monkeypatch):
    monkeypatch.setattr(throttle, "MOST_REMEMBERED", 2)
    limit = throttle.RateLimit(per_minute=1, clock=lambda: 0)
    assert [limit.allows(who) for who in "abacab"] == [True, True, False, True, False, True]


def test_a_view_refuses_one_address_with_a_page_or_plain_text(rf):
    view = throttle.throttle(per_minute=1)(lambda request: HttpResponse())
    assert view(rf.get("/")).status_code == 200
    assertContains(view(rf.get("/")), "<h1>Please wait a minute", status_code=429)
    plain = view(rf.get("/", headers={"HX-Request": "true"}))
    assert (plain.status_code, plain["Content-Type"]) == (429, "text/plain; charset=utf-8")
    assert view(rf.get("/", REMOTE_ADDR="192.0.2.1")).status_code == 200
