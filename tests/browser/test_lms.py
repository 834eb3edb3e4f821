"""An LMS on another site frames us, in a browser that blocks third-party cookies."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from quizbank.courses.enrolment import create_course
from tests.browser.test_every_page import faults_of
from tests.quizzes.sitting import make_quiz
from tests.support.lms import ASHA, CLAIM, TERESA


@pytest.fixture
def strict_page(visit, live_server):
    page = visit("/healthz")
    controls = {
        "enableThirdPartyCookieRestriction": True,
        "disableThirdPartyCookieMetadata": True,
        "disableThirdPartyCookieHeuristics": True,
    }
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.setCookieControls", controls)
    return page


def test_a_quiz_is_placed_in_the_frame_and_opened_in_a_window(
    strict_page, live_server, lms, linked, small_bank
):
    page, site = strict_page, live_server.url.replace("localhost", "127.0.0.1")
    make_quiz(linked, [small_bank["product"]])
    page.goto(lms.page_that_frames(site, "/lti/choose/", lms.choosing(TERESA)))
    frame = page.frame_locator("iframe")
    frame.get_by_label("Week 3").check()
    frame.get_by_role("button", name="Add to").click()
    expect(frame.get_by_role("heading", name="Placed")).to_be_visible()
    assert page.context.cookies() == []

    [item] = lms.placed
    claims = lms.opening(ASHA, item["custom"]["quizbank"])
    page.goto(lms.page_that_frames(site, "/lti/launch/", claims))
    with page.expect_popup() as opened:
        frame.get_by_role("link", name="Open Quizbank").click()
    expect(opened.value.get_by_role("heading", name="Week 3")).to_be_visible()
    assert linked.memberships.students().filter(user__name="Asha Rao").exists()


def test_the_pages_that_only_a_launch_reaches_are_accessible(
    visit, page, lms, linked, instructor, student, small_bank
):
    create_course("Another", instructor)
    page.set_viewport_size({"width": 360, "height": 740})
    page.add_init_script(AXE_SCRIPT)
    for heading, claims in {
        "Join your accounts?": lms.opening(ASHA | {"email": student.email}),
        "Add from": lms.choosing(TERESA),
        "Which course": lms.opening(TERESA) | {CLAIM + "context": {"id": "c2"}},
        "could not open that": lms.opening(ASHA) | {"exp": 1},
    }.items():
        lms.claims = claims
        visit(f"/lti/login/?iss={lms.url}&login_hint=h")
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        page.wait_for_load_state()
        assert list(faults_of(page)) == []
