"""Sitting a quiz in the browser."""

import time
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from quizbank.quizzes.models import Attempt
from quizbank.quizzes.saving import save
from quizbank.quizzes.sheet import typed_in
from tests.quizzes.sitting import change
from tests.support.browser import PATIENCE_MS

SKEWED_CLOCK = """{
    const trueNow = Date.now;
    Date.now = () => trueNow() + 3_600_000 * Number(localStorage.hoursOut ?? %s);
}"""


def box(page):
    return page.get_by_role("textbox").first


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def keep_taps_close(page):
    """However slow this machine is, they are 150 ms apart by `window.now`."""
    page.evaluate("""() => {
        window.now = 1000;
        addEventListener("pointerdown", () => { window.now += 150; });
        Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.now });
    }""")


def saved(page):
    """What the server holds once the page says that it is saved."""
    expect(page.locator("#saved")).to_have_text("Saved")
    sheet = Attempt.objects.get().sheet
    return {part: typed for entry in sheet for part, typed in typed_in(entry).items() if typed}


def states(page):
    return page.locator(".palette .tile").evaluate_all("all => all.map(t => t.dataset.state)")


def wait_until(page, condition):
    give_up = time.monotonic() + PATIENCE_MS / 1000
    while not condition():
        assert time.monotonic() < give_up
        page.wait_for_timeout(20)


def wait_until_kept(page):
    kept = "async () => !!navigator.serviceWorker.controller && !!(await caches.match(location))"
    wait_until(page, lambda: page.evaluate(kept))


def time_passes(minutes):
    Attempt.objects.update(deadline=F("deadline") - timedelta(minutes=minutes))


def expect_the_true_countdown(page):
    def agrees():
        minutes, _, seconds = page.get_by_role("timer").inner_text().partition(":")
        left = (Attempt.objects.get().deadline - timezone.now()).total_seconds()
        return seconds and abs(60 * int(minutes) + int(seconds) - left) < 5

    wait_until(page, agrees)


def set_hidden(page, hidden):
    page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def sleep_while_the_clock_gains(page):
    """Six minutes. The page needs SKEWED_CLOCK."""
    set_hidden(page, True)
    page.evaluate("localStorage.hoursOut = 0.1")
    set_hidden(page, False)


def answer_on_another_device(position, seconds_ago=0, **typed):
    now = timezone.now()
    save(
        Attempt.objects.get(),
        [change(position, now - timedelta(seconds=seconds_ago), **typed)],
        now,
    )
