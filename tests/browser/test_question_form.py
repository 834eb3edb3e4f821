"""An instructor writes questions by the form alone, and a student answers them."""

import re

import pytest
from playwright.sync_api import expect

from quizbank.bank.drafts import create_draft
from quizbank.bank.models import Draft, Template
from tests.browser.test_authoring import expect_state, press, stored
from tests.support.bank import PRODUCT
from tests.support.pictures import picture_file


@pytest.fixture
def start(visit, topics, instructor, course):
    def start(kind):
        page = visit("/bank/", instructor)
        page.get_by_role("link", name="New question").click()
        press(page, kind)
        expect(page.locator("#form")).not_to_have_attribute("inert", "")
        return page

    return start


@pytest.fixture
def publish_and_practise(visit, instructor, student):
    def publish_and_practise(page):
        expect(page.locator("#faults")).to_have_text("")
        press(page, "Check and publish")
        expect(page.locator("#report")).to_contain_text("It passes")
        page.get_by_role("button", name="Publish", exact=True).click()
        expect(page.get_by_text("Published version 1.")).to_be_visible()
        template = Template.objects.get(owner=instructor)
        page.go_back()
        expect(page.locator("h1")).to_have_text(template.title)
        visit(f"/topics/{template.topic.slug}/", student)
        page.get_by_label(f"Practise {template.title}").click()
        return template

    return publish_and_practise


def group(within, name):
    return within.get_by_role("group", name=name, exact=True)


def add(page, what):
    """Adds an entry, and waits until its first box has the caret."""
    entries = page.locator("#form .item")
    before = entries.count()
    page.get_by_role("button", name=f"Add {what}").first.click()
    expect(entries).to_have_count(before + 1)
    expect(page.locator("#form :is(input, textarea):focus")).to_have_count(1)


def insert_value(page, name):
    press(page, "Drawn value")
    page.locator(f"#insert-value [data-name={name}]").click()


def test_a_fixed_choice_with_a_picture(start, publish_and_practise):
    page = start("One right option")
    page.get_by_label("Topic", exact=True).select_option(label="Gini impurity")
    page.get_by_label("Wording").fill("What colour is this patch?")
    expect(page.locator("#variant")).to_contain_text("What colour is this patch?")
    with page.expect_file_chooser() as chooser:
        press(page, "Picture")
    data = picture_file(size=(300, 120)).read()
    chooser.value.set_files({"name": "patch.png", "mimeType": "image/png", "buffer": data})
    page.get_by_label("What does it show?").fill("A patch between blue and green")
    expect(page.locator("#picture-shown img")).to_be_visible()
    press(page, "Insert picture")
    expect(page.locator("#variant img")).to_be_visible()
    group(page, "Option 1").get_by_label("Text").click()
    page.keyboard.type("Crimson\nTeal\nOchre: a yellow")
    expect(page.locator("#faults")).to_contain_text("Which option is right")
    page.get_by_label("Option 1 is right").check()
    page.get_by_label("Option 2 is right").check()
    expect(page.locator("[data-keys]")).to_be_visible()

    template = publish_and_practise(page)

    assert (template.slug, template.title) == (
        "what-colour-is-this-patch",
        "What colour is this patch?",
    )
    expect(page.get_by_alt_text("A patch between blue and green")).to_have_js_property(
        "naturalWidth", 300
    )
    page.get_by_label("Teal").check()
    press(page, "Check")
    expect(page.locator(".verdict")).to_contain_text("Correct")


def test_a_drawn_number_with_a_mistake_and_steps(start, publish_and_practise):
    """This is the tutorial in docs/writing-a-question.md."""
    page = start("Number")
    page.get_by_label("Title", exact=True).fill("Recall of a smoke alarm")
    page.get_by_label("Topic", exact=True).select_option("f1")
    for place, (name, low, high) in enumerate([("caught", 20, 90), ("missed", 5, 60)], start=1):
        add(page, "a drawn number")
        page.keyboard.type(name)
        row = group(page, f"Drawn number {place}")
        row.get_by_label("from").fill(str(low))
        row.get_by_label("to", exact=True).fill(str(high))
    page.get_by_label("Wording").fill("An alarm caught ")
    insert_value(page, "caught")
    page.keyboard.type(" fires and missed ")
    insert_value(page, "missed")
    page.keyboard.type(".")
    page.get_by_label("What to ask", exact=True).fill("What is its recall?")

    answer = page.get_by_label("Right answer")
    answer.fill("caught / (caught + mised)")
    expect(answer).to_have_accessible_description(re.compile("Did you mean missed"))
    answer.fill("caught / (caught + ")
    page.keyboard.type("mi")
    expect(page.locator("#suggestions")).to_be_visible()
    page.keyboard.type("\n)")
    expect(answer).to_have_value("caught / (caught + missed)")

    add(page, "a mistake")
    page.keyboard.type("missed / (caught + missed)")
    page.keyboard.press("Tab")
    page.keyboard.type("That is the share that it missed.")
    add(page, "a step")
    page.keyboard.type("How many fires were there?")
    step = group(page, "Step 1")
    step.get_by_label("Right answer").fill("caught + missed")
    step.get_by_label("Marked to").fill("0")
    expect(page.locator("#variant .worked-steps")).to_contain_text("How many fires were there?")
    expect(page.locator("[data-keys]")).to_be_visible()

    publish_and_practise(page)

    caught, missed = map(int, re.findall(r"\d+", page.get_by_text("An alarm caught").inner_text()))
    page.get_by_label("What is its recall?").fill(f"{missed}/{caught + missed}")
    press(page, "Check")
    expect(page.locator(".verdict")).to_contain_text("That is the share that it missed.")
    page.get_by_role("button", name=re.compile("step", re.IGNORECASE)).click()
    page.get_by_label("How many fires were there?").fill(str(caught + missed))
    page.keyboard.press("Enter")
    expect(page.locator(".verdict.good")).to_have_count(1)
    page.get_by_label("What is its recall?").fill(f"{caught}/{caught + missed}")
    page.keyboard.press("Enter")
    expect(page.locator("[data-part=part1] .verdict")).to_contain_text("Correct")


PAIRS = {"Clustering": "k-medoids", "Classifying": "Naive Bayes", "Compressing": "PCA"}


def match_all(page):
    for left, right in PAIRS.items():
        page.get_by_role("radiogroup", name=left).get_by_role("radio", name=right).check()


def test_a_matching_question_in_a_new_topic(start, publish_and_practise):
    page = start("Matching")
    press(page, "New topic")
    page.keyboard.type("Methods at a glance\n")
    expect(page.locator("#f-topic")).to_have_value("methods-at-a-glance")
    page.get_by_label("Wording").fill("Each task has a method that suits it.")
    group(page, "Pair 1").get_by_label("Item").click()
    page.keyboard.type("\n".join(side for pair in PAIRS.items() for side in pair))
    add(page, "a wrong match")
    page.keyboard.type("Cross-validation")
    expect(page.locator("#variant")).to_contain_text("Cross-validation")

    publish_and_practise(page)

    match_all(page)
    press(page, "Check")
    expect(page.locator(".verdict")).to_contain_text("Correct")


@pytest.fixture
def draft(topics, instructor):
    return create_draft(instructor, f"# Keep me.\n{PRODUCT}colour: red\n")


def test_the_two_views_edit_one_source(visit, draft, instructor):
    page = visit(f"/bank/drafts/{draft.pk}/", instructor)
    expect(page.locator(".kept")).to_contain_text("The form cannot show colour")
    page.get_by_label("What to ask", exact=True).fill("Multiply: what comes out?")
    press(page, "YAML")
    source = page.get_by_label("Question source")
    changed = draft.source.replace("What is their product?", "'Multiply: what comes out?'")
    expect(source).to_have_value(changed)
    source.fill(changed.replace("integer(11, 49)", "choice([2, 3])"))
    press(page, "Form")
    expect(group(page, "Drawn number 2").get_by_label("The list")).to_have_value("2, 3")

    press(page, "Remove mistake 1")
    expect(group(page, "Mistake 1")).to_have_count(0)
    press(page, "Undo")
    expect(group(page, "Mistake 1")).to_have_count(1)
    expect_state(page, "Saved")
    assert stored(draft) == changed.replace("integer(11, 49)", "choice([2, 3])")


def test_what_is_typed_in_the_form_outlasts_a_lost_connection_and_a_reload(
    visit, draft, instructor
):
    page = visit(f"/bank/drafts/{draft.pk}/", instructor)
    page.on("dialog", lambda dialog: dialog.accept())
    page.route("**/form?*", lambda route: route.abort())
    page.get_by_label("Title", exact=True).fill("Typed offline")
    expect_state(page, "Not saved")
    page.unroute("**/form?*")
    page.reload()
    expect(page.get_by_label("Title", exact=True)).to_have_value("Typed offline")
    expect_state(page, "Saved")
    assert "\ntitle: Typed offline\n" in stored(draft)


PASTE = """(box, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([Uint8Array.from(bytes)], "image.png", { type: "image/png" }));
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
  box.dispatchEvent(paste);
}"""


def test_a_pasted_picture_maths_a_table_and_a_figure_go_in_at_the_caret(visit, topics, instructor):
    page = visit(f"/bank/drafts/{create_draft(instructor, PRODUCT).pk}/", instructor)
    wording = page.get_by_label("Wording")
    wording.fill("Take ")
    for button in ("Maths", "Fraction", "Table", "Figure", "A decision tree"):
        press(page, button)
    wording.evaluate(PASTE, list(picture_file().read()))
    page.get_by_label("What does it show?").fill("A [teal] patch")
    expect(page.locator("#picture-shown img")).to_be_visible()
    page.keyboard.press("Enter")
    for shown in ("mfrac", "table", "figure svg", "img[alt='A (teal) patch']"):
        expect(page.locator(f"#variant article .prose {shown}")).to_be_visible()
    expect(wording).to_have_value(re.compile(r"^Take .*tree\(.*!\[A", re.DOTALL))
    expect(page.locator("#faults")).to_have_text("")


def test_many_drafts_are_checked_and_published_at_once(visit, draft, instructor):
    for name in ("one", "two"):
        create_draft(instructor, PRODUCT.replace("id: product", f"id: {name}"))
    page = visit("/bank/drafts/", instructor)
    page.get_by_label("Select all").check()
    page.get_by_label("Keep for quizzes only").check()
    press(page, "Check and publish")
    expect(page.locator("#progress")).to_contain_text("2 of 3 published.")
    expect(page.locator(".drafts")).to_contain_text("colour is not a key")
    assert Draft.objects.get() == draft
    assert sorted(Template.objects.values_list("slug", "quiz_only")) == [
        ("one", True),
        ("two", True),
    ]
