"""The daily loop on a phone, with and without a connection."""

import re

import pytest
from playwright.sync_api import expect

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.quizzes.models import Attempt
from quizbank.today.models import Goal
from tests.browser.sitting import press, wait_until, wait_until_kept
from tests.support.bank import PRODUCT, Practising
from tests.support.cast import PASSWORD, signed_in
from tests.today.conftest import clock  # noqa: F401

TOPICS = ["gini", "entropy", "f1", "ridge", "svm", "pca", "knn"]


@pytest.fixture(autouse=True)
def _on_a_phone(topics, page):
    page.set_viewport_size({"width": 360, "height": 740})
    for topic in TOPICS:
        for number in range(3):
            source = PRODUCT.replace("id: product", f"id: {topic}-{number}")
            publish(source.replace("topic: gini", f"topic: {topic}"), owner=None)


def product_on(page):
    wording = page.get_by_text(re.compile(r"Take \d+ and")).locator("visible=true").inner_text()
    a, b = map(int, re.findall(r"\d+", wording))
    return str(a * b)


def fill_the_paper(page, is_known):
    expect(page.locator("#saved")).to_be_visible()
    questions = Attempt.objects.latest("pk").questions.all()
    for question in questions:
        if is_known(question.variant.published.topic.slug):
            page.get_by_role("textbox").locator("visible=true").fill(product_on(page))
        page.keyboard.press("Alt+n")  # after the last, this opens the summary
    page.get_by_role("button", name="Submit", exact=True).press("Enter")


def test_from_the_first_visit_through_placement_to_a_finished_day_and_its_reviews(visit, clock):  # noqa: F811
    page = visit("/account/sign-up/")
    page.fill("[name=name]", "Student")
    page.fill("[name=email]", "student@example.org")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("Machine learning alone").check()
    page.get_by_label("When is the exam?").fill("2031-04-14")
    page.get_by_label("10", exact=True).check()
    press(page, "Make my plan")

    for button in ("Start the placement test", "Next round", "Next round"):
        press(page, button)
        fill_the_paper(page, lambda topic: topic != "ridge")
    expect(page.locator("[data-score]").first).to_be_visible()
    expect(page.get_by_role("link", name="More quizzes")).to_have_count(0)
    page.get_by_role("link", name="See where to start").click()
    expect(page.locator("ol.lines a").first).to_contain_text("Ridge")
    press(page, "Start with these")

    expect(page.get_by_text("42 days to your exam")).to_be_visible()
    expect(page.locator(".session")).to_contain_text("Ridge")
    press(page, "Start")
    for place, button in enumerate(["Next question", "Next question", "Finish"], 1):
        expect(page.locator(".series")).to_contain_text(f"{place} of 3")
        page.get_by_role("textbox").fill(product_on(page))
        page.keyboard.press("Enter")
        page.get_by_role("button", name=button, exact=True).press("Enter")
    expect(page.get_by_role("heading", name="Done for today")).to_be_visible()
    expect(page.get_by_role("heading", name="Tomorrow")).to_be_visible()
    expect(page.locator(".forecast")).to_contain_text(re.compile(r"of 50 marks, probably \d+ to"))

    # A topic falls due three days after it is mastered.
    client = signed_in(Goal.objects.get().student)

    def master(topic):
        for template in list(Template.objects.filter(topic__slug=topic)) * 3:
            question = Practising(client, template)
            question.answer(product=question.values["a"] * question.values["b"])

    reviews = page.locator(".session li", has_text="Review").locator("strong")
    master("svm")
    clock.move(days=2)
    master("gini")
    page.reload()
    expect(page.get_by_text("40 days to your exam")).to_be_visible()
    expect(reviews).to_have_count(0)
    clock.move(days=1)
    page.reload()
    expect(reviews).to_have_text([re.compile("Support vector")])
    clock.move(days=2)
    page.reload()
    expect(reviews).to_have_text([re.compile("Support vector"), "Gini impurity"])


def test_a_bookmark_stays_on_its_question_and_its_removal_can_be_undone(visit, student):
    question = Practising(signed_in(student), Template.objects.first())
    page = visit(f"/practice/{question.id}/", student)
    note = page.get_by_label("Your private note")
    press(page, "Bookmark")
    note.fill("Carry\nthe one")
    press(page, "Show solution")
    expect(page.get_by_role("button", name="Next question")).to_be_focused()
    press(page, "Save note")
    expect(page.locator(".bookmark")).to_contain_text("Saved.")
    page.reload()
    press(page, "Remove bookmark")
    press(page, "Undo")
    expect(note).to_have_value("Carry\nthe one")
    assert student.bookmarks.get().note == "Carry\nthe one"


@pytest.fixture
def signal(page):
    """`signal(False)` cuts the workers off as well, which Playwright's own switch does not."""

    def switch(on):
        page.context.unroute("**/*") if on else page.context.route("**/*", lambda r: r.abort())
        page.context.set_offline(not on)

    return switch


def test_notes_and_a_set_work_offline_and_sign_out_clears_them(visit, student, signal):
    page = visit("/topics/gini/", student)
    wait_until_kept(page)
    visit("/practice/notes/gini/")  # the same note, to be listed once
    wait_until_kept(page)
    visit("/today/offline-set/")
    press(page, "Take a set")
    page.wait_for_url(re.compile("/attempts/"))
    wait_until_kept(page)
    keys = [served.reopen().parts[0].right_answer for served in ServedVariant.objects.all()]
    assert len(keys) == 10
    assert "Multiplying gives" not in page.content()

    signal(False)
    visit("/today/")
    page.get_by_role("link", name="Gini impurity").click()
    expect(page.get_by_role("heading", name="Traps")).to_be_visible()
    assert page.evaluate("getComputedStyle(document.querySelector('.places')).position") == "fixed"
    visit("/today/")
    page.get_by_role("link", name="Offline set").click()
    fill_the_paper(page, lambda topic: True)
    assert Attempt.objects.get().ended_at is None

    signal(True)
    expect(page.locator("[data-score]").first).to_have_text("10 / 10")
    visit("/account/")
    press(page, "Sign out")
    wait_until(page, lambda: "Sign in" in page.locator("header").inner_text())
    wait_until(page, lambda: page.evaluate("caches.keys()") == [])


def test_the_menus_fit_a_phone_with_large_text(visit, administrator):
    page = visit("/today/", administrator)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    links = page.locator(".masthead a").locator("visible=true").all()
    assert len(links) == 11
    for link in links:
        box = link.bounding_box()
        assert 0 <= box["x"] <= box["x"] + box["width"] <= 360
        assert link.evaluate("link => link.scrollWidth <= link.clientWidth + 1")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_site_can_be_installed(visit, student):
    page = visit("/today/", student)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in page.request.get(manifest["url"]).json()["icons"]:
        load = "async src => Object.assign(new Image(), { src })"
        image = page.evaluate_handle(load, icon["src"])
        size = image.evaluate("async i => (await i.decode(), `${i.width}x${i.height}`)")
        assert size == icon["sizes"]
