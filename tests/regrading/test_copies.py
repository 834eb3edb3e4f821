"""Once a copy has corrected a template, the two are one question in that quiz."""

from random import Random

import pytest
from django.utils import timezone

from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.courses import enrolment
from quizbank.quizzes.papers import plan_of
from quizbank.quizzes.settling import questions_of
from quizbank.quizzes.teaching import building
from quizbank.quizzes.teaching.building import duplicate
from quizbank.site import memo
from tests.quizzes.conftest import THIRDS
from tests.quizzes.sitting import make_quiz
from tests.regrading.repairing import (
    WRONG_CHAIN,
    answer,
    hand_in,
    nothing,
    preview,
    publish_copy,
    record_of,
    repair,
    roughly,
    score_of,
    sit_again,
    take_back,
    true_answers,
)
from tests.support.bank import CHAIN
from tests.support.cast import add_instructor

# In another topic, so that the pool would never find it by itself.
MINE = CHAIN.replace("id: chain", "id: mine").replace("topic: entropy", "topic: gini")


@pytest.fixture
def original(topics):
    return publish(WRONG_CHAIN, owner=None).template


@pytest.fixture
def pooled(course, original):
    quiz = make_quiz(course, [])
    quiz.items.create(topic=original.topic, marks=2)
    return quiz


def offered_by(quiz):
    quiz.refresh_from_db()
    return plan_of(quiz).slots[0].versions


def test_a_pool_serves_the_copy_whatever_becomes_of_the_original(
    instructor, course, original, pooled, student, classmate
):
    early = answer(pooled, student, true_answers)
    copy = publish_copy(MINE, original, instructor)
    repair(instructor, course, original, version=copy.pk)
    publish(WRONG_CHAIN.replace("A sum, tripled", "Tripling a sum"), owner=None)
    memo.forget_all()
    late = answer(pooled, classmate, true_answers)
    assert questions_of(late)[0].variant.as_served().template.id == "mine"
    assert (score_of(early), late.score, record_of(classmate, "gini").right) == (2, 2, 2)


def test_a_pool_that_nobody_has_sat_offers_the_copy_once(instructor, course, original, student):
    unsat = make_quiz(course, [])
    unsat.items.create()
    answer(make_quiz(course, [original]), student, nothing)
    copy = publish_copy(MINE, original, instructor)
    repair(instructor, course, original, version=copy.pk)
    assert offered_by(unsat) == (copy.pk,)


def test_later_pools_of_the_same_instructor_draw_only_the_copy(
    instructor, colleague, course, original, pooled, student
):
    answer(pooled, student, true_answers)
    copy = publish_copy(CHAIN.replace("id: chain", "id: mine"), original, instructor)
    Template.objects.filter(pk=copy.template_id).update(shared=True)
    repair(instructor, course, original, version=copy.pk)
    next_term, unrelated = (enrolment.create_course("ML", who) for who in (instructor, colleague))
    again, later, theirs = (
        duplicate(pooled, each, timezone.now()) for each in (course, next_term, unrelated)
    )
    assert offered_by(again) == offered_by(later) == (copy.pk,)
    assert offered_by(theirs) == (original.current_id, copy.pk)

    repair(instructor, course, original)
    assert offered_by(later) == (original.current_id,)


def test_a_later_pool_that_the_copy_does_not_match_draws_it_all_the_same(
    instructor, course, original, pooled, student
):
    answer(pooled, student, true_answers)
    copy = publish_copy(MINE, original, instructor)
    repair(instructor, course, original, version=copy.pk)
    assert offered_by(duplicate(pooled, course, timezone.now())) == (copy.pk,)


def test_taking_back_a_wrongly_chosen_copy_parts_it_from_the_original_in_a_pinned_pool(
    instructor, course, original, student
):
    copy, quiz = publish_copy(MINE, original, instructor), make_quiz(course, [], published=False)
    quiz.items.create(count=2)
    building.publish(quiz, timezone.now(), Random(1))
    answer(quiz, student, nothing)
    repair(instructor, course, original, version=copy.pk)
    assert offered_by(quiz) == (copy.pk,)
    take_back(instructor).apply()
    assert offered_by(quiz) == (original.current_id, copy.pk)
    assert offered_by(duplicate(quiz, course, timezone.now())) == (original.current_id, copy.pk)


def test_a_regrade_by_the_original_brings_it_back(instructor, course, original, pooled, student):
    named = make_quiz(course, [original])
    attempts = [answer(quiz, student, true_answers) for quiz in (named, pooled)]
    copy = publish_copy(MINE.replace("answer: a + b", "answer: a + b + 1"), original, instructor)
    repair(instructor, course, original, version=copy.pk)
    mended = publish(CHAIN, owner=None)
    repair(instructor, course, original, version=mended.pk)
    assert [score_of(each) for each in attempts] == [2, 2]
    assert offered_by(named) == offered_by(pooled) == (mended.pk,)


@pytest.mark.parametrize("through_the_copy", [False, True])
@pytest.mark.parametrize("remedy", ["version", "award"])
def test_a_further_repair_of_either_reaches_both(
    instructor, course, original, pooled, student, classmate, remedy, through_the_copy
):
    early = answer(pooled, student, true_answers)
    copy = publish_copy(MINE.replace("answer: a + b", "answer: a + b + 1"), original, instructor)
    repair(instructor, course, original, version=copy.pk)
    running = answer(pooled, classmate, true_answers, timezone.now(), submit=False)
    assert score_of(early) == 1

    mended = publish_copy(MINE, original, instructor)
    chosen = copy.template if through_the_copy else original
    repair(instructor, course, chosen, remedy, version=mended.pk)
    assert (score_of(early), hand_in(running)) == (2, 2)


def test_a_copy_keeps_a_widened_range_for_later_starts(
    instructor, course, topics, student, classmate
):
    built_in = publish(THIRDS, owner=None).template
    quiz = make_quiz(course, [built_in])
    early = answer(quiz, student, roughly)
    repair(instructor, course, built_in, "widen", ranged_part="third", tolerance="0.05")
    copy = publish_copy(THIRDS.replace("id: thirds", "id: mine"), built_in, instructor)
    repair(instructor, course, built_in, version=copy.pk)
    assert (score_of(early), answer(quiz, classmate, roughly).score) == (2, 2)


def test_a_copy_served_before_it_stood_in_inherits_nothing_on_reopening(
    instructor, course, original, student, classmate
):
    quiz = make_quiz(course, [original])
    answer(quiz, student, nothing)
    repair(instructor, course, original, "award")
    copy = publish_copy(MINE, original, instructor)
    quiz.items.update(template=copy.template)
    attempt = answer(quiz, classmate, nothing)
    repair(instructor, course, original, version=copy.pk)
    assert score_of(attempt) == 0
    assert sit_again(attempt) == 0


def test_a_later_start_keeps_no_mark_from_a_key_that_it_never_had(
    instructor, course, original, pooled, student, classmate
):
    answer(pooled, student, nothing)
    copy = publish_copy(MINE, original, instructor)
    publish(WRONG_CHAIN.replace("A sum, tripled", "Tripling a sum"), owner=None)
    repair(instructor, course, original)
    repair(instructor, course, original, version=copy.pk, never_lower="on")
    memo.forget_all()
    late = answer(pooled, classmate, lambda values: {"total": str(values["a"] - values["b"])})
    assert late.score == 0


def test_a_wrongly_chosen_copy_stays_its_own_question_in_other_quizzes(
    instructor, course, original, student
):
    other = publish_copy(
        MINE.replace("id: mine", "id: other").replace("a + b", "a + 1"), original, instructor
    )
    week_1, week_2 = make_quiz(course, [original]), make_quiz(course, [other.template])
    first = answer(week_1, student, true_answers)
    second = answer(week_2, student, lambda values: {"total": str(values["a"] + 1)})
    for version in (other, publish_copy(MINE, original, instructor)):
        repair(instructor, course, original, version=version.pk)
    assert (score_of(first), score_of(second), offered_by(week_2)) == (2, 1, (other.pk,))


def test_another_question_of_the_same_quiz_is_refused_as_a_copy(
    instructor, course, original, student
):
    other = publish_copy(MINE, original, instructor)
    answer(make_quiz(course, [original, other.template]), student, nothing)
    assert "a question of its own" in preview(instructor, course, original, version=other.pk).page


def test_a_pool_serves_the_copy_of_someone_who_shares_nothing_else(
    course, colleague, original, pooled, student
):
    add_instructor(course, colleague)
    answer(pooled, student, true_answers)
    for source in (MINE.replace("answer: a + b", "answer: a + b + 1"), MINE):
        copy = publish_copy(source, original, colleague)
        repair(colleague, course, copy.template if source == MINE else original, version=copy.pk)
        Template.objects.filter(pk=copy.template_id).update(retired=source == MINE)
        assert offered_by(pooled) == (copy.pk,)


def test_a_colleagues_template_from_another_course_is_not_offered(
    instructor, course, colleague, original
):
    add_instructor(enrolment.create_course("Elsewhere", colleague), instructor)
    publish_copy(MINE, original, colleague)
    publish_copy(MINE.replace("id: mine", "id: own"), original, instructor)
    page = preview(instructor, course, original, edit=1).page
    assert ("Your copy, own" in page, "Your copy, mine" in page) == (True, False)
