"""Every dashboard knows the roster: its sections, its roll numbers and who has yet to join."""

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from quizbank.accounts.models import User
from quizbank.answers.models import ServedVariant
from quizbank.regrading import reports
from tests.dashboards.support import page
from tests.homework.doing import read
from tests.quizzes.sitting import make_quiz, sit
from tests.support.rosters import put_on_roster


@pytest.fixture
def quiz(course, student, classmate, product):
    """Student, in A, gets it right. Classmate, in B, does not. Zo, in C, has not joined."""
    User.objects.update(email_proved=True)
    people = [(student.email, "José Müller", "007", "A"), (classmate.email, "", "008", "B")]
    put_on_roster(course, [*people, ("zo@example.edu", "Zo", "009", "C")])
    quiz = make_quiz(course, [product])
    sit(quiz, student, right=[0])
    sit(quiz, classmate, wrong=[0])
    return quiz


@pytest.mark.parametrize(("section", "students", "right"), [("", 2, 1), ("A", 1, 1), ("B", 1, 0)])
def test_each_page_keeps_to_the_section(
    course, instructor, quiz, product, section, students, right
):
    def shown(name, *args):
        return page(instructor, name, *args, section=section).context

    assert (shown("course", course.pk)["answers"], shown("answers", course.pk)["right"]) == (
        students,
        right,
    )
    assert len(shown("heat-map", course.pk)["rows"]) == students
    assert len(shown("trends", course.pk)["cohort"].students) == students
    assert shown("quizzes", course.pk)["rows"][0][1] == students
    assert (shown("quiz", quiz.pk)["finished"], shown("quiz", quiz.pk)["enrolled"]) == (
        students,
        students,
    )
    assert len(shown("band", quiz.pk, 9)["page"]) == right
    question = shown("question", quiz.pk, product.pk)
    assert (question["figures"].students, question["figures"].full_marks) == (students, right)
    assert question["parts"][0].sections["Results"][0].out_of == students


def test_problem_reports_filter_by_section(course, assistant, quiz):
    for served in ServedVariant.objects.all():
        reports.send(served, "Is it right?", timezone.now())
    listed = read(assistant, "regrading:course", course.pk, section="B").context["page"]
    assert [report.student.name for report in listed] == ["Classmate"]


def test_the_summary_counts_those_who_have_not_joined(course, instructor, quiz):
    summary = page(instructor, "course", course.pk)
    assertContains(summary, "1 on the roster has not joined")
    assertContains(summary, f'name="lines" value="{course.roster_lines.get(name="Zo").pk}"')
    assertNotContains(summary, "Everyone has answered")
    assertNotContains(page(instructor, "course", course.pk, section="A"), "not joined")
    assertContains(page(instructor, "course", course.pk, section="C"), "Nobody in this section")


@pytest.mark.parametrize("words", ["MÜLLER", "jose muller", "007"])
def test_the_heat_map_finds_a_student_and_shows_their_roll_number(
    course, instructor, student, quiz, words
):
    heat_map = page(instructor, "heat-map", course.pk, q=words)
    assert [row.student.id for row in heat_map.context["rows"]] == [student.pk]
    assertContains(heat_map, ">007</small>")
