"""An LMS on another site frames us, in a browser that blocks third-party cookies."""

import pytest
from playwright.sync_api import expect

from tests.quizzes.sitting import make_quiz
from tests.support.lms import ASHA, TERESA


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
