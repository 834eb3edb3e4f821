"""Reading the sheets of an xlsx file, once it is known to be of a safe size."""

import io
import re
import zipfile
from xml.etree.ElementTree import ParseError
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from quizbank.rosters import number_formats
from quizbank.rosters.addresses import tidy
from quizbank.rosters.roster import FileLine, RosterError
from quizbank.rosters.text_files import MOST_CELLS, within_limit
from quizbank.site.zips import ZIP_ERRORS, read_member

MOST_UNZIPPED_MEGABYTES = 20
MOST_MEMBERS = 200
MOST_CHARACTERS = 300_000_000  # were every cell to hold the longest text
MOST_TAGS = 3_000_000
MOST_TAGS_IN_AN_INDEX = 500_000  # the styles and the list of sheets, which are read whole
DEEPEST = 50
LONGEST_TAG = 256 * 1024  # with the text after it, which Excel limits to 32,767 characters

SAVE_AGAIN = "Save it as .xlsx or CSV, with no password."
DAMAGED = f"This file cannot be read as an Excel workbook. {SAVE_AGAIN}"
TOO_WIDE = (
    f"A workbook may span at most {MOST_CELLS:,} cells, from A1 to the last one filled. "
    "Copy the names and addresses into a new one."
)
TOO_INTRICATE = (
    "This workbook is far more intricate than a list of students. "
    "Copy the names and addresses into a new one."
)
_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")


Formats = dict[tuple[int, int], str]  # by row and column, each from 1


def sheets_of(data: bytes) -> dict[str, list[FileLine]]:
    """The lines of each sheet that is not hidden, by its name."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            formats = _formats_by_sheet(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            sheet.name: _lines(book, sheet.name, formats.get(sheet.name, {}))
            for sheet in book.sheets_metadata[:MOST_MEMBERS]
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, expat.ExpatError, ParseError, KeyError, *ZIP_ERRORS):
        raise RosterError(DAMAGED) from None


def _lines(book: CalamineWorkbook, name: str, formats: Formats) -> list[FileLine]:
    rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    return within_limit(
        FileLine(row, [_text(cell, formats.get((row, n))) for n, cell in enumerate(cells, 1)])
        for row, cells in enumerate(rows, 1)
    )


def _text(cell: object, number_format: str | None) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    if number_format and type(cell) is int and cell >= 0:
        cell = number_formats.shown(cell, number_format)
    return "" if cell == "" else tidy(str(cell))


def _formats_by_sheet(archive: zipfile.ZipFile) -> dict[str, Formats]:
    """The one pass over the XML that finds the cells' styles also refuses an unsafe size."""
    members = archive.infolist()
    if "xl/workbook.xml" not in archive.namelist():
        raise RosterError(DAMAGED)
    unzipped = sum(member.file_size for member in members)
    if unzipped > MOST_UNZIPPED_MEGABYTES * 2**20 or len(members) > MOST_MEMBERS:
        raise RosterError(
            f"A workbook may unzip to at most {MOST_UNZIPPED_MEGABYTES} MB in {MOST_MEMBERS} "
            "parts. Copy the names and addresses into a new one."
        )
    survey, styles = _Survey(), {}
    for member in members:
        content = read_member(archive, member, member.file_size + 1)
        if member.filename in number_formats.FILES and content.count(b"<") > MOST_TAGS_IN_AN_INDEX:
            raise RosterError(TOO_INTRICATE)
        if member.filename.endswith((".xml", ".rels")) or b"sheetData" in content:
            styles[member.filename] = survey.styles_in(content)
    codes = number_formats.formats_by_style(archive)
    return {
        name: {cell: codes[style] for cell, style in styles.get(file, {}).items() if style in codes}
        for name, file in number_formats.files_by_sheet(archive).items()
    }


class _Survey:
    """Calamine fills in the whole rectangle, so one far-off cell could take all our memory."""

    def __init__(self) -> None:
        self.earlier_area = self.values = self.longest_text = self.tags = 0

    def styles_in(self, xml: bytes) -> dict[tuple[int, int], str]:
        """The style of each number that has one."""
        self.tags += xml.count(b"<")
        stretches = range(0, len(xml) - LONGEST_TAG, LONGEST_TAG)
        if self.tags > MOST_TAGS or any(xml.find(b"<", n, n + LONGEST_TAG) < 0 for n in stretches):
            raise RosterError(TOO_INTRICATE)
        self.row = self.column = self.height = self.width = self.text = self.depth = 0
        self.style = ""
        self.styles: dict[tuple[int, int], str] = {}
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._characters
        parser.EndElementHandler = self._end
        parser.Parse(xml, True)
        self.earlier_area += self.height * self.width
        if self.values * self.longest_text > MOST_CHARACTERS:
            raise RosterError("This workbook has too much text. Keep only names and addresses.")
        return self.styles

    def _refuse_entities(self, *_: object) -> None:
        raise RosterError(DAMAGED)

    def _characters(self, text: str) -> None:
        self.text += len(text)

    def _end(self, name: str) -> None:
        self.depth -= 1
        if name.endswith("si"):  # a shared string, which is copied into every cell that uses it
            self.longest_text, self.text = max(self.longest_text, self.text), 0

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            raise RosterError(TOO_INTRICATE)
        tag = name.rpartition(":")[2]
        if tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "c":
            self._move_to(attributes.get("r"))
            self.style = attributes.get("s", "") if attributes.get("t", "n") == "n" else ""
        elif tag in ("v", "is"):
            self.values += 1
            if self.style:
                self.styles[self.row, self.column] = self.style
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            if self.earlier_area + self.height * self.width > MOST_CELLS:
                raise RosterError(TOO_WIDE)

    def _move_to(self, reference: str | None) -> None:
        if reference is None:
            self.column += 1
            return
        match = _REFERENCE.fullmatch(reference.upper())
        if match is None:
            raise RosterError(DAMAGED)
        self.row, self.column = int(match[2]), 0
        for letter in match[1]:
            self.column = 26 * self.column + ord(letter) - ord("A") + 1
