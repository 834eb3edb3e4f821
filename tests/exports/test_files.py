import csv
import io
from datetime import UTC, datetime
from itertools import count

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from quizbank.site.downloads import FORMATS, table_download
from quizbank.site.spreadsheets import xlsx_file
from quizbank.site.spreadsheets.csv_file import csv_chunks
from quizbank.site.spreadsheets.table import Spreadsheet

NOON = datetime(2026, 3, 2, 12, 0, 5, tzinfo=UTC)
FORMULAS = ["=1+1", "+1", "-3+1", "@SUM(A1)", " =A1", "\t=A1", "＝1", "#N/A", "'quoted"]
CONVERTED = ["1/2", "1-2", "3:4", "1e5", "50%", "(3)", "007", "1,5", "Mar 3", "2 pm", "true"]
LEFT_ALONE = ["Zoë", "May", "24cs01@example.org", "sqrt(2)", "2*x", "0.25", "-3", 'a "b", <c>&\nd']


def in_csv(*cells):
    data = b"".join(csv_chunks(Spreadsheet("T", ["h"] * len(cells), [cells])))
    assert data.startswith(b"\xef\xbb\xbfh")
    return list(csv.reader(io.StringIO(data.decode(), newline="")))[1]


def xlsx(headings, rows):
    return io.BytesIO(b"".join(xlsx_file.xlsx_chunks(Spreadsheet("T", headings, rows))))


@pytest.mark.parametrize("text", [*FORMULAS, *CONVERTED, "1" * 16])
def test_csv_marks_text_that_excel_would_run_or_convert(text):
    assert in_csv(text) == ["'" + text]


def test_csv_leaves_other_text_and_numbers_alone():
    assert in_csv(*LEFT_ALONE) == LEFT_ALONE
    assert in_csv(-0.6667, 2, None, NOON) == ["-0.6667", "2", "", "2026-03-02 12:00:05"]


def test_csv_is_safe_where_excel_splits_at_semicolons():
    assert in_csv("a;=1+1", "[1;-2]") == ["a;'=1+1", "[1;-2]"]


def test_xlsx_keeps_text_exactly_and_as_text():
    texts = FORMULAS + CONVERTED + LEFT_ALONE
    for row in openpyxl.load_workbook(xlsx(texts, [texts])).active:
        assert [(cell.value, cell.data_type) for cell in row] == [(text, "s") for text in texts]


def test_xlsx_keeps_numbers_and_times():
    sheet = openpyxl.load_workbook(xlsx("abcde", [[-0.6667, 0, None, NOON, 1e-05]])).active
    assert list(sheet.values)[1] == (-0.6667, 0, None, NOON.replace(tzinfo=None), 1e-05)


def test_control_characters_spoil_neither_format():
    text, shown = "a\0b\x1b\uffff_x0041_", "a\ufffdb\ufffd\ufffd_x0041_"
    book = CalamineWorkbook.from_filelike(xlsx("a", [[text]]))
    assert (
        book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1]
        == in_csv(text)
        == [shown]
    )


@pytest.mark.parametrize(("rows", "sheets"), [(0, [[]]), (2, [[0, 1]]), (5, [[0, 1], [2, 3], [4]])])
def test_rows_past_the_limit_go_on_further_sheets(monkeypatch, rows, sheets):
    monkeypatch.setattr(xlsx_file, "ROWS_A_SHEET", 3)
    book = openpyxl.load_workbook(xlsx("n", ([n] for n in range(rows))))
    assert [[n for (n,) in sheet.values] for sheet in book] == [["n", *each] for each in sheets]


@pytest.mark.parametrize("ending", FORMATS)
def test_a_file_starts_before_its_rows_end(ending):
    numbers = count()
    chunks = FORMATS[ending](Spreadsheet("T", "n", ([next(numbers)] for _ in range(100_000))))
    assert all(next(chunks) for _ in range(3))
    assert next(numbers) < 20_000


@pytest.mark.parametrize(
    ("course", "name"), [('../M"L\r\n; x', "ml-x-gradebook"), ("機械学習", "gradebook")]
)
def test_a_filename_is_plain(course, name):
    response = table_download(Spreadsheet("Gradebook", [], []), course, "csv", NOON)
    assert response["Content-Disposition"] == f'attachment; filename="{name}-2026-03-02.csv"'


@pytest.mark.parametrize("text", ["😀" * 20_000, "a" + "😀" * 20_000, "é" * 40_000])
def test_a_long_cell_fits_in_the_utf_16_units_that_excel_counts(text):
    in_xlsx = openpyxl.load_workbook(xlsx(["h", "h"], [[text, 1]])).active["A2"].value
    for cell in (in_xlsx, in_csv(text)[0]):
        assert 31_000 < len(cell.encode("utf-16-le")) // 2 <= 32_767
        assert text.startswith(cell)
