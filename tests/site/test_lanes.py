import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse

from quizbank.site import chores
from quizbank.site.lanes import MAIN_THREADS, Lanes

pytestmark = pytest.mark.django_db
CROWD = 3 * MAIN_THREADS


@pytest.fixture(autouse=True)
def no_chores(monkeypatch):
    monkeypatch.setattr(chores, "_due", {})
    monkeypatch.setattr(chores, "_interval", {})


def queue(lanes, method, path, work=lambda: None, body=None):
    """A function that waits for the request to be served, and gives the body that it found."""
    environ = {"REQUEST_METHOD": method, "PATH_INFO": path, "CONTENT_LENGTH": "2"}
    environ["wsgi.input"] = body or io.BytesIO(b"hi")
    found = []

    def respond():
        work()
        found.append(environ["wsgi.input"].read())

    served = lanes.queue(environ, respond)
    return lambda: served.result(20) or found[0]


def ask(lanes, method, path, body=None):
    return queue(lanes, method, path, body=body)()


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
    lanes, threads, go_on = Lanes(), set(), threading.Event()

    def costly():
        threads.add(threading.get_ident())
        go_on.wait(30)

    line = [queue(lanes, method, reverse(view, args=ids), costly) for _ in range(CROWD)]
    assert ask(lanes, "POST", reverse("quizzes:save", args=[7])) == b"hi"
    go_on.set()
    assert [served() for served in line] == [b"hi"] * CROWD
    assert len(threads) == 1


@pytest.mark.parametrize(("patience", "gives_way"), [(20, True), (0, False)])
def test_a_start_gives_way_to_saves_that_are_waiting_but_not_for_ever(
    monkeypatch, patience, gives_way
):
    monkeypatch.setattr("quizbank.site.lanes.LONGEST_GIVING_WAY", patience)
    lanes, go_on, started = Lanes(), threading.Event(), threading.Event()
    save, start = reverse("quizzes:save", args=[7]), reverse("quizzes:start", args=[7])
    saves = [queue(lanes, "POST", save, lambda: go_on.wait(30)) for _ in range(CROWD)]
    queue(lanes, "POST", start, started.set)
    assert started.wait(0.2 if gives_way else 20) != gives_way
    go_on.set()
    assert [served() for served in saves] == [b"hi"] * CROWD
    assert started.wait(10)


def test_a_body_that_is_slow_to_arrive_holds_up_nobody_else():
    reading, arrived = threading.Event(), threading.Event()

    class Slow:
        def read(self, size=-1):
            reading.set()
            assert arrived.wait(20)
            return b"so"

    lanes, path = Lanes(), reverse("accounts:sign-in")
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
    lanes = Lanes()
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
