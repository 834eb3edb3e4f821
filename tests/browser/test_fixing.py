import re

from playwright.sync_api import expect

from tests.browser.test_authoring import as_yaml, press

RECALL = """\
id: alarm
title: Recall of an alarm
topic: f1
variables:
  caught: integer(20, 90)
  missed: integer(5, 20)
  needless: integer(40, 90)
question: It caught {{ caught }} fires, missed {{ missed }}, and rang {{ needless }} times in vain.
parts:
  - name: recall
    ask: What is its recall?
    answer: caught / (caught + %s)
    decimals: 2
"""


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).last.click()


def write(page, source):
    as_yaml(page)
    page.locator(".pce-textarea").press("Control+A")
    page.keyboard.insert_text(source)


def publish(page, version):
    press(page, "Check and publish")
    expect(page.locator("#report")).to_contain_text("It passes")
    page.locator("#publish").get_by_role("button").click()
    expect(page.get_by_text(f"Published version {version}.")).to_be_visible()


def write_a_template_with_a_wrong_key(page):
    follow(page, "New question")
    press(page, "Number")
    write(page, RECALL % "needles")
    expect(page.locator("#faults")).to_contain_text("Did you mean needless?")
    write(page, RECALL % "needless")
    expect(page.locator("#variant")).to_contain_text("What is its recall?")
    publish(page, 1)


def put_it_in_a_quiz(page):
    page.get_by_label("Title of a new quiz").fill("Week 1")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Add Recall of an alarm").click()
    expect(page.locator("#tally")).to_contain_text("1 question · 1 mark")
    page.get_by_role("navigation", name="Quiz").get_by_role("link", name="Overview").click()
    press(page, "Publish")
    expect(page.get_by_text("The quiz is published.")).to_be_visible()


def answer_rightly_and_report(page):
    follow(page, "Week 1")
    press(page, "Start the quiz")
    caught, missed, _ = map(int, re.findall(r"\d+", page.locator(".question .prose").inner_text()))
    page.get_by_label("What is its recall?").fill(typed := f"{caught / (caught + missed):.2f}")
    with page.expect_popup() as opened:
        follow(page, "Report a problem")
    expect(opened.value.get_by_text("Your quiz is still running")).to_be_visible()
    opened.value.close()
    expect(page.locator("#saved")).to_have_text("Saved")
    press(page, "Finish and submit")
    press(page, "Submit")
    expect(page.locator("[data-score]")).to_have_text("0 / 1")
    page.get_by_role("link", name="Question 1: no marks").click()
    follow(page, "Report a problem")
    page.get_by_label("What is wrong?").fill("The key is the precision.")
    press(page, "Send the report")
    expect(page.get_by_text("Your report is sent.")).to_be_visible()
    return typed


def test_a_wrong_key_is_written_met_reported_and_fixed(visit, topics, course, instructor, student):
    write_a_template_with_a_wrong_key(visit("/bank/", instructor))
    put_it_in_a_quiz(visit(f"/teach/courses/{course.pk}/quizzes/", instructor))
    typed = answer_rightly_and_report(visit("/quizzes/", student))
    mastery = visit("/progress/").locator("tr", has_text="Precision, recall and F1")
    expect(mastery).to_contain_text(re.compile(r"\b0%"))

    page = visit("/practice/", instructor)
    follow(page, "1 problem report")
    follow(page, "Recall of an alarm")
    report = page.url
    expect(page.get_by_label("What is its recall?")).to_have_value(typed)
    follow(page, "Open the question")
    press(page, "Edit")
    write(page, RECALL % "missed")
    publish(page, 2)

    page.goto(report)
    follow(page, "Fix the question")
    press(page, "Preview")
    mover = page.get_by_role("row", name="Student 0")
    expect(mover).to_contain_text("0 → 1 / 1")
    previewed = mover.locator("[data-new-mastery]").inner_text()
    assert int(previewed.rstrip("%")) > 0
    page.get_by_label("Reason").fill("The key gave the precision.")
    press(page, "Apply the fix")
    expect(page.get_by_text("The fix is applied.")).to_be_visible()
    page.goto(report)
    page.get_by_label("Your reply").fill("You were right.")
    page.get_by_label("Show it before the quiz's solutions are released").check()
    press(page, "Send the reply")
    expect(page.get_by_text("Replied", exact=True)).to_be_visible()

    visit("/progress/", student)
    expect(mastery).to_contain_text(previewed)
    page = visit("/practice/")
    follow(page, "a reply to your report")
    expect(page.get_by_text("You were right.")).to_be_visible()
    follow(page, "Week 1, question 1")
    expect(page.locator("[data-score]")).to_have_text("1 / 1")
    expect(page.locator("[data-regraded]")).to_contain_text("The mark went from 0 to 1.")
