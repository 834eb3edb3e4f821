import io
from types import SimpleNamespace

import openpyxl
import pytest
from django.db import connection
from django.utils import timezone

from quizbank.accounts.models import Role, User
from quizbank.accounts.roles import set_role
from quizbank.answers.mastery import learner_of
from quizbank.bank.versions import publish
from quizbank.courses import enrolment
from quizbank.courses.models import RosterLine
from quizbank.exports import contents
from quizbank.quizzes.interventions import reopen
from quizbank.quizzes.releasing import release
from quizbank.rosters import invitations
from quizbank.site import batching
from tests.quizzes.sitting import NOON, at, make_quiz, right_answers, sit
from tests.support.bank import PICK, Practising
from tests.support.cast import add_instructor, signed_in
from tests.support.rosters import put_on_roster


@pytest.fixture
def export(course, instructor):
    def export(what):
        data = signed_in(instructor).get(f"/courses/{course.pk}/exports/{what}.xlsx").getvalue()
        headings, *rows = openpyxl.load_workbook(io.BytesIO(data)).active.values
        return [dict(zip(headings, row, strict=True)) for row in rows]

    return export


@pytest.mark.parametrize(
    ("counting", "attempt", "marks"), [("first", 1, 2), ("best", 2, 6), ("last", 3, 4)]
)
def test_the_gradebook_has_the_attempt_that_counts(
    export, course, student, small_bank, counting, attempt, marks
):
    quiz = make_quiz(course, small_bank.values(), attempts_allowed=3, counting=counting)
    for minute, right in enumerate([[0], [0, 1, 2], [0, 1]]):
        sit(quiz, student, right, now=at(minute))
    absent, row = export("gradebook")
    assert (absent["Name"], absent["Week 3: marks"], absent["Total marks"]) == (
        "Classmate",
        None,
        None,
    )
    assert [row[f"Week 3: {x}"] for x in ("marks", "out of", "attempt")] == [marks, 6, attempt]


def test_an_abandoned_attempt_is_graded_and_negative_marks_are_numbers(
    export, course, student, small_bank
):
    quiz = make_quiz(course, [small_bank["pick"]], scheme="negative", show_scores="held")
    sit(quiz, student, wrong=[0], submit=False)
    row = export("gradebook")[1]
    assert (row["Week 3: marks"], row["Week 3: %"], row["Total marks"]) == (
        -0.6667,
        -33.33,
        -0.6667,
    )


def test_the_gradebook_says_which_line_of_the_roster_an_account_took(export, course, student):
    put_on_roster(course, [("s17@example.edu", "Asha Rao")], NOON)
    invitations.take(RosterLine.objects.get(), student, NOON)
    assert [row["Email on the roster"] for row in export("gradebook")] == [None, "s17@example.edu"]


def test_the_gradebook_has_a_row_and_a_roll_number_for_every_line_of_the_roster(
    export, course, student, classmate, outsider
):
    User.objects.filter(pk=classmate.pk).update(email_proved=True)
    invited = [("s17@example.edu", "Asha", "017"), ("zo@example.edu", "Zo")]
    invited += [("bo@example.edu", "Bo", "B2"), (outsider.email, "Omar", "O4")]
    put_on_roster(course, [*invited, (classmate.email, "", "C3")], NOON)
    invitations.take(RosterLine.objects.get(name="Asha"), student, NOON)
    invitations.revoke(RosterLine.objects.filter(name="Zo"))
    enrolment.join(course, outsider)  # by the code, with the invitation unused
    columns = ("Name", "Roll number", "Matched by", "Status")
    assert [tuple(map(row.get, columns)) for row in export("gradebook")] == [
        ("Classmate", "C3", "Proved address", "Enrolled"),
        ("Outsider", None, None, "Enrolled"),
        ("Student", "017", "Invitation", "Enrolled"),
        ("Bo", "B2", None, "Not joined"),
        ("Omar", "O4", None, "Not joined"),
        ("Zo", None, None, "Invitation revoked"),
    ]
    assert [row["Roll number"] for row in export("mastery")] == ["C3", None, "017"]


def test_a_roll_number_goes_with_the_invitation_and_not_with_its_address(
    export, course, student, classmate
):
    put_on_roster(course, [(classmate.email, "Asha", "A1")], NOON)
    invitations.take(RosterLine.objects.get(), student, NOON)
    assert [(row["Name"], row["Roll number"]) for row in export("gradebook")] == [
        ("Classmate", None),
        ("Student", "A1"),
    ]


def test_exports_hold_practice_and_this_courses_quizzes_only(
    export, course, student, outsider, colleague, small_bank, monkeypatch
):
    monkeypatch.setattr(batching, "ROWS_A_QUERY", 2)
    other = enrolment.create_course("Other", colleague)
    enrolment.join(other, student)
    sit(make_quiz(other, [small_bank["pick"]], title="Secret"), student, right=[0])
    sit(make_quiz(course, [small_bank["chain"]]), student, wrong=[0])
    for user in (student, outsider):
        Practising(signed_in(user), small_bank["product"]).answer(product="4/2")

    assert [(a["Name"], a["Quiz title"], a["Part"], a["Typed"]) for a in export("answers")] == [
        ("Student", "Week 3", "total", "7"),
        ("Student", "Week 3", "triple", "7"),
        ("Student", None, "product", "4/2"),
    ]
    started = {heading for heading, score in export("mastery")[1].items() if score is not None}
    titles = {f"{small_bank[name].topic.title} (%)" for name in ("chain", "product")}
    assert started == {"Name", "Email", *titles}
    assert "Secret" not in str(export("gradebook"))


def test_mastery_is_the_score_that_the_student_has(export, student, small_bank):
    for _ in range(2):
        question = Practising(signed_in(student), small_bank["product"])
        question.answer(product=str(question.values["a"] * question.values["b"]))
    score = export("mastery")[1][f"{small_bank['product'].topic.title} (%)"]
    assert 0 < score == pytest.approx(100 * learner_of(student.pk).topic_rows["gini"][0], abs=0.05)


def test_one_who_has_left_shares_only_their_quizzes(export, course, student, classmate, small_bank):
    sit(make_quiz(course, [small_bank["product"]]), student, right=[0])
    Practising(signed_in(student), small_bank["product"]).answer(product="7")
    for user in (student, classmate):
        enrolment.leave(course, user, NOON)
    assert [(row["Status"], row["Total marks"]) for row in export("gradebook")] == [("Left", 2)]
    assert [row["Practice or quiz"] for row in export("answers")] == ["Quiz"]
    assert export("mastery") == []


@pytest.mark.django_db(transaction=True)
def test_a_paused_download_holds_nothing_open(course, student, instructor, small_bank, monkeypatch):
    monkeypatch.setattr(batching, "ROWS_A_QUERY", 3)
    sit(make_quiz(course, small_bank.values()), student)
    rows = iter(contents.answers(course, instructor, NOON).rows)
    next(rows)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")  # both databases refuse this amid a query or a transaction
    assert len(list(rows)) == 3


def test_slow_downloads_cannot_take_every_thread(course, instructor):
    client, path = signed_in(instructor), f"/courses/{course.pk}/exports/answers.csv"
    slow = [client.get(path), client.get(path)]
    assert all(next(response.streaming_content) for response in slow)
    assert client.get(path).status_code == 429
    for response in slow:
        response.getvalue()
    assert client.get(path).status_code == 200


@pytest.mark.parametrize("page", ["", "gradebook.csv", "mastery.xlsx", "answers.csv"])
def test_exports_are_for_the_courses_instructors_alone(
    page, course, instructor, student, colleague, administrator
):
    url = f"/courses/{course.pk}/exports/{page}"
    readers = (instructor, student, colleague, administrator)
    assert [signed_in(reader).get(url).status_code for reader in readers] == [200, 404, 404, 404]


def test_a_student_who_becomes_an_instructor_keeps_their_marks(export, course, student, small_bank):
    sit(make_quiz(course, [small_bank["product"]]), student, right=[0])
    set_role(student, Role.INSTRUCTOR)
    add_instructor(course, student)
    row = export("gradebook")[-1]
    assert (row["Status"], row["Total marks"], len(export("answers"))) == ("Instructor", 2, 1)


def test_a_second_attempt_never_counts_as_the_first(export, course, student, small_bank):
    quiz = make_quiz(course, [small_bank["product"]], attempts_allowed=2, counting="first")
    first = sit(quiz, student, wrong=[0])
    sit(quiz, student, right=[0], now=at(1))
    reopen(first, 60, timezone.now(), despite_results=True)
    assert export("gradebook")[-1]["Week 3: marks"] is None


def test_mastery_takes_in_a_quiz_as_soon_as_it_is_released(export, course, student, small_bank):
    template = small_bank["product"]
    quiz = make_quiz(course, [template], show_scores="held", show_solutions="held")
    sit(quiz, student, right=[0])
    release(quiz, at(1), solutions=False)
    assert export("mastery")[-1][f"{template.topic.title} (%)"] > 0


def test_a_choice_is_given_in_words_unless_its_question_is_private_to_another_course(
    export, course, instructor, student, colleague, small_bank
):
    enrolment.join(enrolment.create_course("Other", colleague), student)
    expected = []
    for template in (small_bank["pick"], publish(PICK, owner=colleague).template):
        question = Practising(signed_in(student), template)
        question.answer(**right_answers(SimpleNamespace(variant=question.served)))
        expected.append(str(2 * question.values["n"]))
    assert [row["Read as"] for row in export("answers")] == [expected[0], "0"]
    listed = signed_in(instructor).get(f"/courses/{course.pk}/dashboard/answers/").context["listed"]
    assert {row.chosen for row in listed} == {expected[0], ""}
