import threading

import pytest
from django.urls import reverse

from quizbank.site import lanes as lanes_module
from quizbank.site.costs import Cost, cost_of, line_of
from quizbank.site.lanes import THREADS, LaneFull, Lanes

PATIENCE = 30


@pytest.fixture
def go_on():
    event = threading.Event()
    yield event
    event.set()


def jam(lanes, cost, go_on, waiting):
    """Hold all of a lane's threads, with more requests behind them."""
    taken = threading.Semaphore(0)

    def respond():
        taken.release()
        go_on.wait(PATIENCE)

    for _ in range(THREADS[cost]):
        lanes.queue(cost, respond)
        assert taken.acquire(timeout=PATIENCE)
    return [lanes.queue(cost, respond) for _ in range(waiting)]


@pytest.mark.parametrize(
    ("method", "view", "ids", "cost"),
    [
        ("POST", "quizzes:save", [7], Cost.SAVE),
        ("POST", "quizzes:start", [123456], Cost.HALL),
        ("GET", "quizzes:attempt", [7], Cost.HALL),
        ("GET", "quizzes:review", [7], Cost.HALL),
        ("GET", "answers:reading", [7], Cost.HALL),
        ("POST", "quizzes:own", [], Cost.SLOW),
        ("GET", "accounts:oidc-callback", [], Cost.OUTSIDE),
        ("POST", "lti:launch", [], Cost.OUTSIDE),
        ("POST", "practice:next", [], Cost.PRACTICE),
        ("POST", "accounts:sign-in", [], Cost.PASSWORD),
        ("GET", "accounts:sign-in", [], Cost.PAGE),
        ("GET", "accounts:account", [], Cost.PAGE),
    ],
)
def test_a_request_costs_what_its_view_declares(method, view, ids, cost):
    assert cost_of(method, reverse(view, args=ids)) is cost


def test_an_unknown_address_is_an_ordinary_page():
    assert cost_of("POST", "/quizzes/attempts/7/save/more") is Cost.PAGE


def test_a_crowd_in_every_other_lane_holds_up_neither_a_save_nor_a_start(go_on):
    lanes = Lanes()
    others = [cost for cost in Cost if cost not in (Cost.SAVE, Cost.HALL)]
    crowd = [request for cost in others for request in jam(lanes, cost, go_on, 200)]
    lanes.queue(Cost.HALL, lambda: None).result(PATIENCE)
    crowd += jam(lanes, Cost.HALL, go_on, 200)
    lanes.queue(Cost.SAVE, lambda: None).result(PATIENCE)
    assert not any(request.done() for request in crowd)


@pytest.mark.parametrize("cost", [cost for cost in Cost if cost is not Cost.SAVE])
def test_nothing_goes_ahead_of_a_save_that_waits(monkeypatch, go_on, cost):
    monkeypatch.setattr(lanes_module, "FOR_SAVES", PATIENCE)
    lanes, started = Lanes(), threading.Event()
    jam(lanes, Cost.SAVE, go_on, 5)
    lanes.queue(cost, started.set)
    assert not started.wait(0.02)
    go_on.set()
    assert started.wait(PATIENCE)


def test_saves_that_are_stuck_do_not_stop_the_site(monkeypatch, go_on):
    monkeypatch.setattr(lanes_module, "FOR_SAVES", 0.01)
    lanes = Lanes()
    saves = jam(lanes, Cost.SAVE, go_on, 5)
    lanes.queue(Cost.PAGE, lambda: None).result(PATIENCE)
    assert not any(save.done() for save in saves)


def test_a_full_lane_refuses_its_own_kind_alone(monkeypatch, go_on):
    monkeypatch.setattr(lanes_module, "MOST_WAITING", 5)
    lanes = Lanes()
    line = jam(lanes, Cost.PAGE, go_on, 5)
    with pytest.raises(LaneFull):
        lanes.queue(Cost.PAGE, lambda: None)
    lanes.queue(Cost.SAVE, lambda: None).result(PATIENCE)
    go_on.set()
    line[-1].result(PATIENCE)
    lanes.queue(Cost.PAGE, lambda: None).result(PATIENCE)


def test_a_crowd_at_one_quiz_does_not_hold_up_the_start_of_another(monkeypatch, go_on):
    monkeypatch.setitem(THREADS, Cost.HALL, 1)
    lanes, served = Lanes(), []
    jam(lanes, Cost.HALL, go_on, 0)
    requests = [
        lanes.queue(
            Cost.HALL,
            lambda quiz=quiz: served.append(quiz),
            line_of("POST", reverse("quizzes:start", args=[quiz])),
        )
        for quiz in [1, 1, 1, 2, 2]
    ]
    go_on.set()
    for request in requests:
        request.result(PATIENCE)
    assert served == [1, 2, 1, 2, 1]


def test_a_lane_serves_one_request_at_a_time_until_that_is_slow(monkeypatch, go_on):
    monkeypatch.setattr(lanes_module, "PASSING_AFTER", PATIENCE)
    lanes, first, second = Lanes(), threading.Event(), threading.Event()
    lanes.queue(Cost.PAGE, lambda: (first.set(), go_on.wait(PATIENCE)))
    assert first.wait(PATIENCE)
    lanes.queue(Cost.PAGE, second.set)
    assert not second.wait(0.02)
    monkeypatch.setattr(lanes_module, "PASSING_AFTER", 0.01)
    lanes.queue(Cost.PAGE, lambda: None)
    assert second.wait(PATIENCE)
