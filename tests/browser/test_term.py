"""Two weeks of a term, from the schedule to the gradebook."""

import csv
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from quizbank.accounts.models import User
from quizbank.bank.versions import publish
from tests.browser.sitting import press
from tests.quizzes.sitting import make_quiz, sit
from tests.support.bank import PRODUCT
from tests.support.cast import make_user
from tests.support.rosters import put_on_roster

ZONE = "Asia/Kolkata"
DOUBTFUL = PRODUCT.replace("A product", "A doubtful product").replace("topic: gini", "topic: f1")


def march(day, hour=12):
    return datetime(2026, 3, day, hour, tzinfo=ZoneInfo(ZONE))


def follow(page, name):
    page.locator("main").get_by_role("link", name=name, exact=True).first.click()


def answer(page, product=lambda a, b: a * b):
    """Whichever of the small bank's two numerical questions is showing."""
    expect(page.get_by_role("button", name="Check", exact=True)).to_be_visible()
    a, b = map(int, re.findall(r"\d+", page.locator("article > .prose").inner_text()))
    boxes = page.locator("[data-answers]").get_by_role("textbox").all()
    for box, value in zip(
        boxes, [a + b, 3 * (a + b)] if boxes[1:] else [product(a, b)], strict=True
    ):
        box.fill(str(value))
    press(page, "Check")
    expect(page.locator("article[data-checked]")).to_be_visible()


def get_right(page, count):
    page.get_by_role("button", name=re.compile("^(Start|Continue)$")).click()
    for left in reversed(range(count)):
        answer(page)
        if left:
            press(page, "Next question")


def set_this_weeks_homework(page):
    """In three clicks."""
    follow(page, "Set homework, a quiz or an exam")
    follow(page, "Set this week's homework")
    expect(page.locator("#times")).to_contain_text(re.compile("Kolkata|Calcutta"))
    press(page, "Publish")
    expect(page.get_by_text("The homework is published.")).to_be_visible()


@pytest.mark.browser_context_args(timezone_id=ZONE)
def test_two_weeks_of_a_term_match_a_hand_calculation(
    visit, clock, small_bank, course, instructor, assistant, student, classmate
):
    asha, bo, cy = student, classmate, course.memberships.create(user=make_user("Cy")).user
    User.objects.update(email_proved=True)
    put_on_roster(
        course, [(asha.email, "", "1", "A"), (bo.email, "", "2", "A"), (cy.email, "", "3", "B")]
    )
    doubtful = publish(
        DOUBTFUL.replace("answer: a * b", "answer: a - b"), owner=instructor
    ).template
    home = f"/courses/{course.pk}/"

    def open_as(person, title, when):
        clock.now = when
        follow(visit(home, person), title)

    # Week 1: entropy. It is due on the 9th, with half marks for two days, but on the 11th for B.
    clock.now = march(2)
    page = visit(f"{home}schedule/", instructor)
    for topic in ("Entropy and information gain", "Gini impurity"):
        page.get_by_label(topic).check()
    page.get_by_label("Topics a week").fill("1")
    press(page, "Add to the schedule")
    follow(page, "Overview")
    set_this_weeks_homework(page)
    follow(page, "Settings")
    page.get_by_label("Days of late credit").fill("2")
    page.get_by_label("Per cent that late work earns").fill("50")
    expect(page.get_by_label("Due")).to_have_value("2026-03-09T23:59")
    press(page, "Save settings")
    open_as(assistant, "Homework 1", march(3))
    follow(page, "Other dates")
    expect(page.locator("#times")).to_contain_text(re.compile("Kolkata|Calcutta"))
    page.get_by_label("For", exact=True).select_option(label="Section B")
    page.get_by_label("Due").fill("2026-03-11T23:59")
    press(page, "Save these dates")
    expect(page.get_by_text("Their dates are saved.")).to_be_visible()

    follow(visit("/", asha), "Homework 1")
    press(page, "Start")
    press(page, "Show solution")
    press(page, "New numbers")
    answer(page)
    follow(page, "Homework 1")
    get_right(page, 2)
    press(page, "Finish")
    expect(page.get_by_text("3 of 3 marks").first).to_be_visible()
    for day in (9, 10):
        open_as(bo, "Homework 1", march(day, hour=23))
        get_right(page, 1)
    open_as(cy, "Homework 1", march(11))
    get_right(page, 2)

    # Week 2: Gini, and a question worth 2 whose key is wrong.
    set_this_weeks_homework(visit(home, instructor))
    page.get_by_label("One question").select_option(label="A doubtful product")
    press(page, "Add the question")
    page.get_by_role("group", name="A doubtful product").get_by_label("Marks each").fill("2")
    press(page, "Save the numbers")
    expect(page.get_by_role("heading", name="Questions, for 5 marks")).to_be_visible()
    open_as(bo, "Homework 1", march(12))
    get_right(page, 1)
    expect(page.get_by_text("earns no marks")).to_be_visible()
    for person, right, product in [(asha, 3, lambda a, b: a * b), (bo, 1, lambda a, b: a - b)]:
        open_as(person, "Homework 2", march(13))
        get_right(page, right)
        follow(page, "Homework 2")
        press(page, "Work on: A doubtful product")
        answer(page, product)
    quiz = make_quiz(course, [small_bank["pick"]] * 2, title="Quiz 1", closes_at=march(15))
    sit(quiz, asha, right=[0], wrong=[1], now=march(14))
    sit(quiz, bo, right=[0, 1], now=march(14))

    clock.now = march(19)
    publish(DOUBTFUL, owner=instructor)
    visit(f"{home}regrade/{doubtful.pk}/", instructor)
    page.get_by_label("Never lower").uncheck()
    press(page, "Preview")
    page.get_by_label("Reason").fill("The key subtracted.")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("is applied.")).to_be_visible()
    visit(f"{home}gradebook/weights/")
    homework, quizzes = (page.get_by_role("group", name=f"Group {number}") for number in (1, 2))
    homework.get_by_label("Weight").fill("40")
    homework.get_by_label("Drop lowest").fill("1")
    quizzes.get_by_label("Weight").fill("60")
    press(page, "Save the weights")

    # Bo has 1 + ½ + 0 of 3, and 1 of 5 once the regrade takes his 2 and gives them to Asha.
    # Asha: 0.4 × 100 + 0.6 × 50. Bo: 0.4 × 50 + 0.6 × 100. Cy: 0.4 × 66.67 + 0.6 × 0.
    expect(page.locator(".gradebook tbody tr")).to_have_text(
        [
            # Name, roll number and section; total; the two groups; Homework 1, Quiz 1, Homework 2.
            "Classmate 2 · A 80 50 100 1.5 late 4 1 dropped",
            "Cy 3 · B 26.67 66.67 0 2 0 missed 0 missed, dropped",
            "Student 1 · A 70 100 50 3 dropped 2 5",
        ],
        use_inner_text=True,
    )
    follow(page, "Download")
    with page.expect_download() as download:
        follow(page, "CSV file of the gradebook")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["Section"], row["Homework 1: marks"], row["Total %"]) for row in rows] == [
        ("A", "1.5", "80"),
        ("B", "2", "26.67"),
        ("A", "3", "70"),
    ]
