"""Regrades made through the real pages."""

from datetime import timedelta

import pytest
from django.db.models import F

from quizbank.answers.mastery import learner_of
from quizbank.answers.models import Answer
from quizbank.bank.versions import publish
from quizbank.courses.models import Membership
from tests.dashboards.support import page, practise, shown
from tests.quizzes.sitting import make_quiz
from tests.regrading.repairing import (
    WRONG_CHAIN,
    answer,
    keyed_answers,
    repair,
    set_mark,
    true_answers,
)
from tests.support.bank import CHAIN, PRODUCT
from tests.support.cast import make_user


@pytest.fixture
def faulty(topics, instructor):
    return publish(WRONG_CHAIN, owner=instructor).template


@pytest.fixture
def attempt(course, student, faulty):
    return answer(make_quiz(course, [faulty]), student, true_answers)


def figures(instructor, course):
    cells, mastery = shown(page(instructor, "heat-map", course.pk).context["cohort"])
    return list(cells.values()), list(mastery.values())


def test_the_dashboards_follow_a_corrected_key(course, instructor, student, faulty, attempt):
    assert figures(instructor, course) == ([(2, 1)], [0])
    publish(CHAIN.replace("Take", "Consider"), owner=instructor)
    repair(instructor, course, faulty)
    score = learner_of(student.pk).record("entropy").score
    assert score > 0
    assert figures(instructor, course) == ([(2, 2)], [score])
    assert len(page(instructor, "quiz", attempt.quiz_id).context["bands"][9].attempts) == 1
    text = page(instructor, "variant", course.pk, attempt.questions.get().variant_id).text
    as_seen, as_marked = text.split("since a fix")
    assert "Take" in as_seen
    assert "Consider" in as_marked


def test_marks_given_to_all_say_nothing_of_what_is_known(course, instructor, faulty, attempt):
    assert figures(instructor, course)[0] == [(2, 1)]
    repair(instructor, course, faulty, remedy="award")
    assert figures(instructor, course) == ([], [])
    assert "Marks given to all" in page(instructor, "quiz", attempt.quiz_id).text
    assert "no facility" in page(instructor, "question", attempt.quiz_id, faulty.pk).text


def test_a_kept_mark_is_named_beside_the_facility_that_it_raises(course, instructor, faulty):
    quiz = make_quiz(course, [faulty])
    for number, typing in enumerate([true_answers] * 3 + [keyed_answers] * 2):
        sitter = make_user(f"Sitter {number}")
        Membership.objects.create(course=course, user=sitter)
        attempt = answer(quiz, sitter, typing)
    publish(CHAIN, owner=instructor)
    repair(instructor, course, faulty, never_lower="on")
    analysis = page(instructor, "question", quiz.pk, faulty.pk)
    assert analysis.context["figures"].facility == 1
    assert "kept the earlier mark on 2 attempts" in analysis.text

    set_mark(instructor, attempt, "1").apply()
    text = page(instructor, "question", quiz.pk, faulty.pk).text
    assert "kept the earlier mark on 1 attempt." in text
    assert "set the mark on 1 attempt." in text


def test_a_mistake_opens_where_it_was_last_made(topics, course, instructor, student):
    template = publish(PRODUCT.replace("name: added", "name: summed"), owner=instructor).template
    practise(student, template, right=False)
    Answer.objects.update(answered_at=F("answered_at") - timedelta(hours=1))
    publish(PRODUCT, owner=instructor)
    last = practise(student, template, right=False)
    repair(instructor, course, template, practice="on")
    assert page(student, "student").context["recurring"][0].mistake.latest.pk == last.id
