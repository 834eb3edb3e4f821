"""The kinds `text` and `match`, and a picture, from a timed paper to its analysis."""

from random import Random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from quizbank.accounts.models import User
from quizbank.bank import pictures
from quizbank.bank.versions import publish
from quizbank.courses.models import Membership
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.quizzes.starting import start
from tests.authoring.steps import words
from tests.browser.sitting import press, saved, wait_until_kept
from tests.browser.test_question_form import PAIRS, match_all
from tests.quizzes.sitting import NOON, change, make_quiz
from tests.support.cast import signed_in
from tests.support.pictures import picture_file

SOURCE = """\
id: methods
title: Methods
topic: gini
question: Look at this. ![A teal patch]({picture})
parts:
  - name: method
    kind: text
    ask: Name the method.
    accept: [linear discriminant analysis, LDA]
  - name: uses
    kind: match
    ask: Match each task to a method.
    pairs: [{pairs}]
"""


@pytest.fixture
def template(topics, instructor):
    picture = pictures.store(instructor, "patch.png", picture_file().read())
    pairs = ", ".join(f"{{left: {left}, right: {right}}}" for left, right in PAIRS.items())
    return publish(SOURCE.format(picture=picture.name, pairs=pairs), owner=instructor).template


@pytest.fixture
def quiz(course, template):
    return make_quiz(course, [template])


def test_they_are_answered_on_a_paper_that_is_reloaded_offline(visit, quiz, student):
    attempt = start(quiz, student, timezone.now(), Random(1))
    page = visit(f"/quizzes/attempts/{attempt.pk}/", student)
    page.get_by_label("Name the method.").fill("Linear-Discriminant Analysis")
    match_all(page)
    saved(page)
    wait_until_kept(page)

    page.context.set_offline(True)
    page.reload()
    expect(page.get_by_alt_text("A teal patch")).to_have_js_property("naturalWidth", 8)
    expect(page.locator(".match-row input:checked")).to_have_count(3)
    page.context.set_offline(False)

    press(page, "Finish and submit")
    press(page, "Submit")
    expect(page.locator("[data-score]")).to_have_text("2 / 2")


def test_the_analysis_groups_like_answers_across_orders_and_spellings(quiz, template, instructor):
    muddled = PAIRS | {"Clustering": "PCA", "Compressing": "k-medoids"}
    for number, typed in enumerate(["<b>k-means", "<B>K Means.", "<b>k  means"]):
        student = User.objects.create(email=f"s{number}@example.org", name=f"Student {number}")
        Membership.objects.create(course=quiz.course, user=student)
        attempt = start(quiz, student, NOON, Random(number))
        uses = questions_of(attempt)[0].variant.reopen().parts[1]
        letter = {side.text: side.label for side in uses.rights}
        letters = "".join(letter[muddled[side.text]] for side in uses.lefts)
        save(attempt, [change(0, NOON, method=typed, uses=letters)], NOON, True)
        settle(attempt, NOON)

    page = signed_in(instructor).get(f"/quizzes/{quiz.pk}/analysis/templates/{template.pk}/")

    assert "Answered &lt;b&gt;k means" in page.text
    assert "Matched “Clustering” to “PCA”" in words(page)
