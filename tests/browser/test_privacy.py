"""What the next person at a shared computer can find."""

import shutil

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from quizbank.site import privacy
from tests.browser.sitting import box, press, wait_until
from tests.support.bank import Practising
from tests.support.browser import require_program
from tests.support.cast import PASSWORD, signed_in

FULL_CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NO_CACHE = "--disable-back-forward-cache"
NEW = "nine purple ladders"
NOTE_RESTORED = """addEventListener("pageshow", ({ persisted }) => {
    if (persisted) window.name = "restored";
})"""
STORED = """async () => [
    ...Object.keys(localStorage), ...Object.keys(sessionStorage), ...(await caches.keys()),
]"""
BOXES = "() => [...document.querySelectorAll('input')].map((each) => each.value).join()"


@pytest.fixture(scope="module")
def browser_with_back(browser_type, browser_type_launch_args):
    """Playwright turns the back/forward cache off, and the headless shell has none."""
    options = {"executable_path": FULL_CHROMIUM, "ignore_default_args": [NO_CACHE]}
    require_program(FULL_CHROMIUM, "The whole of Chromium")
    browser = browser_type.launch(**browser_type_launch_args | options)
    yield browser
    browser.close()


def sign_out(page, visit):
    visit(reverse("accounts:account"))
    press(page, "Sign out")
    page.wait_for_url(lambda url: "/account/" not in url)


class TestGoingBack:
    @pytest.fixture
    def page(self, browser_with_back):
        return browser_with_back.new_context().new_page()

    @pytest.mark.parametrize("heeds_headers", [True, False])
    def test_shows_no_password_and_no_account(
        self, visit, page, student, monkeypatch, heeds_headers
    ):
        if not heeds_headers:
            monkeypatch.setattr(privacy, "NOT_KEPT", "private")
        page.add_init_script(NOTE_RESTORED)
        visit(reverse("accounts:change-password"), student)
        page.get_by_label("Current password").fill(PASSWORD)
        page.get_by_label("New password").fill(NEW)
        press(page, "Change password")
        press(page, "Sign out")
        page.wait_for_url(lambda url: "/account/" not in url)
        for came_from in ("/account/", "/account/password/"):
            page.evaluate("history.back()")
            page.wait_for_url(f"**/sign-in/?next={came_from}")
            expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
            assert not any(secret in page.evaluate(BOXES) for secret in (PASSWORD, NEW))
        assert heeds_headers or page.evaluate("window.name") == "restored"


def test_signing_out_leaves_only_quiz_answers(visit, page, student, small_bank):
    visit(Practising(signed_in(student), small_bank["product"]).url, student)
    box(page).fill("12345")
    page.evaluate("""async () => {
        localStorage["quiz:1:1"] = sessionStorage.anything = "{}";
        await caches.open("notes");
    }""")
    assert len(page.evaluate(STORED)) >= 4
    sign_out(page, visit)
    wait_until(page, lambda: page.evaluate(STORED) == ["quiz:1:1"])
    wait_until(page, lambda: "signed_out" not in page.evaluate("document.cookie"))


def test_deleting_the_account_clears_the_browser_too(visit, page, student):
    visit(reverse("own_data:delete-account"), student)
    page.evaluate("localStorage.anything = 'private'")
    page.get_by_role("checkbox").check()
    page.locator("[type=password]").fill(PASSWORD)
    page.locator("[type=password]").press("Enter")
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
    wait_until(page, lambda: page.evaluate(STORED) == [])


def test_an_unsaved_draft_is_not_lost_unasked(visit, page, instructor):
    visit(reverse("accounts:account"), instructor)
    page.evaluate("localStorage['draft:1:1'] = '{}'")
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    press(page, "Sign out")
    assert "never saved" in asked[0]
    assert page.reload().url.endswith("/account/")
