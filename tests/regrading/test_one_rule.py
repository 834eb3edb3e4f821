"""Fixes that must come out right through the one rule for a mark."""

import io
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from quizbank.answers.models import Answer, Ruling
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.courses import enrolment
from quizbank.quizzes.models import Attempt
from tests.homework.doing import Working, make_homework, marks_of, question
from tests.quizzes.sitting import make_quiz
from tests.regrading.repairing import (
    answer,
    nothing,
    preview,
    publish_copy,
    repair,
    score_of,
    take_back,
    true_answers,
)
from tests.support.bank import CHAIN, PRODUCT, STEPPED, Practising
from tests.support.cast import signed_in


def in_a_week():
    return timezone.now() + timedelta(days=7)


F1 = """\
id: f1
title: Precision, recall and F1
topic: f1
variables: {tp: 'choice([76])', fp: 'choice([18])', fn: 'choice([37])'}
question: TP is {{ tp }}, FP is {{ fp }} and FN is {{ fn }}.
parts:
  - {name: p, ask: Precision, answer: tp / (tp + fp), decimals: 3}
  - {name: r, ask: Recall, answer: tp / (tp + fn), decimals: 3}
  - {name: f, ask: F1, answer: 2 * p * r / (p + r), decimals: 3, marks: 2}
"""
SLOPE = """\
id: slope
title: A slope
topic: gini
variables:
  unit: choice([["sigmoid", %s], ["tanh", %s]])
  k: integer(2, 40)
question: Scale the {{ unit[0] }} function by {{ k }}.
parts:
  - {name: slope, ask: Its slope at 0, answer: 'k * unit[1]', decimals: 2}
"""
METHOD = """\
id: method
title: Name the method
topic: gini
variables:
  name: choice(%s)
question: Which method is this?
parts:
  - {name: method, kind: text, ask: Name it., accept: ['{{ name }}']}
"""


@pytest.mark.parametrize(("f", "score"), [("0.435", 3), ("0.446", 1)])
def test_a_wider_range_holds_for_follow_through(instructor, course, topics, student, f, score):
    """From 0.300 and 0.673, F1 is 0.415."""
    template = publish(F1, owner=None).template
    typed = {"p": "0.300", "r": "0.673", "f": f}
    attempt = answer(make_quiz(course, [template], marks=4), student, lambda _: typed)
    assert attempt.score == 1
    repair(instructor, course, template, "widen", ranged_part="f", tolerance="0.03")
    assert score_of(attempt) == score


def test_a_corrected_fact_in_a_drawn_list_corrects_the_marks(instructor, course, topics, student):
    def truly(values):
        return {"slope": str(values["k"] * {"sigmoid": 0.25, "tanh": 1}[values["unit"][0]])}

    template = publish(SLOPE % (0.5, 2), owner=instructor).template
    attempt = answer(make_quiz(course, [template]), student, truly)
    publish(SLOPE % (0.25, 1), owner=instructor)
    assert attempt.score == 0
    repair(instructor, course, template)
    assert score_of(attempt) == 2


def test_one_parts_marks_are_taken_back_alone_and_can_be_given_again(
    instructor, course, quiz, faulty, student
):
    attempt = answer(quiz, student, nothing)
    for part in ("total", "triple"):
        repair(instructor, course, faulty, "award", awarded_part=part)
    first = Ruling.objects.earliest("pk")
    taking_back = take_back(instructor, first)
    assert taking_back.apply().url == taking_back.apply().url  # a double click
    assert score_of(attempt) == 1
    assert "Taken back" in signed_in(instructor).get(f"/regrade/log/{first.pk}/").text
    take_back(instructor).apply()
    assert score_of(attempt) == 2


def test_a_spelling_is_accepted_from_those_typed_for_the_same_key(
    instructor, course, topics, student, classmate
):
    template = publish(METHOD % '["LDA"]', owner=instructor).template
    quiz = make_quiz(course, [template], attempts_allowed=None)
    typed = ["Fisher's discriminant", "fishers  Discriminant", "PCA"]
    attempts = [answer(quiz, student, lambda _, each=each: {"method": each}) for each in typed]
    publish(METHOD % '["k-means"]', owner=instructor)
    another_key = answer(quiz, classmate, lambda _: {"method": typed[0]})

    form = preview(instructor, course, template, edit=1).response.context["form"]
    name, label = form.fields["spelling"].choices[0]
    assert label == "“Fisher's discriminant” for “LDA” (typed by 2)"
    repair(instructor, course, template, "accept", spelling=name)
    assert [score_of(each) for each in (*attempts, another_key)] == [2, 2, 0, 0]
    take_back(instructor).apply()
    assert score_of(attempts[0]) == 0


def test_homework_keeps_a_mark_that_would_fall_and_the_preview_says_so(
    instructor, course, topics, student, classmate
):
    template = publish(PRODUCT.replace("a * b", "a - b"), owner=instructor).template
    homework = make_homework(course, question(template), closes_at=in_a_week())
    lucky = Working(student, homework)
    values = lucky.served.reopen().values
    lucky.answer({"product": values["a"] - values["b"]})
    publish(PRODUCT, owner=instructor)
    previewed = preview(instructor, course, template, never_lower="on")
    assert "Correct → <strong>Incorrect" in previewed.page
    previewed.apply()
    Working(classmate, homework).solve()
    assert [marks_of(each, homework) for each in (student, classmate)] == [1, 1]
    repair(instructor, course, template, "unkeep")
    assert marks_of(student, homework) == 0


def test_marks_to_all_reach_homework_that_was_opened_and_left(
    instructor, course, small_bank, student
):
    homework = make_homework(course, question(small_bank["chain"]), closes_at=in_a_week())
    Working(student, homework)
    repair(instructor, course, small_bank["chain"], "award")
    assert marks_of(student, homework) == 1
    take_back(instructor).apply()
    assert marks_of(student, homework) == 0


def test_homework_serves_the_copy_that_corrected_it(instructor, course, topics, student, classmate):
    built_in = publish(PRODUCT.replace("a * b", "a - b"), owner=None).template
    homework = make_homework(course, question(built_in), closes_at=in_a_week())
    Working(student, homework).solve()
    copy = publish_copy(PRODUCT, built_in, instructor)
    repair(instructor, course, built_in, version=copy.pk)
    later = Working(classmate, homework)
    later.solve()
    take_back(instructor).apply()
    assert later.served.version == copy
    assert [marks_of(each, homework) for each in (student, classmate)] == [0, 1]


def test_only_a_real_copy_is_offered(instructor, course, small_bank):
    publish(CHAIN.replace("id: chain", "id: alike"), owner=instructor)
    publish_copy(CHAIN.replace("id: chain", "id: copied"), small_bank["chain"], instructor)
    page = preview(instructor, course, small_bank["chain"], edit=1).page
    assert re.findall(r"Your copy, (\w+)", page) == ["copied"]


def test_a_folded_field_is_never_in_error(instructor, course, quiz, faulty, student):
    answer(quiz, student, nothing)
    previewed = preview(instructor, course, faulty, "award", tolerance="wide", version=999)
    assert previewed.apply().status_code == 302


def test_only_courses_that_can_use_a_question_are_offered(instructor, colleague, course, topics):
    theirs = enrolment.create_course("Theirs", colleague)
    theirs.memberships.create(user=instructor, role="instructor")
    private = publish(CHAIN, owner=colleague).template
    client = signed_in(instructor)
    page = client.get(reverse("regrading:template", args=[private.pk])).text
    links = re.findall(r'href="(/courses/\d+/regrade/\d+/)"', page)
    assert [client.get(link).status_code for link in links] == [200]
    assert not Template.objects.get().shared


def test_rebuild_restores_steps_and_leaves_a_running_attempt_unscored(quiz, faulty, student):
    stepped = Practising(signed_in(student), publish(STEPPED, owner=None).template)
    hundreds = 100 * stepped.values["b"]
    stepped.send(steps="product", check_step="hundreds", **{"part-hundreds": hundreds})
    running = answer(quiz, student, true_answers, submit=False)
    Answer.objects.update(status="incorrect")
    Attempt.objects.update(score=99)
    call_command("rebuild", stdout=io.StringIO())
    assert (Answer.objects.get().status, score_of(running)) == ("correct", None)
