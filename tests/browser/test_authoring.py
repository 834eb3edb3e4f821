import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from quizbank.authoring import drafting
from quizbank.bank.drafts import create_draft
from quizbank.bank.models import Draft, Template, Topic
from tests.support.bank import PRODUCT

TUTORIAL = (settings.ASSETS_DIR / "docs/writing-a-question.md").read_text("utf-8")
FIRST_TEXT, ENDING = re.findall(r"```yaml\n(.*?)```", TUTORIAL, re.DOTALL)


def press(page, name):
    page.get_by_role("button", name=re.compile(rf"^{name}(\W|$)")).first.click()


def append(page, text):
    page.get_by_label("Template source").press("Control+End")
    page.keyboard.insert_text(text)


def expect_state(page, words):
    expect(page.locator("#save-state")).to_have_text(re.compile(f"^{words}"))


def follow_the_tutorial(page):
    page.get_by_role("link", name="Bank", exact=True).click()
    page.get_by_role("link", name="New template").click()
    press(page, "Number")
    expect(page.locator("#variant")).to_contain_text("What is its accuracy?")

    page.locator(".pce-textarea").press("Control+A")
    page.keyboard.insert_text(FIRST_TEXT)
    expect(page.locator("#faults")).to_contain_text("Did you mean missed?")
    expect(page.locator(".pce-line.faulty")).to_contain_text("mised")
    press(page, "Line 17")
    for _ in "ed)":
        page.keyboard.press("ArrowLeft")
    page.keyboard.type("s")
    expect(page.locator("#variant")).to_contain_text("What is its recall?")
    expect(page.locator("#faults")).to_have_text("")
    question = page.locator("#variant article .prose")
    before = question.inner_text()
    press(page, "New numbers")
    expect(question).not_to_have_text(before)

    append(page, ENDING)
    expect(page.locator("#variant")).to_contain_text("Recall is the share")
    expect_state(page, "Saved")  # a typed answer is read with the saved text
    caught, _, needless = map(int, re.findall(r"\d+", question.inner_text()))
    page.get_by_label("What is its recall?").fill(f"{caught}/{caught + needless}")
    expect(page.locator(".reading")).to_contain_text("Read as")
    press(page, "Check")
    expect(page.locator(".verdict")).to_contain_text("That is the precision.")

    press(page, "Run the publish check")
    for heading in ("It passes", "The best guess", "Keys of", "precision-instead"):
        expect(page.locator("#report")).to_contain_text(heading, timeout=30_000)
    page.get_by_role("button", name="Publish", exact=True).click()
    expect(page.get_by_text("Published version 1.")).to_be_visible(timeout=30_000)


def test_a_new_instructor_follows_the_tutorial(visit, topics, instructor):
    follow_the_tutorial(visit("/practice/", instructor))

    published = Template.objects.get(owner=instructor).current.source
    assert published == FIRST_TEXT.replace("mised", "missed") + ENDING
    assert not Draft.objects.exists()


@pytest.fixture
def draft(topics, instructor):
    return create_draft(instructor, PRODUCT)


def stored(draft):
    return Draft.objects.get(pk=draft.pk).source


def test_text_survives_a_lost_reply_a_lost_connection_and_a_reload(visit, draft, instructor):
    page = visit(f"/bank/drafts/{draft.pk}/", instructor)
    page.on("dialog", lambda dialog: dialog.accept())

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/save", lose_the_reply)
    append(page, "# one\n")
    expect_state(page, "Not saved")
    page.unroute("**/save")
    append(page, "# two\n")
    expect_state(page, "Saved")
    assert stored(draft) == PRODUCT + "# one\n# two\n"

    page.route("**/save", lambda route: route.abort())
    append(page, "# three\n")
    expect_state(page, "Not saved")
    page.reload()
    expect_state(page, "Not saved")
    page.unroute("**/save")
    page.get_by_label("Template source").press("Control+s")
    expect_state(page, "Saved")
    assert stored(draft) == PRODUCT + "# one\n# two\n# three\n"


def test_text_outlives_a_draft_that_someone_else_ended(visit, draft, instructor):
    page = visit(f"/bank/drafts/{draft.pk}/", instructor)
    page.on("dialog", lambda dialog: dialog.accept())
    draft.delete()
    append(page, "# late")
    expect(page.locator("#save-notice")).to_contain_text("published or discarded this draft")

    visit("/bank/")
    press(page, "Keep it as a new draft")

    expect(page.locator(".pce-textarea")).to_have_value(PRODUCT + "# late")
    assert Draft.objects.get().source == PRODUCT + "# late"


@pytest.mark.parametrize(
    ("choice", "winner", "loser"),
    [("text here", "mine", "theirs"), ("saved text", "theirs", "mine")],
)
def test_a_conflict_loses_neither_text(visit, draft, instructor, colleague, choice, winner, loser):
    page = visit(f"/bank/drafts/{draft.pk}/", instructor)
    drafting.save(draft, PRODUCT + "# theirs", revision=0, editor=colleague, now=draft.saved_at)
    append(page, "# mine")
    expect(page.locator("#save-notice")).to_contain_text("Colleague saved this draft")
    assert stored(draft) == PRODUCT + "# theirs"

    press(page, f"Go on with the {choice}")
    expect_state(page, "Saved")

    expect(page.get_by_label("Template source")).to_have_value(f"{PRODUCT}# {winner}")
    assert stored(draft) == f"{PRODUCT}# {winner}"
    assert Draft.objects.exclude(pk=draft.pk).get().source == f"{PRODUCT}# {loser}"


def test_the_editor_indents_adds_a_topic_opens_a_seed_and_lets_the_keyboard_go(
    visit, draft, instructor
):
    page = visit(f"/bank/drafts/{draft.pk}/", instructor)
    source = page.locator(".pce-textarea")
    source.fill("parts:")
    page.keyboard.type("\n- name: a\nask: b\nc")
    page.keyboard.press("Control+[")
    expect(source).to_have_value("parts:\n  - name: a\n    ask: b\n  c")
    page.keyboard.press("Tab")
    expect(source).not_to_be_focused()

    source.fill(PRODUCT.replace("gini", "long-sums").replace("a * b", "a * b + 0 / (b - 20)"))
    press(page, "Add topic")
    expect(page.locator("#variant .eyebrow")).to_have_text("Long sums")
    press(page, "Run the publish check")
    press(page, "Open seed")
    expect(page.locator("#faults")).to_contain_text("zero")

    source.fill(PRODUCT.replace("gini", "added-elsewhere"))
    expect(page.locator("#faults")).to_contain_text("There is no topic")
    Topic.objects.create(slug="added-elsewhere", title="Added elsewhere", owner=instructor)
    press(page, "Run the publish check")
    expect(page.locator("#faults")).to_have_text("")
    expect(page.locator("#report")).to_contain_text("It passes")

    press(page, "Reference")
    page.get_by_label("Search the functions").fill("gini")
    expect(page.locator("#entries h2").first).to_have_text(re.compile(r"^gini\("))
