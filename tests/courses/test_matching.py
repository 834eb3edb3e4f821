"""Who holds a line of the roster, and sections."""

import pytest
from django.utils import timezone

from quizbank.accounts.proving import as_mailed, prove_address
from quizbank.courses import enrolment, matching, roster
from tests.support.cast import make_user, signed_in
from tests.support.rosters import put_on_roster


@pytest.fixture
def teacher(instructor):
    return signed_in(instructor)


def row_of(course, user):
    [found] = [each for each in roster.class_list(course)[0] if each.id == user.pk]
    return found.roll_number, found.listing.matched_by, found.known_email


def test_an_unproved_address_takes_nothing_until_it_is_proved(course, outsider):
    put_on_roster(course, [(outsider.email, "The real one", "R17")])
    signed_in(outsider).post(f"/courses/join/{course.join_code}/")
    assert row_of(course, outsider) == ("", "", "")
    assert [line.name for line in roster.not_joined(course)] == ["The real one"]
    prove_address(outsider, timezone.now())
    assert row_of(course, outsider) == ("R17", "Proved address", outsider.email)
    assert not roster.not_joined(course)


def test_a_proved_student_gets_their_line_from_an_import_with_no_invitation(course, student):
    prove_address(student, timezone.now())
    [line] = put_on_roster(course, [(student.email, "Asha", "R17")])
    assert (line.place.user, line.invitation) == (student, "")


def test_an_invitation_proves_only_the_address_that_it_was_sent_to(course, student, classmate):
    lines = put_on_roster(course, [(student.email, ""), ("other@example.org", "")])
    for line, user in zip(lines, (student, classmate), strict=True):
        signed_in(user).post(as_mailed(line.link, line.email))
        user.refresh_from_db()
    assert (student.email_proved, classmate.email_proved) == (True, False)


def test_the_instructor_matches_by_address_or_name_with_a_click(
    course, teacher, student, classmate
):
    jose = make_user("muller jose")
    enrolment.join(course, jose)
    people = [(student.email, "Asha", "R1"), ("jm@example.edu", "José Müller", "R2")]
    asha_line, jose_line = put_on_roster(course, people)
    path = f"/courses/{course.pk}/students/unconfirmed/"
    rows = [(place.user, line) for place, line in teacher.get(path).context["rows"]]
    assert rows == [(classmate, None), (jose, jose_line), (student, asha_line)]
    teacher.post(path, {"same_address": f"{student.pk}:{asha_line.pk}"})
    teacher.post(path, {"match": f"{classmate.pk}:{asha_line.pk}"})  # from a stale page
    teacher.post(path, {"match": f"{jose.pk}:{jose_line.pk}"})
    assert row_of(course, student) == ("R1", "Instructor", student.email)
    assert row_of(course, jose) == ("R2", "Instructor", "jm@example.edu")
    assert row_of(course, classmate) == ("", "", "")
    teacher.post(path, {"match": f"{classmate.pk}:own"})
    assert row_of(course, classmate) == ("", "Instructor", classmate.email)
    assert not matching.unconfirmed(course)


def test_another_courses_line_cannot_be_taken(course, teacher, student, colleague):
    [line] = put_on_roster(enrolment.create_course("Other", colleague), [(student.email, "")])
    teacher.post(
        f"/courses/{course.pk}/students/unconfirmed/", {"match": f"{student.pk}:{line.pk}"}
    )
    line.refresh_from_db()
    assert line.place is None


def test_a_section_set_by_hand_filters_the_list_and_outlasts_an_import(
    course, teacher, student, classmate
):
    students = f"/courses/{course.pk}/students/"
    teacher.post(students + "section/", {"student": [student.pk], "section": " Lab  A"})
    teacher.post(f"{students}{classmate.pk}/details/", {"section": "lab a", "roll_number": "C3"})
    assert roster.sections(course) == ["Lab A"]
    teacher.post(students + "section/", {"student": [classmate.pk], "section": "Lab B"})
    page = teacher.get(students, {"section": "Lab B"}).context["page"]
    assert [(place.user, place.roll_number) for place in page] == [(classmate, "C3")]

    [line] = put_on_roster(course, [(student.email, "Asha", "R17")])
    signed_in(student).post(line.link)
    assert roster.section_of(course.pk, student.pk) == "Lab A"
    assert row_of(course, student)[0] == "R17"
    assert course.roster_lines.count() == 2


def test_with_the_code_off_only_an_invitation_lets_anyone_in(course, teacher, outsider):
    client, link = signed_in(outsider), f"/courses/join/{course.join_code}/"
    teacher.post(f"/courses/{course.pk}/code/", {"code": "off"})
    assert client.post(link).status_code == 404
    assert course.shown_code not in teacher.get(f"/courses/{course.pk}/").text
    [line] = put_on_roster(course, [("omar@example.org", "")])
    client.post(line.link)
    assert course.memberships.students().filter(user=outsider).exists()
    teacher.post(f"/courses/{course.pk}/code/", {"code": "on"})
    assert signed_in(make_user("Late")).post(link).status_code == 302
