import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.http import HttpResponse
from django.urls import reverse

from quizbank.site import chores
from quizbank.site.lanes import MAIN_THREADS, Lanes

pytestmark = pytest.mark.django_db
CROWD = 3 * MAIN_THREADS


@pytest.fixture(autouse=True)
def no_chores(monkeypatch):
    monkeypatch.setattr(chores, "_due", {})
    monkeypatch.setattr(chores, "_interval", {})


def ask(lanes, method, path, body=None):
    environ = {"REQUEST_METHOD": method, "PATH_INFO": path, "CONTENT_LENGTH": "2"}
    return b"".join(lanes(environ | {"wsgi.input": body or io.BytesIO(b"hi")}, None))


def echo(environ, start_response):
    return HttpResponse(environ["wsgi.input"].read())


@pytest.mark.parametrize(
    ("method", "view", "ids"),
    [
        ("POST", "quizzes:start", [7]),
        ("GET", "quizzes:review", [7]),
        ("POST", "accounts:sign-in", []),
        ("POST", "accounts:sign-up", []),
    ],
)
def test_a_save_passes_a_line_of_costly_requests(method, view, ids):
    path, inside, entered, go_on = reverse(view, args=ids), [], threading.Event(), threading.Event()

    def site(environ, start_response):
        if environ["PATH_INFO"] == path:
            inside.append(threading.get_ident())
            entered.set()
            assert go_on.wait(20)
        return echo(environ, start_response)

    lanes = Lanes(site)
    with ThreadPoolExecutor(CROWD) as crowd:
        line = [crowd.submit(ask, lanes, method, path) for _ in range(CROWD)]
        assert entered.wait(20)
        assert ask(lanes, "POST", reverse("quizzes:save", args=[7])) == b"hi"
        go_on.set()
    assert [each.result() for each in line] == [b"hi"] * CROWD
    assert len(set(inside)) == 1


def test_a_body_that_is_slow_to_arrive_holds_up_nobody_else():
    reading, arrived = threading.Event(), threading.Event()

    class Slow:
        def read(self, size=-1):
            reading.set()
            assert arrived.wait(20)
            return b"so"

    lanes, path = Lanes(echo), reverse("accounts:sign-in")
    with ThreadPoolExecutor(1) as phone:
        slow = phone.submit(ask, lanes, "POST", path, Slow())
        assert reading.wait(20)
        assert ask(lanes, "POST", path) == b"hi"
        arrived.set()
    assert slow.result() == b"so"


def test_a_request_sets_a_due_chore_going_once_and_does_not_wait_for_it():
    runs, began, finish = [], threading.Event(), threading.Event()

    def chore():
        runs.append(1)
        began.set()
        finish.wait(20)

    chores.schedule(chore, seconds=0)
    lanes = Lanes(echo)
    assert ask(lanes, "GET", "/") == b"hi"
    assert began.wait(20)
    assert chores.take_due() == []
    finish.set()
    assert runs == [1]


def test_a_chore_that_fails_comes_round_again(monkeypatch):
    def chore():
        raise OSError

    monkeypatch.setattr(chores, "close_old_connections", lambda: None)
    chores.schedule(chore, seconds=0)
    chores.run(chores.take_due())
    assert chores.take_due() == [chore]
