from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from quizbank.quizzes.models import Quiz
from quizbank.quizzes.saving import save
from tests.quizzes.sitting import change, make_quiz, sit


@pytest.mark.browser_context_args(timezone_id="America/New_York")
def test_an_instructor_builds_schedules_and_publishes_a_quiz(visit, instructor, course, small_bank):
    page = visit(reverse("teaching:quizzes", args=[course.pk]), instructor)
    page.get_by_label("Title of a new quiz").fill("Week 1")
    page.keyboard.press("Enter")
    tally, lines = page.locator("#tally"), page.locator(".lines > li")

    page.get_by_label("Search").fill("tripled")
    expect(page.locator("#matches")).to_contain_text("1 question matches")
    page.get_by_role("link", name="Peek at A sum, tripled").click()
    expect(page.get_by_role("dialog")).to_contain_text("What is their sum?")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Add A sum, tripled").click()
    expect(tally).to_contain_text("1 question · 2 marks")
    expect(page.locator("[data-added]")).to_be_visible()

    page.get_by_label("Search").fill("")
    page.get_by_label("Difficulty").select_option("Medium")
    expect(page.locator(".pool")).to_contain_text("any topic, medium")
    page.get_by_role("button", name="Add pool").click()
    expect(tally).to_contain_text("3 questions · 4 marks")

    lines.last.get_by_label("Marks each").fill("0")
    page.keyboard.press("Enter")
    expect(lines.last).to_contain_text("Not saved")
    lines.last.get_by_label("Marks each").fill("2.5")
    up = page.get_by_role("button", name="Move up: 2 from any topic, medium")
    up.click()
    expect(lines.first).to_contain_text("2 questions match")
    expect(tally).to_contain_text("3 questions · 7 marks")
    expect(up).to_be_focused()
    expect(lines.first.get_by_label("Marks each")).to_have_value("2.5")
    page.get_by_role("button", name="Move down: 2 from any topic, medium").click()
    # With no wait between them, so the next press comes while the list is being replaced.
    page.get_by_role("button", name="Remove A sum, tripled").click()
    expect(page.get_by_role("heading", name="In this quiz")).to_be_focused()
    expect(page.locator("[data-added]:visible")).to_have_count(0)

    for typed in ("2090-07-01T09:00", None):  # the second time round, it is only saved again
        page.get_by_role("navigation", name="Quiz").get_by_role("link", name="Settings").click()
        expect(page.locator("#times")).to_contain_text("America/New_York")
        if typed:
            page.get_by_label("Opens", exact=True).fill(typed)
        expect(page.get_by_label("Opens", exact=True)).to_have_value("2090-07-01T09:00")
        page.get_by_role("button", name="Save settings").click()
        expect(page.get_by_text("The settings are saved.")).to_be_visible()
        assert Quiz.objects.get().opens_at == datetime(2090, 7, 1, 13, tzinfo=UTC)

    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("The quiz is published.")).to_be_visible()
    page.get_by_role("button", name="Preview as a student").click()
    expect(page.get_by_role("heading", name="Preview: Week 1")).to_be_visible()


def test_the_monitor_refreshes_round_the_focus_and_says_when_it_cannot(
    visit, page, instructor, student, classmate, course, small_bank
):
    quiz = make_quiz(course, small_bank.values())
    attempt = sit(quiz, student, now=timezone.now() - timedelta(minutes=1), submit=False)
    page.clock.install()
    visit(reverse("teaching:monitor", args=[quiz.pk]), instructor)
    row = page.locator(f"#student-{student.pk}")
    expect(row).to_contain_text("0 of 3")
    link = row.get_by_role("link", name="Student").element_handle()
    link.focus()

    save(attempt, [change(0, timezone.now(), product="7")], timezone.now())
    sit(quiz, classmate, right=[0, 1], now=timezone.now())
    page.clock.fast_forward(10_000)
    expect(row).to_contain_text("1 of 3")
    expect(page.locator(f"#student-{classmate.pk}")).to_contain_text("4 / 6")
    assert link.evaluate("link => link === document.activeElement")

    page.context.set_offline(True)
    page.clock.fast_forward(10_000)
    expect(page.locator("#stale")).to_contain_text("out of date")
    page.context.set_offline(False)
    page.clock.fast_forward(10_000)
    expect(page.locator("#stale")).to_be_hidden()

    row.get_by_text(student.email).select_text()
    save(attempt, [change(1, timezone.now(), total="7")], timezone.now())
    for _ in range(2):
        page.clock.fast_forward(10_000)
    expect(row).to_contain_text("2 of 3")


def test_a_form_that_has_just_been_swapped_in_works_at_once(visit, instructor, course, small_bank):
    quiz = make_quiz(course, [], published=False)
    page = visit(reverse("teaching:questions", args=[quiz.pk]), instructor)
    page.clock.install(time=0)
    page.clock.pause_at(60)  # no timer fires from here on, so the form cannot wait for one
    page.get_by_role("button", name="Add A sum, tripled").click()
    page.locator(".lines > li").get_by_label("Marks each").fill("0")
    page.keyboard.press("Enter")
    expect(page.locator(".lines > li")).to_contain_text("Not saved")


@pytest.fixture
def builder(visit, instructor, course, small_bank):
    quiz = make_quiz(course, small_bank.values(), published=False)
    return visit(reverse("teaching:questions", args=[quiz.pk]), instructor)


def stored_marks():
    return list(Quiz.objects.get().items.values_list("marks", flat=True))


def test_an_edit_that_failed_is_flagged_and_goes_up_with_the_next(builder):
    marks = builder.get_by_label("Marks each")
    builder.route("**/items/*/", lambda route: route.abort(), times=1)
    marks.first.fill("5")
    marks.first.blur()
    expect(builder.get_by_text("is not saved yet")).to_be_visible()
    marks.nth(1).fill("7")
    marks.nth(1).blur()
    expect(builder.locator("#tally")).to_contain_text("14 marks")
    expect(builder.get_by_text("is not saved yet")).to_be_hidden()
    assert stored_marks() == [5, 7, 2]


def test_a_double_click_adds_or_removes_one_line_and_removing_can_be_undone(builder):
    tally = builder.locator("#tally")
    builder.get_by_role("button", name="Remove A product").dblclick(delay=150)
    expect(tally).to_contain_text("2 questions")
    builder.get_by_role("button", name="Undo").click()
    expect(builder.locator(".lines > li").first).to_contain_text("A product")
    builder.get_by_role("button", name="Add A product").dblclick(delay=150)
    builder.get_by_role("button", name="Add A sum, tripled").click()
    expect(tally).to_contain_text("Added “A sum, tripled”")
    assert len(stored_marks()) == 5
