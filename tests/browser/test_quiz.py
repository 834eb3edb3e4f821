import re
import threading
from datetime import timedelta
from random import Random
from unittest.mock import Mock

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.http import HttpResponse
from django.utils import timezone
from playwright.sync_api import expect

from quizbank.quizzes.deadlines import extend
from quizbank.quizzes.interventions import reopen
from quizbank.quizzes.models import Attempt, LateSave
from quizbank.quizzes.settling import questions_of
from quizbank.quizzes.sheet import typed_in
from quizbank.quizzes.starting import start
from tests.browser.sitting import (
    SKEWED_CLOCK,
    answer_on_another_device,
    box,
    expect_the_true_countdown,
    press,
    saved,
    set_hidden,
    sleep_while_the_clock_gains,
    states,
    time_passes,
    wait_until,
    wait_until_kept,
)
from tests.quizzes.sitting import make_quiz, right_answers, sit
from tests.support.cast import PASSWORD, signed_in


@pytest.fixture
def quiz(course, small_bank):
    return make_quiz(course, small_bank.values())


@pytest.fixture
def attempt(quiz, student):
    return start(quiz, student, timezone.now(), Random(1))


@pytest.fixture
def paper(visit, attempt, student):
    return lambda: visit(f"/quizzes/attempts/{attempt.pk}/", student)


def test_a_whole_quiz_from_the_course_page_to_the_review(visit, quiz, student):
    page = visit(f"/courses/{quiz.course_id}/", student)
    page.get_by_role("link", name=quiz.title).click()
    press(page, "Start the quiz")
    expect_the_true_countdown(page)
    product, chain, pick = map(right_answers, questions_of(Attempt.objects.get()))
    assert states(page) == ["unanswered", "unvisited", "unvisited"]

    box(page).fill("12 +")
    page.keyboard.press("Alt+m")
    page.keyboard.press("Enter")
    box(page).fill(chain["total"])
    page.keyboard.press("Enter")
    page.keyboard.type("5")
    page.keyboard.press("Alt+n")
    page.locator(f"input[value={pick['even']}]").check()
    press(page, "Clear response")
    press(page, "Mark for review")
    assert states(page) == ["answered-flagged", "answered", "flagged"]

    press(page, "Finish and submit")
    expect(page.locator("[data-list=unfinished] button")).to_have_text(["3"])
    page.locator("[data-list=unreadable]").get_by_role("button", name="1").click()
    expect(page.locator(".reading .bad")).to_contain_text("stops short")
    expect(page.locator(".palette .tile").first).to_have_attribute("data-unreadable", "")
    unreadable = page.locator("#palette .legend li", has_text="cannot be read")
    expect(unreadable).to_have_text("1 Answered, but cannot be read", use_inner_text=True)
    box(page).fill(product["product"])
    expect(unreadable).to_be_hidden()
    press(page, "Finish and submit")
    press(page, "Submit")  # before that answer has been saved
    expect(page.locator("[data-score]")).to_have_text("3 / 6")
    kept = "async () => [localStorage.length, await caches.keys()]"
    wait_until(page, lambda: page.evaluate(kept) == [0, []])

    press(page, "Practise what went wrong")
    expect(page.locator(".palette .tile")).to_have_count(2)


def test_a_paper_whose_script_has_not_arrived_says_so_and_offers_no_dead_buttons(page, paper):
    page.route("**/saver.js", lambda route: route.abort(), times=1)
    paper()
    expect(page.get_by_text("Your paper is loading")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)
    page.reload()
    expect(box(page)).to_be_visible()
    expect(page.get_by_text("Your paper is loading")).to_be_hidden()


def test_results_fit_a_phones_screen_and_each_question_opens_on_request(
    visit, page, course, small_bank, student
):
    attempt = sit(make_quiz(course, [small_bank["product"]] * 15), student, right=[2])
    page.set_viewport_size({"width": 360, "height": 640})
    visit(f"/quizzes/results/{attempt.pk}/", student)
    expect(page.locator("#scores")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Question 3: full marks").click()
    expect(page.locator("#question-3:focus")).to_contain_text("Multiplying gives")
    page.get_by_text("Where the marks went").click()
    page.get_by_role("row", name="Left blank").get_by_role("link", name="7").click()
    expect(page.locator("#question-7")).to_be_in_viewport()
    page.reload()
    expect(page.locator("#question-7")).to_contain_text("Multiplying gives")


def test_answers_survive_reloads_while_offline_or_the_server_is_down(paper, monkeypatch):
    page = paper()
    wait_until_kept(page)
    monkeypatch.setattr(Attempt, "is_running", Mock(side_effect=OperationalError))
    for offline, typed in [(True, "41"), (False, "42")]:
        page.context.set_offline(offline)
        box(page).fill(typed)
        page.reload()
        expect(box(page)).to_have_value(typed)
        expect(page.locator("#saved")).to_have_text("Not saved yet")
        expect(page.get_by_role("timer")).to_contain_text("29:")
        press(page, "Next")

    page.add_init_script(SKEWED_CLOCK % 0.25)  # with no server to ask, the page has to believe it
    page.reload()
    expect(page.get_by_role("timer")).to_contain_text("14:")
    page.locator("input[value=C]").check()
    monkeypatch.undo()
    assert saved(page) == {"product": "41", "total": "42", "even": "C"}
    expect(page.get_by_role("timer")).to_contain_text("29:")


def test_answers_wait_through_a_new_sign_in_but_the_paper_is_not_kept_for_others(paper, student):
    page = paper()
    wait_until_kept(page)
    Session.objects.all().delete()
    box(page).fill("41")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in in another tab").click()
    other = opened.value
    other.wait_for_load_state()
    wait_until(other, lambda: other.evaluate("caches.keys()") == [])
    other.get_by_label("Email address").fill(student.email)
    other.get_by_label("Password").fill(PASSWORD)
    press(other, "Sign in")
    assert saved(page) == {"product": "41"}


def test_saves_go_past_the_worker_so_that_the_last_outlives_its_page(paper):
    page = paper()
    wait_until_kept(page)
    [worker] = page.context.service_workers
    worker.evaluate("self.seen = []; addEventListener('fetch', e => seen.push(e.request.method))")
    box(page).fill("4/1")  # which is also sent to be read
    expect(page.locator(".reading").first).to_contain_text("Read as")
    assert saved(page) == {"product": "4/1"}
    assert set(worker.evaluate("seen")) == {"GET"}


def test_answers_waiting_to_be_read_leave_a_connection_for_the_save(paper, monkeypatch):
    page, is_free = paper(), threading.Event()
    held_up = Mock(side_effect=lambda *_, **__: is_free.wait() and HttpResponse("Read"))
    monkeypatch.setattr("quizbank.answers.views.reading_response", held_up)
    try:
        for top in range(7):  # a browser has six connections
            box(page).fill(f"{top}/9")
            page.wait_for_timeout(350)  # the pause after which an answer is read
        assert saved(page) == {"product": "6/9"}
    finally:
        is_free.set()
    expect(page.locator(".reading").first).to_have_text("Read")
    assert held_up.call_args.args[1]["typed"] == "6/9"


def test_two_tabs_keep_each_other_up_to_date(paper):
    page = paper()
    other = page.context.new_page()
    other.goto(page.url)
    box(page).fill("41")
    expect(box(other)).to_have_value("41")
    box(other).fill("42")
    expect(box(page)).to_have_value("42")
    assert saved(page) == {"product": "42"}
    press(other, "Finish and submit")
    press(other, "Submit")
    expect(page.locator("[data-score]")).to_have_text("0 / 6")


def test_a_device_whose_clock_is_ahead_neither_loses_time_nor_overwrites_a_newer_answer(
    page, paper, new_context, student
):
    page.add_init_script(SKEWED_CLOCK % 5)
    paper()
    expect_the_true_countdown(page)
    saved(page)
    page.context.set_offline(True)
    box(page).fill("1")

    phone = new_context()
    session = signed_in(student).cookies["sessionid"].value
    phone.add_cookies(
        [{"name": "sessionid", "value": session, "url": page.url.split("quizzes")[0]}]
    )
    phone.add_init_script(SKEWED_CLOCK % -5)
    other = phone.new_page()
    other.goto(page.url)
    saved(other)
    box(other).fill("2")
    assert saved(other) == {"product": "2"}
    phone.close()

    page.evaluate("localStorage.hoursOut = 9")
    extend(Attempt.objects.get(), 10, timezone.now())
    page.context.set_offline(False)
    expect(box(page)).to_have_value("2")
    expect(page.get_by_role("timer")).to_contain_text("39:")
    assert saved(page) == {"product": "2"}


def test_an_attempt_expires_with_its_tab_closed_and_a_waiting_answer_arrives_late(
    paper, visit, attempt
):
    product, chain, _ = map(right_answers, questions_of(attempt))
    page = paper()
    box(page).fill(product["product"])
    page.goto("about:blank")  # sooner than the next save was due
    wait_until(page, lambda: typed_in(Attempt.objects.get().sheet[0]) == product)

    paper()
    page.evaluate("() => { window.fetch = () => Promise.reject(new Error()); }")
    press(page, "Next")
    box(page).fill(chain["total"])
    page.goto("about:blank")
    time_passes(minutes=31)

    visit(f"/quizzes/attempts/{attempt.pk}/")
    expect(page.get_by_text("kept, but not marked")).to_be_visible()
    expect(page.locator("[data-score]")).to_have_text("2 / 6")
    assert attempt.late_saves.get().typed == chain["total"]


def test_when_time_is_up_the_paper_locks_and_then_gives_way_to_the_review(page, paper):
    page.clock.install()
    paper()
    box(page).fill("41")
    saved(page)
    page.context.set_offline(True)
    page.clock.fast_forward("30:01")
    expect(box(page)).to_be_disabled()
    alerts = page.locator(".quiz-alerts p:visible")
    expect(alerts).to_have_text([re.compile("Time is up. All your answers are saved")])
    time_passes(minutes=31)
    page.context.set_offline(False)
    expect(page.get_by_text("Time ran out")).to_contain_text("with 1 of 3 answered")


def run_out(page, paper):
    """Leaves the page in its grace, with all saved."""
    page.clock.install()
    paper()
    box(page).fill("41")
    saved(page)
    Attempt.objects.update(deadline=timezone.now())
    page.clock.fast_forward("00:31")  # the next heartbeat brings that news
    expect(box(page)).to_be_disabled()


def test_after_a_look_during_the_grace_the_page_goes_straight_to_the_results(page, paper):
    def as_if_running(route):
        route.fulfill(json=route.fetch().json() | {"ended": False})

    run_out(page, paper)
    page.route("**/save", as_if_running)
    time_passes(minutes=1)
    page.clock.fast_forward(9_500)
    expect(page.get_by_text("Time ran out")).to_contain_text("with 1 of 3 answered")


def test_more_time_given_during_the_grace_unlocks_the_paper(page, paper):
    run_out(page, paper)
    Attempt.objects.update(deadline=timezone.now() + timedelta(minutes=5))
    page.clock.fast_forward(9_500)
    expect(box(page)).to_be_enabled()
    expect(box(page)).to_have_value("41")


def test_in_a_small_class_the_page_keeps_looking_for_more_time(page, paper):
    run_out(page, paper)
    page.wait_for_event("response", lambda reply: reply.url.endswith("/save"))
    Attempt.objects.update(deadline=timezone.now() + timedelta(minutes=5))
    expect(page.locator("[data-when=extended]")).to_be_visible()  # so with no trip to the results


def test_gate_mode_on_a_phone_with_the_keypad_and_the_calculator(
    visit, page, course, small_bank, student
):
    quiz = make_quiz(course, [small_bank["product"], small_bank["pick"]], gate_mode=True)
    attempt = start(quiz, student, timezone.now(), Random(1))
    page.set_viewport_size({"width": 360, "height": 740})
    visit(f"/quizzes/attempts/{attempt.pk}/", student)
    press(page, "Minus sign")
    expect(page.locator(".reading .bad")).to_have_text("This has no digits yet.")
    for key in ["1", "Decimal point", "Decimal point", "5", "Move left", "2", "9", "Backspace"]:
        press(page, key)
    assert saved(page) == {"product": "-1.25"}
    box(page).fill("5/4")
    expect(page.locator(".reading .bad")).to_contain_text("plain decimal")

    press(page, "Calculator")
    page.keyboard.type("2*(1+3)=")
    expect(page.locator("[data-show=working]")).to_have_text("2 × 4 =")
    press(page, "Log to base 2")
    expect(page.get_by_label("Result")).to_have_text("3")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    press(page, "Close")
    press(page, "Mark for Review & Next")
    expect(page.get_by_text("MCQ · 2 marks · −2/3 if wrong")).to_be_visible()
    expect(page.get_by_role("group", name="Keypad")).to_be_hidden()
    assert states(page) == ["answered-flagged", "unanswered"]


def sign_in_elsewhere(page, live_server, user):
    Session.objects.all().delete()
    tab = page.context.new_page()
    tab.goto(live_server.url + "/quizzes/")
    tab.get_by_label("Email address").fill(user.email)
    tab.get_by_label("Password").fill(PASSWORD)
    press(tab, "Sign in")
    tab.wait_for_load_state("networkidle")
    tab.close()


def test_a_classmates_session_does_not_make_waiting_answers_look_saved(
    paper, live_server, student, classmate
):
    page = paper()
    saved(page)
    home = page.context.new_page()
    home.goto(live_server.url + "/quizzes/", wait_until="networkidle")
    sign_in_elsewhere(page, live_server, classmate)
    box(page).fill("41")
    with home.expect_response("**/save"):
        home.evaluate("dispatchEvent(new Event('online'))")
    sign_in_elsewhere(page, live_server, student)
    page.evaluate("dispatchEvent(new Event('focus'))")
    assert saved(page) == {"product": "41"}


def test_other_pages_look_for_waiting_answers_even_after_tidying_up(paper):
    page = paper()
    saved(page)
    page.context.clear_cookies(name="quiz_leftovers")
    box(page).fill("41")
    # A page hands its cookies to the browser a moment after it has set them.
    wait_until(page, lambda: "quiz_leftovers" in [each["name"] for each in page.context.cookies()])


def test_an_answer_given_after_the_clock_jumped_keeps_its_true_time(page, paper):
    page.add_init_script(SKEWED_CLOCK % 0)
    saved(paper())
    page.context.set_offline(True)
    sleep_while_the_clock_gains(page)
    box(page).fill("1")
    # Twenty seconds pass, which is more than any delay in sending could add to its time.
    page.evaluate("{ const p = performance, now = p.now.bind(p); p.now = () => now() + 20e3 }")
    answer_on_another_device(0, product="2")
    page.context.set_offline(False)
    assert saved(page) == {"product": "2"}


def test_a_second_tab_does_not_bring_a_misdated_answer_back(page, paper):
    page.add_init_script(SKEWED_CLOCK % 0)
    saved(paper())
    other = page.context.new_page()
    other.route("**/save", lambda route: route.abort())
    other.goto(page.url)
    page.route("**/save", lambda route: route.abort())
    sleep_while_the_clock_gains(page)
    box(page).fill("1")
    expect(box(other)).to_have_value("1")
    page.unroute("**/save")
    assert saved(page) == {"product": "1"}
    box(page).fill("2")
    assert saved(page) == {"product": "2"}
    expect(box(other)).to_have_value("2")


def test_clear_response_also_clears_what_another_device_gave(paper):
    page = paper()
    saved(page)
    page.context.set_offline(True)
    answer_on_another_device(0, seconds_ago=20, product="2")
    press(page, "Clear response")
    page.context.set_offline(False)
    assert saved(page) == {}


def test_a_late_answer_still_on_the_page_is_saved_when_the_attempt_is_reopened(paper):
    page = paper()
    saved(page)
    page.evaluate("""() => { // a phone that is being locked sends only its parting save
        window.awakeFetch = fetch;
        window.fetch = (url, how) => (how.keepalive ? awakeFetch(url, how) : Promise.reject());
    }""")
    box(page).fill("41")
    time_passes(minutes=31)
    set_hidden(page, True)
    expect(page.locator("#saved")).to_have_text("Saved")
    assert LateSave.objects.get().typed == "41"
    reopen(Attempt.objects.get(), 10, timezone.now())
    page.evaluate("() => { window.fetch = awakeFetch; }")
    set_hidden(page, False)
    wait_until(page, lambda: typed_in(Attempt.objects.get().sheet[0]) == {"product": "41"})
