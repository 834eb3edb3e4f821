"""What each picture shows. A scene uses the pages as a person would, and may change the demo."""

import re
from datetime import timedelta

from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.courses.models import Course
from quizbank.demo.stock import MISKEYED
from quizbank.homework.models import Solved
from screenshots.camera import PHONE, WIDE, Camera

ROSTER = """\
Name,Email,Roll no,Section
Asha Rao,asha@example.org,ML0061,A
Ben Okafor,ben@example.org,ML0062,B
Chen Wei,chen@example.org,ML0063,B
Dana Levi,dana.example.org,ML0064,C
"""

course = Course.objects.get()
instructor = User.objects.get(email="instructor@example.org")
last_quiz = course.quizzes.get(title="Quiz 5")
last_homework = course.homework.latest("closes_at")
# One who has sat the last quiz, and is part of the way through the last homework.
student = next(
    each.student
    for each in Solved.objects.filter(homework=last_homework).order_by("student")
    if 1 <= len(each.places) <= 3 and last_quiz.attempts.filter(student=each.student).exists()
)


def today(camera: Camera) -> None:
    page = camera.sign_in(student, PHONE)
    camera.open("today:goal")
    page.get_by_label("My course's exam").check()
    page.get_by_label("When is the exam?").fill(str(timezone.now().date() + timedelta(days=42)))
    with page.expect_navigation():
        page.locator("main button.primary").first.click()
    camera.open("today:home")
    camera.screen("today")


def marked_question(camera: Camera) -> None:
    page = camera.sign_in(student, PHONE)
    camera.open("practice:topic", "gini")
    page.get_by_label("Practise Gini impurity of a node", exact=True).click()
    wording = page.get_by_text("A node of a decision tree holds").inner_text()
    whole, one = map(int, re.findall(r"\d+", wording))
    page.get_by_role("textbox").fill(f"{min(one, whole - one)}/{whole}")
    camera.press("Check")
    page.locator(".verdict").wait_for()
    camera.screen("marked-question")


def own_work(camera: Camera) -> None:
    page = camera.sign_in(student, PHONE)
    camera.open("homework:work", last_homework.pk)
    camera.screen("own-homework")
    camera.open("quizzes:review", last_quiz.attempts.get(student=student).pk)
    camera.screen("own-results")
    paper = course.quizzes.create(title="Quiz 6", published=True, minutes=30, shuffled=False)
    question = Template.objects.get(slug="gini-of-a-leaf-with-several-classes")
    paper.items.create(position=0, template=question, marks=2)
    paper.items.create(position=1, topic=question.topic, count=7)
    camera.open("quizzes:quiz", paper.pk)
    camera.press("Start the quiz")
    page.locator("#saved").wait_for()
    camera.screen("quiz-paper")


def running_a_course(camera: Camera) -> None:
    camera.sign_in(instructor)
    camera.open("courses:detail", course.pk)
    camera.crop("course")
    camera.open("schedule:schedule", course.pk)
    camera.crop("schedule")


def roster(camera: Camera) -> None:
    page = camera.sign_in(instructor)
    camera.open("rosters:roster", course.pk)
    page.locator("textarea").fill(ROSTER)
    camera.press("Preview")
    page.get_by_role("button", name="Invite 3 students").wait_for()
    camera.crop("roster-preview", start=page.get_by_role("heading", name="Preview"), height=800)


def homework(camera: Camera) -> None:
    camera.sign_in(instructor)
    camera.open("homework:tasks", last_homework.pk)
    camera.crop("homework", height=720)
    camera.open("homework:progress", course.homework.get(title="Homework 12").pk)
    camera.crop("homework-progress", height=440)


def quiz(camera: Camera) -> None:
    page = camera.sign_in(instructor)
    camera.open("teaching:monitor", last_quiz.pk)
    camera.crop("monitor", height=620)
    camera.open("teaching:quizzes", course.pk)
    page.set_viewport_size(WIDE)
    page.get_by_label("Title of a new quiz").fill("Friday's quiz")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.get_by_label("Topic", exact=True).select_option(label="Entropy and information gain")
    page.locator("form", has_text="at random from Entropy").get_by_label("Questions").fill("8")
    camera.press("Add pool")
    page.locator("#tally", has_text="8 questions").wait_for()
    camera.crop("quiz-builder", height=800)


def dashboards(camera: Camera) -> None:
    page = camera.sign_in(instructor)
    camera.open("dashboards:course", course.pk)
    camera.crop("dashboard", height=760)
    camera.open("dashboards:quiz", last_quiz.pk)
    camera.crop("analysis", height=720)
    page.set_viewport_size(WIDE)
    camera.open("dashboards:heat-map", course.pk)
    camera.crop("heat-map", start=page.get_by_role("heading", name="by student and topic"))


def gradebook(camera: Camera) -> None:
    page = camera.sign_in(instructor)
    camera.open("gradebook:weights", course.pk)
    camera.crop("weights", start=page.get_by_role("heading", name="Weights"), height=330)
    page.set_viewport_size(WIDE)
    camera.open("gradebook:gradebook", course.pk)
    camera.crop("gradebook", height=720)


def fix(camera: Camera) -> None:
    publish(MISKEYED.replace("tp / (tp + fp)", "tp / (tp + fn)"), owner=instructor)
    question = Template.objects.get(slug="recall-with-a-wrong-key")
    page = camera.sign_in(instructor)
    camera.open("regrading:fix", course.pk, question.pk, query=f"?quiz={last_quiz.pk}")
    page.get_by_label("Use a corrected version").check()
    camera.press("Preview")
    page.get_by_role("button", name="Apply the fix").wait_for()
    camera.crop("fix-preview", height=640)


def question_form(camera: Camera) -> None:
    """The tutorial in docs/writing-a-question.md."""
    page = camera.sign_in(instructor, WIDE)
    camera.open("authoring:new")
    page.get_by_role("button", name=re.compile("^Number")).first.click()
    page.locator("#form:not([inert])").wait_for()
    page.get_by_label("Title", exact=True).fill("Recall of a smoke alarm")
    page.get_by_label("Topic", exact=True).select_option("f1")
    for place, (name, low, high) in enumerate([("caught", 20, 90), ("missed", 5, 60)], start=1):
        page.get_by_role("button", name="Add a drawn number").click()
        row = page.get_by_role("group", name=f"Drawn number {place}", exact=True)
        row.locator("input:focus").fill(name)
        row.get_by_label("from").fill(str(low))
        row.get_by_label("to", exact=True).fill(str(high))
    page.get_by_label("Wording").fill("An alarm caught {{ caught }} fires and missed {{ missed }}.")
    page.get_by_label("What to ask", exact=True).fill("What is its recall?")
    page.get_by_label("Right answer").fill("caught / (caught + missed)")
    page.locator("#variant", has_text="What is its recall?").wait_for()
    page.locator("[data-keys]").wait_for()
    page.get_by_role("group", name="Drawn number 1", exact=True).evaluate("e => e.scrollIntoView()")
    camera.crop("question-form", height=940)
    camera.press("Check and publish")
    page.locator("#report", has_text="It passes").wait_for()
    camera.crop("publish-check", within=page.locator("#report"), height=920)


SCENES = {
    scene.__name__: scene
    for scene in (
        *(running_a_course, roster, homework, dashboards, gradebook, fix, quiz, question_form),
        *(today, marked_question, own_work),  # last, since a paper under way pauses practice
    )
}
