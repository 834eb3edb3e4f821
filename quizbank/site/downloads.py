"""Sending a file, whole or as it is made."""

from collections.abc import Iterator
from datetime import datetime

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from quizbank.site.spreadsheets.csv_file import csv_chunks
from quizbank.site.spreadsheets.table import Spreadsheet
from quizbank.site.spreadsheets.xlsx_file import xlsx_chunks

FORMATS = {"csv": csv_chunks, "xlsx": xlsx_chunks}
ENDING = rf"\.(?P<ending>{'|'.join(FORMATS)})$"  # of a spreadsheet's URL
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}

# A download keeps one of its lane's three threads until it ends.
MOST_AT_ONCE = 2
BUSY = "The site is busy with other downloads."

_under_way: set[Iterator[bytes]] = set()


def has_room() -> bool:
    return len(_under_way) < MOST_AT_ONCE


def _counted(chunks: Iterator[bytes]) -> Iterator[bytes]:
    _under_way.add(chunks)
    try:
        yield from chunks
    finally:
        _under_way.remove(chunks)


def attachment(name: str, data: bytes, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})


def download(
    chunks: Iterator[bytes], name: str, ending: str, now: datetime
) -> StreamingHttpResponse:
    filename = f"{slugify(name)[-80:].strip('-_')}-{now:%Y-%m-%d}.{ending}"
    response = StreamingHttpResponse(_counted(chunks), CONTENT_TYPES[ending])
    response["Content-Disposition"] = f'attachment; filename="{filename}"'
    return response


def table_download(
    table: Spreadsheet, course_name: str, ending: str, now: datetime
) -> StreamingHttpResponse:
    return download(FORMATS[ending](table), f"{course_name[:60]} {table.title}", ending, now)
