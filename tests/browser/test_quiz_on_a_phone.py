"""The paper on a small screen, a poor line and a shared device."""

import re
from random import Random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from quizbank.bank.versions import publish
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.starting import start
from tests.browser.sitting import box, keep_taps_close, press, saved, set_hidden, wait_until
from tests.quizzes.sitting import make_quiz

pytestmark = pytest.mark.browser_context_args(
    viewport={"width": 360, "height": 640}, has_touch=True
)

WORDS = """\
id: words
title: Words
topic: gini
question: About methods.
parts:
  - {name: method, kind: text, ask: Name it., accept: [LDA]}
  - name: uses
    kind: match
    ask: Match each task.
    pairs:
      - {left: Clustering, right: k-medoids}
      - {left: Reducing, right: PCA}
      - {left: Classifying, right: Naive Bayes}
  - name: six
    ask: What is twice three?
    answer: 6
    decimals: 0
    steps:
      - {name: half, ask: A smaller step first., answer: 3, decimals: 0}
"""


@pytest.fixture
def paper(visit, course, small_bank, student):
    def paper(templates=None, **settings):
        quiz = make_quiz(course, templates or small_bank.values(), **settings)
        attempt = start(quiz, student, timezone.now(), Random(1))
        return visit(f"/quizzes/attempts/{attempt.pk}/", student)

    return paper


def stored(page):
    return page.evaluate("JSON.stringify(Object.values(localStorage))")


def test_a_double_tap_cannot_submit_and_the_dialogs_buttons_stay_in_sight(paper, small_bank):
    page = paper([small_bank["product"]] * 30)
    box(page).fill("1 +")
    expect(page.locator(".reading .bad")).to_be_visible()
    press(page, "Finish and submit")
    submit = page.get_by_role("button", name="Submit", exact=True)
    expect(page.locator("#summary [data-list]:visible")).to_have_count(2)
    expect(submit).to_be_in_viewport(ratio=1)
    at = submit.bounding_box()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Finish and submit").evaluate(
        "(button, y) => Object.assign(button.style, { position: 'fixed', left: 0, top: `${y}px` })",
        at["y"],
    )
    keep_taps_close(page)
    for _ in range(2):
        page.touchscreen.tap(at["x"] + 20, at["y"] + 20)
    expect(submit).to_be_visible()
    assert saved(page) == {"product": "1 +"}
    assert not Attempt.objects.get().submitted


def test_the_calculator_never_lies_over_the_question(paper):
    page = paper(gate_mode=True)
    press(page, "Calculator")
    question, calculator = (
        page.locator(each).bounding_box() for each in (".question:visible", "#calculator")
    )
    assert calculator["y"] >= question["y"] + question["height"]
    expect(page.get_by_role("button", name="Equals")).to_be_in_viewport()
    expect(box(page)).to_be_in_viewport()


def test_when_time_runs_out_offline_the_paper_says_what_is_so(page, paper):
    page.clock.install()
    saved(paper())
    page.context.set_offline(True)
    box(page).fill("41")
    page.clock.fast_forward("30:01")
    alerts = page.locator(".quiz-alerts p:visible")
    expect(alerts).to_have_text([re.compile("some answers have not reached the server")])


def test_only_what_the_server_lacks_outlasts_a_sign_out(paper, visit, student):
    page = paper()
    box(page).fill("515151")
    saved(page)
    page.context.route("**/save", lambda route: route.abort())
    press(page, "Next")
    box(page).fill("626262")
    page.context.clear_cookies(name="sessionid")
    visit("/account/sign-in/")
    wait_until(page, lambda: "515151" not in stored(page))
    assert "626262" in stored(page)
    page.context.unroute("**/save")
    visit(f"/quizzes/attempts/{Attempt.objects.get().pk}/", student)
    expect(page.locator("input[name=q1-product]")).to_have_value("515151")
    assert saved(page) == {"product": "515151", "total": "626262"}

    page.context.clear_cookies(name="sessionid")  # with the paper still open
    page.evaluate("dispatchEvent(new Event('online'))")
    wait_until(page, lambda: stored(page) == "[]")


def test_typing_is_saved_within_two_seconds_and_looking_around_sends_nothing(page, paper):
    page.clock.install()
    with page.expect_response("**/save"):
        paper()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.evaluate("""() => {
        window.saves = [];
        window.fetch = (url, { body }) => new Promise(() => saves.push(JSON.parse(body)));
    }""")
    for name in ("Next", "Next", "Previous", "Previous"):
        press(page, name)
        page.clock.run_for(2000)
    for digit in "1234":
        box(page).press(digit)
        page.clock.run_for(490)
    [sent] = page.evaluate("saves")
    assert sent["changes"][0]["answers"]["product"][0] == "1234"
    assert [change["visited"] for change in sent["changes"]] == [True] * 3


def test_an_exam_counts_each_leaving_once(paper):
    page = paper(is_exam=True)
    for _ in range(2):
        page.evaluate("dispatchEvent(new Event('blur'))")
        set_hidden(page, True)
        set_hidden(page, False)
    box(page).fill("1")
    saved(page)
    assert Attempt.objects.get().times_left == 2


def test_words_and_matches_are_saved_and_restored_and_steps_stay_away(paper):
    page = paper([publish(WORDS, owner=None).template])
    assert "smaller step" not in page.content()
    box(page).fill("lda")
    page.get_by_role("textbox").last.fill("5")
    page.locator("input[value='1B']").check()
    page.locator("input[value='3A']").check()
    expect(page.locator(".reading .bad")).to_have_count(0)
    assert saved(page) == {"method": "lda", "uses": "1B3A", "six": "5"}
    page.reload()
    expect(page.locator("input:checked")).to_have_count(2)
    press(page, "Finish and submit")
    expect(page.locator("[data-list=unreadable]")).to_be_hidden()
    expect(page.locator("[data-list=unfinished]")).to_be_visible()
    press(page, "Submit")
    expect(page.locator("[data-score]")).to_have_text("0.67 / 2")
