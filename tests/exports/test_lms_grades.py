"""The expected shapes are those that Canvas's GradebookImporter and Moodle's CSV import read."""

import csv
import io

import pytest
from pytest_django.asserts import assertContains

from quizbank.accounts.models import User
from quizbank.gradebook.assignments import key_of
from tests.homework.doing import Working, day, make_homework, pool, read
from tests.quizzes.sitting import make_quiz, sit
from tests.support.rosters import put_on_roster


@pytest.fixture
def download(course, instructor, student, classmate, small_bank, clock):
    """Student is on the roster, Classmate only claims an address, and Zo has not joined."""
    User.objects.filter(pk=student.pk).update(email_proved=True)
    put_on_roster(
        course, [(student.email, "=Asha", "00042", "A"), ("zo@example.edu", "Zo", "7", "B")]
    )
    Working(
        student, make_homework(course, pool("gini", 4), title="Week (3)", closes_at=day(1))
    ).solve()
    sit(
        make_quiz(course, small_bank.values(), title="Final Score", closes_at=day(5)),
        classmate,
        right=[0],
    )
    clock.now = day(2)

    def download(target, **options):

        data = read(
            instructor, "exports:lms-grades", course.pk, target=target, **options
        ).getvalue()
        return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))

    return download


def test_canvas_gets_its_five_columns_the_maxima_and_ids_as_they_are(download):
    assert download("canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3", "final score"],
        ["Points Possible", "", "", "", "", "4", "6"],
        ["'=Asha", "", "00042", "student@example.org", "A", "1", ""],
    ]


def test_no_two_columns_share_a_heading(course, download):
    for title in ("Section", "Week 3"):
        make_homework(course, pool("gini", 1), title=title)
    assert download("canvas")[0][5:] == ["Week 3", "final score", "Section #2", "Week 3 #2"]


def test_moodle_gets_no_row_without_an_id_and_a_dash_for_no_grade(download):
    assert download("moodle-id", unconfirmed="on") == [
        ["ID number", "Week (3)", "Final Score"],
        ["00042", "1", "-"],
    ]
    assert download("moodle", unconfirmed="on", in_percent="on")[1:] == [
        ["classmate@example.org", "0", "33.33"],
        ["student@example.org", "25", "-"],
    ]


def test_a_held_score_goes_to_the_lms_only_when_asked_for(course, student, small_bank, download):
    exam = make_quiz(course, small_bank.values(), title="Exam", show_scores="held")
    sit(exam, student, right=[0])
    assert download("moodle", assignments=key_of(exam))[1] == [student.email, "-"]
    assert download("moodle", assignments=key_of(exam), unreleased="on")[1] == [student.email, "2"]


def test_a_file_holds_only_the_chosen_work_and_section(course, download):
    only = key_of(course.homework.get())
    assert download("moodle", assignments=only, section="A", unconfirmed="on") == [
        ["Email address", "Week (3)"],
        ["student@example.org", "1"],
    ]


def test_the_page_names_who_is_left_out(course, instructor, download):
    assertContains(read(instructor, "exports:lms-grades", course.pk), "not confirmed: Classmate")


@pytest.mark.parametrize("what", ["gradebook", "mastery", "answers"])
def test_every_export_has_the_section_and_filters_by_it(course, instructor, download, what):
    def sections(**query):
        data = read(instructor, "exports:spreadsheet", course.pk, what, "csv", **query).getvalue()
        return {row["Section"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}

    assert sections() >= {"", "A"}
    assert sections(section="A") == {"A"}
    assert (
        read(instructor, "exports:spreadsheet", course.pk, what, "csv", section="Z").status_code
        == 404
    )


def test_a_match_by_an_unproved_address_is_used_only_when_asked(course, student, download):
    User.objects.filter(pk=student.pk).update(email_proved=False)
    course.roster_lines.filter(place__user=student).update(proof="address-only")
    assert (download("canvas")[2:], download("moodle-id")[1:]) == ([], [])
    assert download("moodle-id", unconfirmed="on")[1:] == [["00042", "1", "-"]]
