import contextlib
import io
import tracemalloc
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizbank.rosters.reading import read_file, read_text
from quizbank.rosters.roster import Ambiguous, RosterError
from tests.rosters.samples import CLASS, ROWS, A, Z, as_text, faults, people, workbook


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bo Lee,", "no email address"),
        ("Bo Lee,bo.example.org", "not an email address"),
        ("Bo Lee,bo@example", "not an email address"),
        ("Bo Lee,bo@localhost", "not an email address"),
        ("Bo Lee,bo@@example.org", "not an email address"),
        ("Bo Lee,bo@exam ple.org", "not an email address"),
        ("Bo Lee,bo lee@example.org", "space"),
        ("Bo Lee,bo@example.org; lee@example.org", "more than one address"),
        ("Lee, Bo,bo@example.org", "not in column 2"),
        (f"Bo Lee,{A}", "Row 2 gives the same address to Asha Rao"),
        ("B" * 101 + ",bo@example.org", "longer than 100"),
    ],
)
def test_a_faulty_row_is_named_and_the_rest_are_read(row, cause):
    roster = read_text(as_text() + row)
    assert people(roster) == CLASS
    assert list(faults(roster)) == [5]
    assert cause in faults(roster)[5]


@pytest.mark.parametrize(
    "line",
    ["bo lee@example.org", "Bo <bo lee@example.org>", "bo.example.org", "Bo <bo.example.org>; "],
)
def test_a_mistyped_address_in_a_list_is_not_read_as_another(line):
    roster = read_text(f"{A}\n{line}\n{Z}")
    assert (people(roster), list(faults(roster))) == ([(A, ""), (Z, "")], [2])


def test_a_mistyped_address_does_not_become_part_of_the_next_name():
    roster = read_text(f"Asha Rao <{A}>; Bo <bo.example.org>; Zoë Müller <{Z}>")
    assert (people(roster), list(faults(roster))) == (CLASS[:2], [1])


@pytest.mark.parametrize(
    "headings", ["Name,College email,Personal email\n", "Name,Email,Email\n", ""]
)
def test_two_columns_of_addresses_need_a_choice(headings):
    text = f"{headings}Asha Rao,{A},asha@example.com\n"
    with pytest.raises(Ambiguous, match=f"Row {1 + bool(headings)} has two addresses") as raised:
        read_text(text)
    assert list(raised.value.choices) == ["2", "3"]
    assert people(read_text(text, column="3")) == [("asha@example.com", "Asha Rao")]


def test_parents_are_not_invited_unasked():
    text = "Name,Email,Parent email\nAsha Rao,,home@example.com"
    with pytest.raises(Ambiguous):
        read_text(text)
    assert people(read_text(text, column="parent email")) == [("home@example.com", "Asha Rao")]


def test_two_sheets_of_addresses_need_a_choice():
    data = workbook(Staff=[["prof@example.org"]], Class=ROWS)
    with pytest.raises(Ambiguous, match="“Staff”, “Class”"):
        read_file(data)
    assert people(read_file(data, sheet="Class")) == CLASS


def test_an_unclosed_quotation_mark_does_not_swallow_students():
    with pytest.raises(RosterError, match="Row 2 opens a quotation mark"):
        read_text(as_text().replace("Asha Rao", '"Asha Rao'))


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def far_off_cell():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = A, "x"
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "No email address"),
        (lambda: b"Name,Email\n", "No email address"),
        (lambda: b"%PDF-1.7 a@example.org", "cannot be read"),
        (lambda: b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        (lambda: workbook(Class=ROWS)[:900], "cannot be read"),
        (lambda: zipped({"word/document.xml": "<a/>"}), "cannot be read"),
        (lambda: zipped({"xl/workbook.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "cannot be"),
        (lambda: zipped({"xl/workbook.xml": " " * 21 * 2**20}), "at most 20 MB"),
        (lambda: zipped({"xl/workbook.xml": "<a>" * 2_500_000}), "far more intricate"),
        (lambda: zipped({"xl/workbook.xml": "<a/>", "x.xml": "<a>" * 51}), "far more intricate"),
        (lambda: zipped({"xl/workbook.xml": "<a " + 'b="" ' * 200_000}), "far more intricate"),
        (far_off_cell, "at most 1,000,000 cells"),
        (lambda: b"x" * (5 * 2**20 + 1), "at most 5 MB"),
        (lambda: "".join(f"s{n}@example.org\n" for n in range(10_001)).encode(), "10,000 rows"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_reason(make, message):
    with pytest.raises(RosterError, match=message):
        read_file(make())


def test_a_workbook_that_understates_its_size_is_refused_without_being_unpacked():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("xl/workbook.xml", bytes(30 * 2**20))
        archive.getinfo("xl/workbook.xml").file_size = 10
    tracemalloc.start()
    try:
        with pytest.raises(RosterError, match="cannot be read"):
            read_file(file.getvalue())
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 5 * 2**20


PIECES = [A, "b@x.io", "Name", "Email", "Bo", "sep=", "mailto:", *'@,;\t"<>(\n\n \0|']


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_distinct_addresses_or_a_message(text):
    with contextlib.suppress(RosterError):
        emails = [email for email, _ in people(read_text(text))]
        assert len(emails) == len(set(emails))
        assert all(email.count("@") == 1 and email == email.lower() for email in emails)


def test_a_mistyped_first_row_is_not_taken_for_a_title():
    assert list(faults(read_text(f"Bo Lee,bo.gmail.com\nAsha Rao,{A}"))) == [1]
