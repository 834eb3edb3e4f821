"""However the class is saved, the same people come out."""

import pytest

from quizbank.rosters.reading import read_file, read_text
from quizbank.rosters.roster import RowState
from tests.rosters.samples import CLASS, ROWS, A, S, Z, as_text, faults, people, workbook

APART = [("Asha", "Rao", A), ("Zoë", "Müller", Z), ("Seán", "O'Neill", S)]


def layout(headings, row, end=""):
    rows = [row.format(first=first, last=last, email=email) for first, last, email in APART]
    return "\n".join([*filter(None, [headings]), *rows]) + "\n" + end


LAYOUTS = {
    "semicolons": as_text(separator=";"),
    "tabs": as_text(separator="\t"),
    "bars": as_text(separator="|"),
    "old Mac line ends": as_text(end="\r"),
    "sep line": "sep=;\r\n" + as_text(separator=";", end="\r\n"),
    "title": "Email list, term 1\nExported by prof@example.org\n\n" + as_text(),
    "title block": "Course:,ML\nInstructor:,prof@example.org\n,\n" + as_text(),
    "empty rows and columns": layout(",,\n,Name,,Email", ",{first} {last},,{email},\n,,,\n"),
    "a row of dashes": as_text() + "-,-\n",
    "footer": as_text() + "Total: 3,\n",
    "repeated rows and headings": as_text() + as_text(),
    "code fence": f"```csv\n{as_text()}```",
    "curly apostrophe": as_text().replace("o'neill", "o’neill"),
    "all quoted": layout('"Name", "Email"', '"{first} {last}", "{email}"'),
    "spaces": layout(" NAME , E-MAIL ", " {first}\xa0 {last} , \u200b{email} "),
    "capitals": as_text().replace(A, A.upper()),
    "other spellings": layout("Sl. No,Name of the Student,Email ID", "1,{first} {last},{email}"),
    "surname first": layout("Surname,Given name,Mail", "{last},{first},{email}"),
    "name beside surname": layout("Name,Surname,Email", "{first},{last},{email}"),
    "name and its parts": layout("Name,Surname,Email", "{first} {last},{last},{email}"),
    "German": layout("Name;Vorname;E-Mail-Adresse", "{last};{first};{email}"),
    "unknown headings": layout("Oppilas,Posti", "{first} {last},{email}"),
    "unknown name heading": layout("Section,Pupil,Email", "A,{first} {last},{email}"),
    "no headings": layout("", "{first} {last},{email}"),
    "no headings, apart": layout("", "24CS01\t{first}\t{last}\t{email}"),
    "no headings, a section": layout("", "{email},{first} {last},Physics"),
    "named addresses": layout("", "{first} {last} <{email}>"),
    "named addresses in a column": layout("Email,Group", "{first} {last} <{email}>,1"),
    "numbered list": layout("", "1. {first} {last} - {email}"),
    "name in brackets": layout("", "{email} ({first} {last})"),
    "mailto": layout("Name,Email", "{first} {last},mailto:{email}"),
    "Markdown table": layout("| Name | Email |\n|---|---|", "| {first} {last} | {email} |"),
    "a note of two lines": layout("Name,Email,Note", '{first} {last},{email},"one,\ntwo"'),
    "Moodle": layout(
        '"First name","Last name","ID number","Email address",Groups',
        '{first},{last},1042,{email},"Lab 1, Lab 2"',
    ),
    "Canvas": layout(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (301)\n,,,,,Manual Posting\n"
        "    Points Possible,,,,,10.00",
        '"{last}, {first}",17,S17,{email},ML,8.00',
        end='"Student, Test",99,,4c1f09ab,ML,\n',
    ),
    "Google Forms": layout(
        "Timestamp,Email Address,What is your full name?,Parent's email",
        "2026/07/01 9:15:02 AM GMT+5:30,{email},{first} {last},home@example.com",
    ),
    "Google Contacts": layout(
        "First Name,Middle Name,Last Name,Nickname,Labels,E-mail 1 - Label,E-mail 1 - Value,"
        "E-mail 2 - Label,E-mail 2 - Value",
        "{first},,{last},,* myContacts,* Work,{email},Home,other@example.com",
    ),
    "Outlook contacts": layout(
        "First Name,Last Name,E-mail Address,E-mail Display Name,E-mail 2 Address",
        "{first},{last},{email},{first} {last} ({email}),",
    ),
    "Gmail": f'To: Asha Rao <{A}>, "Zoë Müller" <{Z}>, Seán\nO\'Neill <{S}>,',
    "Outlook": f"Asha Rao <{A}>; 'Zoë Müller' <{Z}>; Seán O'Neill [mailto:{S}]",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_gives_the_same_class(name):
    roster = read_file(LAYOUTS[name].encode())
    assert (people(roster), faults(roster)) == (CLASS, {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_an_encoding_gives_the_same_class(encoding, separator):
    assert people(read_file(as_text(ROWS, separator, "\r\n").encode(encoding))) == CLASS


@pytest.mark.parametrize(
    "sheets",
    [
        {"Class": ROWS},
        {"Class": [[], [None, "Term 1"], [], *([None, 7, *row] for row in ROWS)]},
        {"Notes": [["Read me"]], "Class": ROWS, "Empty": []},
        {"Class": ROWS, "Old": [["bo@example.org"]], "hidden": ["Old"]},
    ],
)
def test_a_workbook_gives_the_same_class(sheets):
    roster = read_file(workbook(**sheets))
    assert (people(roster), faults(roster)) == (CLASS, {})


@pytest.mark.parametrize("between", ["\n", ", ", ";", " ", "\t", ",\n"])
def test_bare_addresses_are_a_list(between):
    assert people(read_text(between.join([A, Z, S]))) == [(A, ""), (Z, ""), (S, "")]


@pytest.mark.parametrize(
    "text",
    [
        f'"Rao, Asha" <{A}>, "Müller, Zoë" <{Z}>, {S}',
        f"Rao, Asha <{A}>; Müller, Zoë <{Z}>; '{S}' <{S}>",
        f'"Rao, Asha <{A}>"\n"Müller, Zoë <{Z}>"\n{S}',
        f"Rao, Asha\t{A}\nMüller, Zoë\t{Z}\n\t{S}",
    ],
)
def test_a_comma_in_a_name_stays_in_it(text):
    assert people(read_text(text)) == [(A, "Rao, Asha"), (Z, "Müller, Zoë"), (S, "")]


def test_every_row_is_accounted_for_under_its_own_number():
    roster = read_text(f"sep=,\nTerm 1\n\nName,Email\nAsha Rao,{A}\nBo,\nASHA,{A}\nTotal,2\n")
    assert [(row.number, row.outcome) for row in roster.rows] == [
        (2, RowState.SKIPPED),
        (4, RowState.SKIPPED),
        (5, RowState.NEW),
        (6, RowState.FAULT),
        (7, RowState.REPEAT),
        (8, RowState.SKIPPED),
    ]


def test_a_name_may_hold_a_number_but_an_id_is_no_name():
    assert people(read_text(f"CS01,Student 1,{A}\nCS02,,{Z}")) == [(A, "Student 1"), (Z, "")]


def test_a_name_with_no_address_does_not_join_the_next_line():
    roster = read_text(f"Asha Rao <{A}>\nBo Lee\nZoë Müller <{Z}>")
    assert (people(roster), list(faults(roster))) == (CLASS[:2], [2])
