import re

import pytest
from playwright.sync_api import expect

from quizbank.authoring import drafting
from quizbank.bank.drafts import create_draft
from quizbank.bank.models import Draft, Topic
from tests.support.bank import PRODUCT


def press(page, name):
    page.get_by_role("button", name=re.compile(rf"^{name}(\W|$)")).first.click()


def append(page, text):
    page.get_by_label("Question source").press("Control+End")
    page.keyboard.insert_text(text)


def expect_state(page, words):
    expect(page.locator("#save-state")).to_have_text(re.compile(f"^{words}"))


def as_yaml(page):
    page.get_by_role("button", name="YAML", exact=True).wait_for()
    page.wait_for_load_state()  # the button needs the editor's script
    press(page, "YAML")
    expect(page.get_by_label("Question source")).to_be_visible()
    return page


@pytest.fixture
def draft(topics, instructor):
    return create_draft(instructor, PRODUCT)


def stored(draft):
    return Draft.objects.get(pk=draft.pk).source


def test_text_survives_a_lost_reply_a_lost_connection_and_a_reload(visit, draft, instructor):
    page = as_yaml(visit(f"/bank/drafts/{draft.pk}/", instructor))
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
    page.get_by_label("Question source").press("Control+s")
    expect_state(page, "Saved")
    assert stored(draft) == PRODUCT + "# one\n# two\n# three\n"


def test_text_outlives_a_draft_that_someone_else_ended(visit, draft, instructor):
    page = as_yaml(visit(f"/bank/drafts/{draft.pk}/", instructor))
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
    page = as_yaml(visit(f"/bank/drafts/{draft.pk}/", instructor))
    drafting.save(draft, PRODUCT + "# theirs", revision=0, editor=colleague, now=draft.saved_at)
    append(page, "# mine")
    expect(page.locator("#save-notice")).to_contain_text("Colleague saved this draft")
    assert stored(draft) == PRODUCT + "# theirs"

    press(page, f"Go on with the {choice}")
    expect_state(page, "Saved")

    expect(page.get_by_label("Question source")).to_have_value(f"{PRODUCT}# {winner}")
    assert stored(draft) == f"{PRODUCT}# {winner}"
    assert Draft.objects.exclude(pk=draft.pk).get().source == f"{PRODUCT}# {loser}"


def test_the_editor_indents_adds_a_topic_opens_a_seed_and_lets_the_keyboard_go(
    visit, draft, instructor
):
    page = as_yaml(visit(f"/bank/drafts/{draft.pk}/", instructor))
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
    press(page, "Check and publish")
    press(page, "Open draw")
    expect(page.locator("#faults")).to_contain_text("zero")
    expect(page.locator("#variant [data-value=b]")).to_have_text("20")

    source.fill(PRODUCT.replace("gini", "added-elsewhere"))
    expect(page.locator("#faults")).to_contain_text("There is no topic")
    Topic.objects.create(slug="added-elsewhere", title="Added elsewhere", owner=instructor)
    press(page, "Check and publish")
    expect(page.locator("#faults")).to_have_text("")
    expect(page.locator("#report")).to_contain_text("It passes")

    press(page, "Reference")
    page.get_by_label("Search the functions").fill("gini")
    expect(page.locator("#entries h2").first).to_have_text(re.compile(r"^gini\("))


def test_yaml_that_is_pasted_after_enter_is_indented_once_and_a_fault_leads_to_its_line(
    visit, draft, instructor
):
    page = as_yaml(visit(f"/bank/drafts/{draft.pk}/", instructor))
    page.context.grant_permissions(["clipboard-write"])
    start, _, rest = PRODUCT.replace("a + b", "a + c").partition("\n    mistakes:")
    source = page.locator(".pce-textarea")
    source.fill(start)
    page.keyboard.press("Enter")
    page.evaluate("text => navigator.clipboard.writeText(text)", f"    mistakes:{rest}")
    page.keyboard.press("Control+V")
    expect(source).to_have_value(PRODUCT.replace("a + b", "a + c"))

    expect(page.locator(".pce-line.faulty")).to_contain_text("a + c")
    press(page, "Line 16")
    page.keyboard.press("Backspace")
    page.keyboard.type("b")
    expect(page.locator("#faults")).to_have_text("")
