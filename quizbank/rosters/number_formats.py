"""Whole numbers as a workbook shows them: 42 in a cell with the format `00000` is `00042`.

Calamine gives values only, so the formats are read here.
"""

import re
import zipfile
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from quizbank.site.zips import read_member

# A digit, a quoted or escaped text, a mark that stands for itself, or what shows nothing.
_PIECE = re.compile(r'([0#?])|"([^"]*)"|\\(.)|([-+/() :])|[_*].|\[[^\]]*\]')
LONGEST_FORMAT = 255  # Excel's own limit
FILES = _STYLES, _BOOK, _TARGETS = "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"


def shown(number: int, code: str) -> str:
    pieces = _PIECE.findall(code)
    places = [n for n, (digit, *_) in enumerate(pieces) if digit]
    digits = str(number).zfill(sum(digit == "0" for digit, *_ in pieces))
    texts = ["".join(literal) for _, *literal in pieces]
    for place in reversed(places[1:]):
        digits, texts[place] = digits[:-1], digits[-1:]
    texts[places[0]] = digits
    return "".join(texts).strip()


def formats_by_style(archive: zipfile.ZipFile) -> dict[str, str]:
    """The formats made only of digits and fixed text, by the number that a cell gives as `s`."""
    if _STYLES not in archive.namelist():
        return {}
    styles = _parsed(archive, _STYLES)
    codes = {
        each.get("numFmtId"): code
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
        if _is_for_whole_numbers(code := each.get("formatCode", "").partition(";")[0])
    }
    used = (style.get("numFmtId") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(n): codes[each] for n, each in enumerate(used) if each in codes}


def files_by_sheet(archive: zipfile.ZipFile) -> dict[str, str]:
    """The member of the archive that holds each sheet, by the sheet's name."""
    targets = {
        each.get("Id"): str(PurePosixPath("/xl", each.get("Target", ""))).lstrip("/")
        for each in _parsed(archive, _TARGETS)
    }
    return {
        sheet.get("name", ""): targets.get(value, "")
        for sheet in _parsed(archive, _BOOK).iterfind("{*}sheets/{*}sheet")
        for attribute, value in sheet.items()
        if attribute.endswith("}id")
    }


def _is_for_whole_numbers(code: str) -> bool:
    if len(code) > LONGEST_FORMAT or _PIECE.sub("", code):
        return False
    return any(digit == "0" for digit, *_ in _PIECE.findall(code))


def _parsed(archive: zipfile.ZipFile, name: str) -> Element:
    member = archive.getinfo(name)
    return fromstring(read_member(archive, member, member.file_size))
