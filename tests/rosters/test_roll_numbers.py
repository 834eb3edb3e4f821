import io
import json
from datetime import timedelta
from pathlib import Path

import openpyxl
import pytest
from django.core.management import call_command
from django.utils import timezone

from quizbank.own_data.download import own_data
from quizbank.own_data.erasure import erase
from quizbank.rosters import invitations
from quizbank.rosters.reading import read_file, read_text
from quizbank.rosters.roster import RosterError, RowState
from tests.rosters.samples import A, S, Z, faults, people, workbook
from tests.support.cast import signed_in
from tests.support.rosters import import_roster, put_on_roster


def details(roster):
    return [(row.name, row.roll_number, row.section) for row in roster.having(RowState.NEW)]


def numbers(roster):
    return [number for _, number, _ in details(roster)]


def recorded(course):
    return dict(course.roster_lines.values_list("email", "roll_number"))


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("padded-numbers.xlsx", ["00042", "00107"]),
        ("form.csv", ["CS24B001", "CS24B002"]),
        ("brightspace.csv", ["007001", "007002"]),
    ],
)
def test_the_command_gives_the_numbers_that_the_instructor_sees(file, expected, capsys):
    call_command("import_roster", Path(__file__).parent / "cases" / file, "--dry-run", "--json")
    printed = json.loads(capsys.readouterr().out)
    assert [(each["roll_number"], each["section"]) for each in printed] == [
        (number, "") for number in expected
    ]


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("Roll No.", "24CS017", "24CS017"),
        ("Roll Number (e.g. CS24B001)", "CS24B017", "CS24B017"),
        ("Exam Roll No", "E17", "E17"),
        ("Roll No / Reg No", "R17", "R17"),
        ("What is your registration number?", "R17", "R17"),
        ("Your partner's roll number,Please type your roll no", "P1,R17", "R17"),
        ("Student ID", "007", "007"),
        ("Student ID", "'007", "007"),
        ("Student ID", '"=""007"""', "007"),
        ("Student ID", "００７", "007"),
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
        ("ID", "007", "007"),
        ("ID", "1", ""),
        ("Phone number,Sl. No,Payroll no,Roll call", "9000000000,1,P1,yes", ""),
        ("Roll no", "-", ""),
        ("Roll no", "#N/A", ""),
    ],
)
def test_the_roll_number_is_found_by_its_heading(headings, cells, expected):
    assert numbers(read_text(f"{headings},Email\n{cells},{A}")) == [expected]


@pytest.mark.parametrize(
    ("heading", "expected"),
    [("Section", "B"), ("Groups", "B"), ("Lab group", "B"), ("Batch", "B"), ("Blood group", "")],
)
def test_the_section_is_found_by_its_heading(heading, expected):
    assert details(read_text(f"Name,{heading},Email\nAsha,B,{A}")) == [("Asha", "", expected)]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (202400170001, "General", "202400170001"),
        (42, "00000", "00042"),
        (123456, "000", "123456"),
        (42, '"CS24B"000', "CS24B042"),
        (240017, r"00\-0000", "24-0017"),
        (42, "[$-409]00000_);@", "00042"),
        (24017, "#,##0.00", "24017"),
        ("42", "00000", "42"),
    ],
)
def test_a_number_in_a_workbook_is_read_as_excel_shows_it(value, number_format, shown):
    book = openpyxl.load_workbook(io.BytesIO(workbook(Notes=[[1]], Class=[[], ["", "Roll no"]])))
    sheet = book["Class"]
    sheet["C2"], sheet["B3"], sheet["C3"] = "Email", value, A
    sheet["B3"].number_format = number_format
    book.save(file := io.BytesIO())
    assert numbers(read_file(file.getvalue())) == [shown]


@pytest.mark.parametrize("headings", ["Kürzel,Wer,Wo,Student ID,Email\n", ""])
def test_any_column_can_be_chosen(headings, course, instructor):
    text = f"{headings}K7,Asha Rao,Lab 2,99,{A}"
    chosen = {"roll_column": "1", "name_column": "2", "section_column": "3"}
    assert details(read_text(text, **chosen)) == [("Asha Rao", "K7", "Lab 2")]
    assert numbers(read_text(text, roll_column="none")) == [""]
    with pytest.raises(RosterError, match="“9” is not the heading or number of one column"):
        read_text(text, roll_column="9")
    import_roster(signed_in(instructor), course, pasted=text, **chosen)
    assert recorded(course) == {A: "K7"}


def test_a_brightspace_row_with_no_address_is_not_taken_for_a_remark():
    assert list(faults(read_text(f"OrgDefinedId,Email\n#007,{A}\n#008,"))) == [3]


def test_a_doubtful_roll_number_is_remarked_on_and_stops_nobody():
    rows = [f"2.024E+11,{A}", f"7,{Z}", f"7,{S}", f"8,{Z}", f"{'9' * 41},bo@example.org"]
    roster = read_text("\n".join(["Roll no,Email", *rows]))
    assert (len(people(roster)), faults(roster)) == (4, {})
    assert numbers(roster) == ["", "7", "7", ""]
    assert [row.reason for row in roster.rows[1:]] == [
        "Its roll number is left out: a spreadsheet rounded it to 2.024E+11.",
        "",
        "Row 3 has the same roll number.",
        "As in row 3. That row's roll number, 7, is kept.",
        "Its roll number is left out: over 40 characters.",
    ]


def test_a_later_roster_adds_and_corrects_numbers_and_removes_none(course, instructor):
    teacher = signed_in(instructor)

    def imported(*rows):
        return import_roster(teacher, course, pasted="\n".join(["Email,Roll no", *rows]))

    assert "Check row 4." in imported(f"{A},A1", f"{Z},Z2", f"{S},2.4E+11")
    page = imported(f"{A},A9", f"{Z},", f"{S},S3")
    assert "This roll number replaces A1." in page
    assert "Save 2 lines" in page
    assert recorded(course) == {A: "A9", Z: "Z2", S: "S3"}
    found = teacher.get(f"/courses/{course.pk}/invitations/?q=z2").context["page"]
    assert [each.email for each in found] == [Z]


def test_the_students_tab_shows_and_finds_roll_numbers(course, instructor, student, classmate):
    teacher = signed_in(instructor)
    [line] = put_on_roster(course, [(classmate.email, "", "24CS017")])
    invitations.take(line, student, timezone.now())
    page = teacher.get(f"/courses/{course.pk}/students/?q=cs017")
    assert "24CS017" in page.text
    assert [place.user for place in page.context["page"]] == [student]
    assert "Roll number 24CS017" in teacher.get(f"/courses/{course.pk}/students/{student.pk}/").text


def test_a_number_lasts_as_long_as_its_student_or_invitation(course, student):
    now = timezone.now()
    line, _ = put_on_roster(course, [(A, "", "A1", "Lab"), (Z, "", "Z2")])
    invitations.take(line, student, now)
    invitations.prune(now + timedelta(days=400))
    assert recorded(course) == {A: "A1"}
    [own] = json.loads(b"".join(own_data(student, now)))["invitations"]
    assert (own["roll_number"], own["section"]) == ("A1", "Lab")
    erase(student, now)
    assert recorded(course) == {}
