from fractions import Fraction

import pytest
from django.core.management import call_command
from pytest_django.asserts import assertContains, assertNotContains

from quizbank.answers.models import Answer, ServedVariant
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.courses import enrolment
from quizbank.courses.models import Course
from quizbank.homework.listing import due_for
from quizbank.homework.models import Milestone, Solved
from tests.accounts.racing import race
from tests.homework.doing import (
    DUE,
    Working,
    day,
    goal,
    make_homework,
    marks_of,
    pool,
    question,
    read,
    send,
)
from tests.quizzes.sitting import make_quiz
from tests.regrading.repairing import repair
from tests.support.bank import PRODUCT, Practising
from tests.support.cast import signed_in
from tests.support.rosters import put_on_roster

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def homework(course, small_bank):
    """Places 1 and 2 are products, worth 1 each, and place 3 has two parts and is worth 3."""
    tasks = pool("gini", 2), question(small_bank["chain"], marks=3)
    return make_homework(course, *tasks, late_days=2, late_percent=40)


def test_a_miss_costs_nothing_and_what_is_earned_is_kept(student, homework):
    assert marks_of(student, homework) is None
    assert "You have earned this one" in Working(student, homework).solve()
    missed = Working(student, homework)
    assert "Not earned yet" in missed.miss()
    assert marks_of(student, homework) == 1
    again = Working(student, homework)
    assert (again.served.place, again.served.pk != missed.served.pk) == (2, True)
    again.send(hint="1")
    again.answer(again.wrong)
    again.solve()
    Working(student, homework, 1).miss()
    assert marks_of(student, homework) == 2
    assertContains(read(student, "homework:work", homework.pk), "2 of 5 marks")


def test_a_variant_whose_solution_was_shown_earns_nothing(student, homework):
    working = Working(student, homework, 3)
    working.answer({"total": working.right["total"]})
    working.send(solution="show")
    working.solve()
    assert marks_of(student, homework) == 0


def test_an_answer_that_only_follows_from_a_slip_does_not_earn(student, homework):
    working = Working(student, homework, 3)
    working.answer({"total": "7", "triple": "21"})
    assert marks_of(student, homework) == 0
    working.solve()
    assert marks_of(student, homework) == 3


def test_a_place_earns_once_however_often_it_is_got_right(student, homework, clock):
    working = Working(student, homework, 1)
    working.solve()
    clock.now = day(8)
    working.solve()
    Working(student, homework, 1).solve()
    assert marks_of(student, homework) == 1


@pytest.mark.django_db(transaction=True)
def test_two_checks_at_once_both_count_and_neither_twice(student, homework):
    first, second = Working(student, homework, 1), Working(student, homework, 3)
    repeated = Working(student, homework, 1)
    race(lambda working: working.solve(), [first, second, repeated])
    assert marks_of(student, homework) == 4


@pytest.mark.parametrize(
    ("at", "marks"),
    [(day(7), 3), (day(7, 1), Fraction(6, 5)), (day(9), Fraction(6, 5)), (day(9, 1), 0)],
)
def test_credit_goes_by_when_the_last_part_was_got_right(student, homework, clock, at, marks):
    working = Working(student, homework, 3)
    working.answer({"total": working.right["total"]})
    clock.now = at
    working.solve()
    assert marks_of(student, homework) == marks


def test_other_dates_move_the_late_days_and_count_work_already_done(
    course, student, classmate, assistant, homework, clock
):
    for person in (student, classmate):
        person.email_proved = True
        person.save()
    put_on_roster(course, [(student.email, "", "1", "A"), (classmate.email, "", "2", "B")])
    clock.now = day(10)
    for person in (student, classmate):
        assert "earns no marks" in Working(person, homework, 1).solve()

    def give(who, closes_at):
        send(assistant, "homework:dates", homework.pk, who=who, closes_at=closes_at, zone="UTC")

    give("section:B", "2026-03-13T12:00")
    assert [marks_of(each, homework) for each in (student, classmate)] == [0, 1]
    homework.other_dates.create(student=classmate, closes_at=day(9))
    assert marks_of(classmate, homework) == Fraction(2, 5)


def test_homework_is_shut_before_it_opens_to_outsiders_and_as_a_draft(
    course, student, outsider, assistant, small_bank
):
    later = make_homework(course, pool("gini", 1), opens_at=day(1))
    assertNotContains(read(student, "homework:work", later.pk), "Get 1 right")
    assertContains(send(student, "practice:next", series=later.series), "has not opened yet")
    draft = make_homework(course, pool("gini", 1), published=False)
    for person, work in [(student, draft), (assistant, draft), (outsider, later)]:
        assert send(person, "practice:next", series=work.series).status_code == 404
    assert not ServedVariant.objects.exists()


def test_nothing_is_earned_in_an_archived_course(student, homework, clock):
    Working(student, homework, 1).solve()
    open_tab = Working(student, homework, 2)
    Course.objects.update(archived_at=day(1))
    clock.now = day(2)
    open_tab.solve()
    assert marks_of(student, homework) == 1
    assertContains(send(student, "practice:next", series=homework.series, place=3), "has ended")


def test_a_goal_is_earned_when_the_level_is_first_reached_anywhere(
    course, student, small_bank, clock
):
    homework = make_homework(course, goal("gini", marks=4), late_days=5, late_percent=50)
    working = Working(student, homework)
    assert "Next question" in working.solve()
    assert marks_of(student, homework) == 0
    clock.now = day(8)
    client = signed_in(student)
    while Answer.objects.latest("pk").score < 0.5:
        assert marks_of(student, homework) == 0
        practice = Practising(client, small_bank["product"])
        practice.answer(product=practice.values["a"] * practice.values["b"])
    assert marks_of(student, homework) == 2
    for _ in range(4):
        Working(student, homework, 1).miss()
    assert Answer.objects.latest("pk").score < 0.5
    assert marks_of(student, homework) == 2


def test_a_pool_repeats_a_miss_once_and_then_varies(course, student, small_bank):
    publish(PRODUCT.replace("id: product", "id: other"), owner=None)
    homework = make_homework(course, pool("gini", 2))
    met = []
    for outcome in ("miss", "miss", "solve", "solve"):
        working = Working(student, homework)
        getattr(working, outcome)()
        met.append(working.served.version_id)
    assert met[0] == met[1] != met[2] != met[3]


def test_a_pool_does_not_repeat_a_question_whose_key_it_has_just_shown(course, student, topics):
    fixed = PRODUCT.replace("integer(101, 199)", "150").replace("integer(11, 49)", "12")
    for name in ("one", "other"):
        publish(fixed.replace("id: product", f"id: {name}"), owner=None)
    homework = make_homework(course, pool("gini", 1))
    shown = Working(student, homework)
    shown.send(solution="show")
    assert Working(student, homework).served.version_id != shown.served.version_id


def test_a_named_question_is_not_earned_by_copying_its_solution(course, student, topics):
    fixed = PRODUCT.replace("integer(101, 199)", "150").replace("integer(11, 49)", "12")
    named = publish(fixed, owner=None)
    other = publish(PRODUCT.replace("id: product", "id: other"), owner=None)
    homework = make_homework(course, question(named.template))
    first = Working(student, homework)
    first.send(solution="show")
    second = Working(student, homework)
    assert (first.served.version_id, second.served.version_id) == (named.pk, other.pk)
    second.solve()
    assert marks_of(student, homework) == 1


def test_a_pool_keeps_to_what_the_course_may_practise(
    course, student, instructor, colleague, topics
):
    kept = publish(PRODUCT, owner=instructor).template
    Template.objects.filter(pk=kept.pk).update(quiz_only=True)
    enrolment.join(enrolment.create_course("Other", colleague), student)
    publish(PRODUCT, owner=colleague)
    homework = make_homework(course, pool("gini", 1))
    assertContains(send(student, "practice:next", series=homework.series), "no practice questions")


def test_another_question_stands_in_for_one_that_is_kept_for_quizzes(
    course, student, instructor, topics
):
    kept = publish(PRODUCT, owner=instructor).template
    homework, quiz = make_homework(course, question(kept)), make_quiz(course, [kept])
    told = send(instructor, "teaching:keep-for-quizzes", quiz.pk)
    assertContains(told, "Students cannot practise any")
    assertContains(send(student, "practice:next", series=homework.series), "no practice questions")
    assertContains(read(instructor, "homework:tasks", homework.pk), "no practice questions")

    other = publish(PRODUCT.replace("id: product", "id: other"), owner=instructor)
    working = Working(student, homework)
    assert working.served.version_id == other.pk
    working.solve()
    assert marks_of(student, homework) == 1


def test_a_withdrawn_question_stays_as_it_was_set(course, student, colleague, topics):
    first = publish(PRODUCT, owner=colleague)
    homework = make_homework(course, question(first.template))
    publish(PRODUCT.replace("Take", "Secretly take"), owner=colleague)
    assert Working(student, homework).served.version_id == first.pk


@pytest.mark.parametrize(("choice", "lucky_keeps"), [({}, 0), ({"never_lower": "on"}, 1)])
def test_the_score_follows_a_regrade_at_the_time_of_the_answer(
    course, instructor, student, classmate, topics, clock, choice, lucky_keeps
):
    template = publish(PRODUCT.replace("answer: a * b", "answer: a - b"), owner=instructor).template
    homework = make_homework(course, question(template))
    working = Working(student, homework)
    working.solve()
    lucky = Working(classmate, homework)
    values = lucky.served.reopen().values
    lucky.answer({"product": values["a"] - values["b"]})
    assert [marks_of(each, homework) for each in (student, classmate)] == [0, 1]
    clock.now = day(12)
    fixed = publish(PRODUCT, owner=instructor)
    repair(instructor, course, template, version=fixed.pk, **choice)
    assert [marks_of(each, homework) for each in (student, classmate)] == [1, lucky_keeps]


def test_what_is_due_is_open_unfinished_and_soonest_first(course, student, homework, clock):
    sooner = make_homework(course, pool("f1", 1), title="Sooner", closes_at=day(1))
    make_homework(course, pool("f1", 1), title="Later", opens_at=day(20), closes_at=day(21))
    assert [each.title for each in due_for(student, day(0))] == ["Sooner", "Homework 1"]
    Working(student, sooner).solve()
    Working(student, homework).solve()
    [left] = due_for(student, day(8))
    assert (left.done, left.length, left.due_at) == (1, 3, DUE)
    assert due_for(student, day(10)) == []


def test_another_courses_instructor_sees_none_of_it(student, colleague, instructor, homework):
    other = enrolment.create_course("Other", colleague)
    enrolment.join(other, student)
    Working(student, homework).miss()
    assert read(colleague, "dashboards:answers", other.pk).context["count"] == 0
    own = read(instructor, "dashboards:answers", homework.course_id, quiz=-homework.pk)
    assert own.context["count"] == 1
    assert read(instructor, "dashboards:answers", homework.course_id, quiz=0).context["count"] == 0


def test_rebuild_remakes_what_was_earned(course, student, small_bank):
    homework = make_homework(course, pool("gini", 6), goal("gini", marks=4))
    for _ in range(6):
        Working(student, homework).solve()
    Solved.objects.all().delete()
    Milestone.objects.all().delete()
    call_command("rebuild")
    assert marks_of(student, homework) == 10
