"""One small class, and ways to save it."""

import io

import openpyxl

from quizbank.rosters.roster import RowState

CLASS = [
    ("asha.rao@example.org", "Asha Rao"),
    ("zoe@example.org", "Zoë Müller"),
    ("sean.o'neill@example.org", "Seán O'Neill"),
]
A, Z, S = (email for email, _ in CLASS)
ROWS = [["Name", "Email"], *([name, email] for email, name in CLASS)]


def as_text(rows=ROWS, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def people(roster):
    return [(row.email, row.name) for row in roster.having(RowState.NEW)]


def faults(roster):
    return {row.number: row.reason for row in roster.having(RowState.FAULT)}
