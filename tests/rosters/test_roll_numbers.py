import json
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from quizbank.exports.students import Listing, class_list
from quizbank.own_data.download import own_data
from quizbank.own_data.erasure import erase
from quizbank.rosters import importing, invitations, lines
from quizbank.rosters.reading import read_file, read_text
from tests.rosters.samples import A, S, Z, faults, people, workbook
from tests.support.cast import signed_in


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("Roll No.", "24CS017", "24CS017"),
        ("Student ID", "007", "007"),
        ("Student ID", "'007", "007"),
        ("Student ID", "2024001.0", "2024001"),
        ("Student ID", '"20,24,001"', "2024001"),
        ("Student ID", "24.017", "24.017"),
        ("Sl. No,Register Number", "1,RA2411", "RA2411"),
        ("Enrolment no,University Roll No", "E9,R9", "R9"),
        ("Matrikelnummer", "4711", "4711"),
        ("Roll number,ID number", ",1042", "1042"),
        ("Student,ID,SIS User ID,SIS Login ID", "Rao,88123,S17,rao", "S17"),
        ("Student,ID,SIS User ID,SIS Login ID", "Rao,88123,,rao", ""),
        ("ID", "2024A7PS01", "2024A7PS01"),
        ("ID", "1", ""),
        ("Phone number,Sl. No,Payroll no", "9000000000,1,P1", ""),
        ("Roll no", "-", ""),
    ],
)
def test_the_roll_number_is_found_by_its_heading(headings, cells, expected):
    roster = read_text(f"{headings},Email\n{cells},{A}")
    assert dict(roster.roll_numbers) == ({A: expected} if expected else {})


def test_a_number_in_a_workbook_keeps_all_its_digits():
    book = workbook(Class=[["Roll no", "Email"], [202400170001, A]])
    assert read_file(book).roll_numbers == [(A, "202400170001")]


def test_a_doubtful_roll_number_is_remarked_on_and_stops_nobody():
    rows = [f"2.024E+11,{A}", f"7,{Z}", f"7,{S}", f"8,{Z}", f"{'9' * 41},bo@example.org"]
    roster = read_text("\n".join(["Roll no,Email", *rows]))
    assert (len(people(roster)), faults(roster)) == (4, {})
    assert roster.roll_numbers == [(Z, "7"), (S, "7")]
    assert [row.reason for row in roster.rows[1:]] == [
        "Its roll number is left out: a spreadsheet rounded it to 2.024E+11.",
        "",
        "Row 3 has the same roll number.",
        "As in row 3. That row's roll number, 7, is kept.",
        "Its roll number is left out: over 40 characters.",
    ]


def test_a_later_roster_adds_and_corrects_numbers_and_removes_none(course, instructor, student):
    teacher = signed_in(instructor)

    def imported(*rows):
        pasted = "\n".join(["Email,Roll no", *rows])
        page = teacher.post(f"/courses/{course.pk}/roster/", {"pasted": pasted}).text
        hidden = re.findall(r'type="hidden" name="(people|numbers)" value="([^"]+)"', page)
        teacher.post(f"/courses/{course.pk}/roster/invite/", dict(hidden))
        return page

    page = imported(f"{A},A1", f"{Z},Z2", f"{S},2.4E+11")
    assert "Check the roll number in row 4." in page
    page = imported(f"{A},A9", f"{Z},", f"{student.email},S3")
    assert "This roll number replaces A1." in page
    assert "2 roll numbers are new or changed" in page
    assert lines.recorded(course, "number") == {A: "A9", Z: "Z2", student.email: "S3"}
    found = teacher.get(f"/courses/{course.pk}/invitations/?q=z2").context["page"]
    assert [each.email for each in found] == [Z]


@pytest.mark.parametrize("number", ["S3", ""])
def test_someone_who_joined_by_code_gets_their_name_from_a_later_roster(
    course, instructor, student, number
):
    teacher, pasted = (
        signed_in(instructor),
        f"Name,Email,Roll no\nAsha Rao,{student.email},{number}",
    )
    page = teacher.post(f"/courses/{course.pk}/roster/", {"pasted": pasted}).text
    hidden = re.findall(r'type="hidden" name="(people|numbers|names)" value="([^"]+)"', page)
    teacher.post(f"/courses/{course.pk}/roster/invite/", dict(hidden))
    joined, absent = class_list(course)
    assert joined[1].listing == Listing("Asha Rao", student.email, number, "Address only")
    assert (absent, course.invitations.count()) == ([], 0)


def test_the_students_tab_shows_and_finds_roll_numbers(course, instructor, student, classmate):
    now, teacher = timezone.now(), signed_in(instructor)
    importing.invite(course, [(classmate.email, "")], "", now, [(classmate.email, "24CS017")])

    def found():
        page = teacher.get(f"/courses/{course.pk}/students/?q=cs017")
        assert "· 24CS017" in page.text
        return [place.user for place in page.context["page"]]

    assert found() == [classmate]
    invitations.take(course.invitations.get(), student, now)
    assert found() == [student]
    assert "Roll number 24CS017" in teacher.get(f"/courses/{course.pk}/students/{student.pk}/").text


def test_the_command_records_numbers_and_prints_none(course, tmp_path, capsys):
    (file := tmp_path / "class.csv").write_text(f"Roll no,Name,Email\nA1,Asha,{A}")
    call_command("import_roster", file, "--dry-run", "--json")
    assert json.loads(capsys.readouterr().out) == [{"email": A, "name": "Asha"}]
    call_command("import_roster", file, "--course", course.pk)
    assert lines.recorded(course, "number") == {A: "A1"}


def test_a_number_lasts_as_long_as_its_student_or_invitation(course, student, classmate):
    now = timezone.now()
    numbers = [(A, "A1"), (Z, "Z2"), (classmate.email, "C3")]
    importing.invite(course, [(A, ""), (Z, "")], "", now, numbers)
    invitations.take(course.invitations.get(email=A), student, now)
    invitations.prune(now + timedelta(days=400))
    assert lines.recorded(course, "number") == {A: "A1", classmate.email: "C3"}
    assert json.loads(b"".join(own_data(student, now)))["invitations"][0]["roll_number"] == "A1"
    for person in (student, classmate):
        erase(person, now)
    assert lines.recorded(course, "number") == {}
