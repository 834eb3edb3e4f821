"""Template files on their way in and out: uploads, zips and folders."""

import io
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath

from django.core.files.uploadedfile import UploadedFile

from quizbank.engine.document import MAX_CHARACTERS
from quizbank.site.refusal import Refused
from quizbank.site.zips import ZIP_ERRORS, read_member

MAX_UPLOAD_MB = 5
MAX_UNPACKED_MB = 20
MAX_FILES = 1000
_MB = 1_000_000
_READ_AT_MOST = 4 * MAX_CHARACTERS + 1  # enough for the engine to see that a file is too long


@dataclass(frozen=True)
class SourceFile:
    name: str
    data: bytes


@dataclass(frozen=True)
class Bundle:
    files: tuple[SourceFile, ...]
    ignored: tuple[str, ...] = ()  # files in a zip or a folder that are not YAML


def from_folder(folder: Path) -> Bundle:
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    paths = [path for path in found if not _is_clutter(path.relative_to(folder))]
    files = []
    for path in filter(_is_yaml, paths):
        with path.open("rb") as stream:
            files.append(SourceFile(str(path), stream.read(_READ_AT_MOST)))
    return Bundle(tuple(files), tuple(str(path) for path in paths if not _is_yaml(path)))


def from_uploads(uploads: Sequence[UploadedFile]) -> Bundle:
    if sum(upload.size or 0 for upload in uploads) > MAX_UPLOAD_MB * _MB:
        raise Refused(f"An upload may be at most {MAX_UPLOAD_MB} MB. Send it in parts.")
    files: list[SourceFile] = []
    ignored: list[str] = []
    for upload in uploads:
        name = upload.name or ""
        if name.lower().endswith(".zip"):
            unpacked = _unzip(name, upload.read(), already=files)
            files += unpacked.files
            ignored += unpacked.ignored
        else:
            files.append(SourceFile(name, upload.read(_READ_AT_MOST)))
    return Bundle(tuple(files), tuple(ignored))


def as_zip(files: Iterable[SourceFile]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.name, file.data)
    return buffer.getvalue()


def _unzip(name: str, data: bytes, already: Sequence[SourceFile]) -> Bundle:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.filename.endswith(("/", "\\")) and not _is_clutter(_path(member))
            ]
            wanted = [member for member in members if _is_yaml(_path(member))]
            sizes = [len(file.data) for file in already] + [each.file_size for each in wanted]
            if len(already) + len(members) > MAX_FILES or sum(sizes) > MAX_UNPACKED_MB * _MB:
                raise Refused(
                    f"An upload may unpack to at most {MAX_FILES:,} files and "
                    f"{MAX_UNPACKED_MB} MB. Send it in parts."
                )
            files = tuple(
                SourceFile(member.filename, read_member(archive, member, _READ_AT_MOST))
                for member in wanted
            )
    except ZIP_ERRORS:
        raise Refused(
            f"{name} cannot be opened. Zip the files again, in the usual way and with no password."
        ) from None
    return Bundle(files, tuple(each.filename for each in members if not _is_yaml(_path(each))))


def _path(member: zipfile.ZipInfo) -> PurePath:
    return PurePosixPath(member.filename.replace("\\", "/"))


def _is_yaml(path: PurePath) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def _is_clutter(path: PurePath) -> bool:
    """What git, editors and operating systems leave in a folder."""
    return any(
        (part.startswith(".") and part != "..") or part in ("__MACOSX", "Thumbs.db", "desktop.ini")
        for part in path.parts
    )
