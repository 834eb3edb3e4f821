"""What a fix does to homework's totals, and what its preview says of them."""

import re

import pytest
from django.core.management import call_command

from quizbank.bank.versions import publish
from quizbank.courses import enrolment
from quizbank.homework.progress import ClassProgress
from quizbank.homework.scoring import worksheet_of
from tests.homework.doing import Working, day, make_homework, marks_of, question
from tests.regrading.repairing import WRONG_CHAIN, keyed_answers, preview, take_back, totals
from tests.support.bank import CHAIN

pytestmark = pytest.mark.usefixtures("topics", "clock")


@pytest.mark.parametrize(("choice", "shown"), [({}, [("3", "0")]), ({"never_lower": "on"}, [])])
def test_a_preview_shows_each_total(course, instructor, student, classmate, clock, choice, shown):
    template = publish(WRONG_CHAIN, owner=instructor).template
    homework = make_homework(course, question(template, count=2, marks=3))
    for place in (1, 2):
        Working(student, homework, place).solve()
    lucky = Working(classmate, homework)
    lucky.answer(keyed_answers(lucky.served.reopen().values))
    clock.now = day(1)
    publish(CHAIN, owner=instructor)
    assert totals(preview(instructor, course, template, **choice)) == [*shown, ("0", "6")]


def test_a_preview_names_the_part_of_each_answer_that_changes(course, instructor, student):
    template = publish(CHAIN, owner=instructor).template
    homework = make_homework(course, question(template))
    Working(student, homework).answer({"total": "-1", "triple": "-1"})
    page = preview(instructor, course, template, "award", awarded_part="triple").page
    assert re.findall(r"A homework answer to “(\w+)”", page) == ["triple"]
    assert "Only part 2, “triple”" in preview(instructor, course, template, edit="1").page


def test_a_preview_counts_answers_that_change_alike(course, instructor, student):
    template = publish(CHAIN, owner=instructor).template
    homework = make_homework(course, question(template, count=3))
    for place in (1, 2, 3):
        Working(student, homework, place).answer({"total": "-1", "triple": "-1"})
    page = preview(instructor, course, template, "award", awarded_part="triple").page
    assert re.findall(r"(\w+) homework answers? to “(\w+)”", page) == [("3", "triple")]


def test_marks_to_all_reach_a_student_who_never_opened_it(course, instructor, student, classmate):
    def marks():
        return [marks_of(each, homework) for each in (student, classmate)]

    template = publish(CHAIN, owner=instructor).template
    homework = make_homework(course, question(template, count=2, marks=3))
    Working(student, homework).solve()
    preview(instructor, course, template, "award", awarded_part="total").apply()
    assert marks() == [3, None]
    rest = preview(instructor, course, template, "award", awarded_part="triple")
    assert totals(rest) == [("3", "6"), ("0", "6")]
    rest.apply()
    assert marks() == [6, 6]
    undoing = take_back(instructor)
    assert totals(undoing) == [("6", "0"), ("6", "3")]
    undoing.apply()
    assert marks() == [3, None]


def test_rebuild_remakes_which_questions_were_given_to_all(course, instructor, student, classmate):
    template = publish(CHAIN, owner=instructor).template
    homework = make_homework(course, question(template, count=2, marks=3))
    Working(student, homework).solve()
    homework.tasks.update(given_to_all=True)
    call_command("rebuild")
    assert marks_of(student, homework) == 3
    preview(instructor, course, template, "award").apply()
    homework.tasks.update(given_to_all=False)
    call_command("rebuild")
    assert marks_of(classmate, homework) == 6


def test_a_preview_lists_one_who_has_left_but_is_in_the_gradebook(
    course, instructor, student, classmate, small_bank
):
    template = publish(CHAIN, owner=instructor).template
    homework = make_homework(course, question(small_bank["product"]), question(template, marks=3))
    Working(classmate, homework, 1).solve()
    Working(student, homework, 2).answer({"total": "-1", "triple": "-1"})
    enrolment.leave(course, classmate, day(0))
    shown = totals(preview(instructor, course, template, "award"))
    assert sorted(shown) == [("0", "3"), ("1", "4")]


def test_marks_to_all_are_not_a_start(course, instructor, student, classmate, small_bank):
    template = publish(CHAIN, owner=instructor).template
    homework = make_homework(course, question(template), question(small_bank["product"]))
    Working(student, homework, 1).solve()
    preview(instructor, course, template, "award").apply()
    groups = ClassProgress.of(worksheet_of(homework), [student.pk, classmate.pk], day(0)).groups()
    assert (groups["working"], groups["not_started"]) == ({student.pk}, {classmate.pk})
