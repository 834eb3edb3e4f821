import csv
import io
from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from quizbank.bank.models import Topic
from quizbank.bank.versions import publish
from quizbank.courses.models import Course
from quizbank.gradebook.assignments import assignments_of, groups_of
from quizbank.gradebook.models import Group
from quizbank.quizzes.models import Quiz
from tests.homework.doing import Working, day, make_homework, pool, question, read, send
from tests.quizzes.sitting import make_quiz, sit
from tests.support.bank import PRODUCT
from tests.support.cast import make_user, signed_in

pytestmark = pytest.mark.usefixtures("clock", "small_bank")

WEIGHTS = {"name-1": "Homework", "name-2": "Quizzes", "name-3": "Exams"}
WEIGHTS |= {"weight-1": 30, "weight-2": 20, "weight-3": 50, "dropped-1": 1}


@pytest.fixture
def work(course, student, small_bank, clock):
    """By day 8, Student has 1/2, 3/4 and nothing in homework, and 4/6 in a quiz."""
    first = make_homework(course, pool("gini", 2), title="H1", closes_at=day(1))
    second = make_homework(course, pool("gini", 4), title="H2", closes_at=day(2))
    make_homework(course, pool("gini", 4), title="H3", closes_at=day(3))
    for homework in (first, second, second, second):
        Working(student, homework).solve()
    quiz = make_quiz(course, small_bank.values(), title="Q1", closes_at=day(4))
    sit(quiz, student, right=[0, 1])
    Working(student, make_homework(course, pool("gini", 2), title="H4", closes_at=day(9))).solve()
    clock.now = day(8)


def totals(reader, course):
    """From the page, once they are seen to be those of the export."""
    rows = read(reader, "gradebook:gradebook", course.pk).context["rows"]
    on_page = {place.user.name: total.percent for place, total, _ in rows}
    text = (
        read(reader, "exports:spreadsheet", course.pk, "gradebook", "csv")
        .getvalue()
        .decode("utf-8-sig")
    )
    assert {
        row["Name"]: float(row["Total %"]) for row in csv.DictReader(io.StringIO(text))
    } == on_page
    return on_page


def test_without_weights_the_total_is_marks_over_what_was_due(course, assistant, work):
    assert totals(assistant, course) == {"Student": 50, "Classmate": 0}  # 8 of 2 + 4 + 4 + 6


def test_weights_drop_the_lowest_and_leave_out_a_group_with_nothing_yet(
    course, instructor, student, small_bank, work, clock
):
    send(instructor, "gradebook:weights", course.pk, **WEIGHTS)
    assert totals(instructor, course)["Student"] == 64.17  # (30 × 62.5 + 20 × 66.67) / 50
    exam = make_quiz(course, [small_bank["pick"]], title="Exam", is_exam=True, closes_at=day(9))
    sit(exam, student, right=[0], now=day(8))
    clock.now = day(10)
    assert totals(instructor, course)["Student"] == 80.83  # .3 × 58.33 + .2 × 66.67 + .5 × 100
    send(instructor, "gradebook:weights", course.pk, **WEIGHTS, **{f"quiz-{exam.pk}": 0})
    assert totals(instructor, course)["Student"] == 61.67  # (30 × 58.33 + 20 × 66.67) / 50


def test_dropping_never_takes_the_only_score(course, instructor, work):
    send(instructor, "gradebook:weights", course.pk, **WEIGHTS | {"dropped-1": 9, "dropped-2": 9})
    assert totals(instructor, course)["Student"] == 71.67  # (30 × 75 + 20 × 66.67) / 50


def test_a_quiz_is_not_missed_while_it_is_open_for_them(
    course, instructor, student, classmate, work
):
    Quiz.objects.get().other_dates.create(student=classmate, closes_at=day(9))
    _, _, cells = read(instructor, "gradebook:gradebook", course.pk).context["rows"][0]
    assert cells.count("missed") == 3


def test_the_order_can_be_by_total(course, instructor, work):
    for sort, first in {"total": "Classmate", "-total": "Student"}.items():
        rows = read(instructor, "gradebook:gradebook", course.pk, sort=sort).context["rows"]
        assert rows[0][0].user.name == first


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"weight-3": "45.5"}, "add up to 95.5%"),
        ({"weight-1": -10, "weight-3": 90}, "greater than or equal to 0"),
        ({"weight-2": "", "weight-3": 70}, "so it needs a weight"),
        ({"weight-1": "", "weight-2": "", "weight-3": ""}, "To drop scores"),
        ({"name-2": "homework"}, "a name of its own"),
        ({"weight-3": 40, "weight-4": 10}, "a name of its own"),
        ({"weight-3": "NaN"}, "Enter a number"),
    ],
)
def test_contradictory_weights_are_refused(course, instructor, small_bank, changes, reason):
    make_quiz(course, [small_bank["pick"]])
    assertContains(send(instructor, "gradebook:weights", course.pk, **WEIGHTS | changes), reason)
    assert not Group.objects.exists()


def test_a_student_sees_their_total_without_what_is_held(course, student, small_bank, work):
    held = {"show_scores": "held", "show_solutions": "held"}
    sit(make_quiz(course, [small_bank["pick"]], marks=77, **held), student, right=[0])
    page = read(student, "gradebook:own", course.pk)
    assert page.context["total"].percent == 50
    assertContains(page, "Results to come")
    assertNotContains(page, "77 /")


@pytest.mark.parametrize("path", ["gradebook/?sort=total", "exports/gradebook.csv", "dashboard/"])
def test_queries_do_not_grow_with_the_class_or_the_assignments(
    course, instructor, small_bank, work, path
):
    client = signed_in(instructor)

    def queries():
        client.get(f"/courses/{course.pk}/{path}").getvalue()
        with CaptureQueriesContext(connection) as made:
            assert client.get(f"/courses/{course.pk}/{path}").getvalue()
        return len(made)

    before = queries()
    for number in range(3):
        newcomer = course.memberships.create(user=make_user(f"New {number}")).user
        sit(make_quiz(course, [small_bank["pick"]]), newcomer, right=[0])
        Working(newcomer, make_homework(course, pool("gini", 1), closes_at=day(9))).solve()
    assert queries() <= before


def test_the_presets_make_a_quiz_and_an_exam(course, instructor):
    for preset in ("quiz", "exam", "quiz"):
        send(instructor, "gradebook:new-assignment", course.pk, preset=preset)
    groups = groups_of(course, course.quizzes.order_by("pk"))
    assert [(quiz.title, group) for quiz, group in groups.items()] == [
        ("Quiz 1", 2),
        ("Exam 1", 3),
        ("Quiz 2", 2),
    ]


def test_a_copy_has_another_name_and_new_start_codes(course, instructor, small_bank):
    make_quiz(course, small_bank.values(), title="In the hall", start_code="blue")
    make_quiz(course, small_bank.values(), title="At home")
    form = signed_in(instructor).get(reverse("gradebook:copy", args=[course.pk]))
    assertContains(form, f'value="Copy of {course.name}"')
    send(instructor, "gradebook:copy", course.pk, name="Autumn", starts="2026-09-07")
    codes = dict(Quiz.objects.filter(course__name="Autumn").values_list("title", "start_code"))
    assert codes["In the hall"] not in {"", "blue"}
    assert codes["At home"] == ""


def test_a_copy_has_every_date_shifted_and_nobody_in_it(
    course, instructor, colleague, student, work
):
    """From before London's clocks go forward to after, and from an archived course."""
    course.schedule.create(topic=Topic.objects.get(slug="gini"), taught_from=date(2026, 3, 2))
    course.homework.get(title="H1").other_dates.create(student=student, closes_at=day(5))
    send(
        instructor,
        "gradebook:weights",
        course.pk,
        **WEIGHTS,
        **{f"quiz-{Quiz.objects.get().pk}": 3},
    )
    make_homework(course, question(publish(PRODUCT, owner=colleague).template), title="Private")
    Course.objects.update(archived_at=day(8))
    form = {"name": "Autumn", "starts": "2026-09-07", "zone": "Europe/London"}
    assertContains(send(instructor, "gradebook:copy", course.pk, **form), "left out: “Private”")
    copy = Course.objects.get(name="Autumn", archived_at=None)
    assert list(copy.memberships.values_list("user", "role")) == [(instructor.pk, "owner")]
    assert copy.schedule.get().taught_from == date(2026, 9, 7)
    copied = groups_of(copy, assignments_of(copy, drafts=True))
    assert [(each.title, each.closes_at, group) for each, group in copied.items()] == [
        (title, datetime(2026, 9, of_month, 11, tzinfo=UTC), group)
        for title, of_month, group in [
            ("H1", 8, 1),
            ("H2", 9, 1),
            ("H3", 10, 1),
            ("Q1", 11, 3),
            ("H4", 16, 1),
        ]
    ]
    assert not any(each.published or each.other_dates.exists() for each in copied)
    assert list(copy.grade_groups.values_list("weight", "dropped")) == [(30, 1), (20, 0), (50, 0)]
    assert (copy.homework.get(title="H2").tasks.get().count, copy.quizzes.get().items.count()) == (
        4,
        3,
    )
