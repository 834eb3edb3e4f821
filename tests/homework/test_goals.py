"""What a fix does to a goal, which rests on a level and so on answers given anywhere."""

import pytest
from django.core.management import call_command

from quizbank.answers.models import Answer
from quizbank.bank.versions import publish
from tests.homework.doing import Working, day, goal, make_homework, marks_of
from tests.quizzes.sitting import make_quiz
from tests.regrading.repairing import (
    WRONG_CHAIN,
    answer,
    keyed_answers,
    preview,
    take_back,
    totals,
    true_answers,
)
from tests.support.bank import CHAIN

pytestmark = pytest.mark.usefixtures("topics", "clock")

ENOUGH = 6  # right questions in a row, to be Solid


@pytest.fixture
def template(instructor):
    return publish(WRONG_CHAIN, owner=instructor).template


@pytest.fixture
def homework(course, template):
    return make_homework(course, goal("entropy", marks=4), late_days=5, late_percent=50)


def work(student, homework, typing):
    for _ in range(ENOUGH):
        working = Working(student, homework, 1)
        working.answer(typing(working.served.reopen().values))
        working.send(solution="show")


def was_ever_solid(student):
    return Answer.objects.current().filter(student=student, score__gte=0.5).exists()


@pytest.mark.parametrize("choice", [{}, {"never_lower": "on"}, {"remedy": "award"}])
def test_no_fix_takes_away_a_goal_that_was_reached(
    course, instructor, student, template, homework, clock, choice
):
    work(student, homework, keyed_answers)
    assert marks_of(student, homework) == 4
    clock.now = day(1)
    publish(CHAIN, owner=instructor)
    fix = preview(instructor, course, template, **choice)
    assert totals(fix) == []
    fix.apply()
    assert not was_ever_solid(student)
    assert marks_of(student, homework) == 4
    call_command("rebuild")
    assert marks_of(student, homework) == 4


def test_a_fix_gives_a_goal_as_of_the_answers_and_its_preview_says_so(
    course, instructor, student, classmate, template, homework, clock
):
    work(student, homework, true_answers)
    clock.now = day(8)
    work(classmate, homework, true_answers)
    clock.now = day(30)
    publish(CHAIN, owner=instructor)
    fix = preview(instructor, course, template)
    assert totals(fix) == [("0", "2"), ("0", "4")]
    fix.apply()
    assert [marks_of(each, homework) for each in (classmate, student)] == [2, 4]
    undoing = take_back(instructor)
    assert totals(undoing) == [("4", "0"), ("2", "0")]
    undoing.apply()
    assert [marks_of(each, homework) for each in (classmate, student)] == [0, 0]


def test_a_fix_makes_a_late_goal_on_time(course, instructor, student, template, homework, clock):
    work(student, homework, true_answers)
    clock.now = day(8)
    publish(CHAIN, owner=instructor)
    for _ in range(5):
        work(student, homework, true_answers)
    assert marks_of(student, homework) == 2
    fix = preview(instructor, course, template)
    assert totals(fix) == [("2", "4")]
    fix.apply()
    assert marks_of(student, homework) == 4
    take_back(instructor).apply()
    assert marks_of(student, homework) == 2


@pytest.mark.parametrize(("published", "shown"), [(True, [("0", "4")]), (False, [])])
def test_the_preview_of_a_fix_to_one_quiz_shows_the_goals_that_it_gives(
    course, instructor, student, template, homework, clock, published, shown
):
    course.homework.update(published=published)
    quiz = make_quiz(course, [template], attempts_allowed=ENOUGH)
    for _ in range(ENOUGH):
        answer(quiz, student, true_answers)
    clock.now = day(1)
    publish(CHAIN, owner=instructor)
    fix = preview(instructor, course, template, quiz=quiz.pk)
    assert totals(fix) == shown
    fix.apply()
    assert was_ever_solid(student)
