"""Template files on their way in and out: uploads, zips and folders."""

import io
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath, PurePosixPath

from django.core.files.uploadedfile import UploadedFile

from quizbank.bank.pictures import shown_in
from quizbank.engine import TemplateError, decode
from quizbank.engine.document import MAX_CHARACTERS
from quizbank.engine.pictures import cleaning
from quizbank.engine.pictures.references import references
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
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # by the names that it uses


@dataclass(frozen=True)
class Bundle:
    files: tuple[SourceFile, ...]
    ignored: tuple[
        str, ...
    ] = ()  # files in a zip or a folder that are neither YAML nor shown by any


def from_folder(folder: Path) -> Bundle:
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    contents, others = [], []
    for path in (path for path in found if not _is_clutter(path.relative_to(folder))):
        if most := _most_bytes(path):
            with path.open("rb") as stream:
                contents.append(SourceFile(str(path), stream.read(most)))
        else:
            others.append(str(path))
    return _bundled(contents, others)


def from_uploads(uploads: Sequence[UploadedFile]) -> Bundle:
    if sum(upload.size or 0 for upload in uploads) > MAX_UPLOAD_MB * _MB:
        raise Refused(f"An upload may be at most {MAX_UPLOAD_MB} MB. Send it in parts.")
    contents: list[SourceFile] = []
    others: list[str] = []
    for upload in uploads:
        name = upload.name or ""
        if name.lower().endswith(".zip"):
            unpacked = _unzip(name, upload.read(), already=contents)
            contents += unpacked.files
            others += unpacked.ignored
        else:
            contents.append(
                SourceFile(name, upload.read(_most_bytes(_path(name)) or _READ_AT_MOST))
            )
    return _bundled(contents, others)


def _bundled(contents: Sequence[SourceFile], others: Sequence[str]) -> Bundle:
    """Gives each template its pictures. Loose files lose their folders, so a bare name will do."""
    pictures = [file for file in contents if _is_picture(_path(file.name))]
    by_path = {str(_path(file.name)).lower(): file for file in pictures}
    templates, used = [], set()
    for file in (file for file in contents if not _is_picture(_path(file.name))):
        beside = {}
        with suppress(TemplateError):  # the import says why it cannot be read
            for name in {picture.name for picture in references(decode(file.data))}:
                places = _path(file.name).parent / _path(name), _path(name).name
                if found := next(
                    filter(None, (by_path.get(str(at).lower()) for at in places)), None
                ):
                    beside[name] = found.data
                    used.add(found.name)
        templates.append(SourceFile(file.name, file.data, beside))
    return Bundle(tuple(templates), (*others, *(it.name for it in pictures if it.name not in used)))


def with_its_pictures(name: str, source: str) -> list[SourceFile]:
    """A template's file, and beside it each picture that it shows."""
    pictures = [
        SourceFile(str(_path(name).with_name(picture.name)), bytes(picture.data))
        for picture in shown_in(source).values()
    ]
    return [SourceFile(name, source.encode()), *pictures]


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
                if not member.filename.endswith(("/", "\\"))
                and not _is_clutter(_path(member.filename))
            ]
            wanted = [member for member in members if _most_bytes(_path(member.filename))]
            sizes = [len(file.data) for file in already] + [each.file_size for each in wanted]
            if len(already) + len(members) > MAX_FILES or sum(sizes) > MAX_UNPACKED_MB * _MB:
                raise Refused(
                    f"An upload may unpack to at most {MAX_FILES:,} files and "
                    f"{MAX_UNPACKED_MB} MB. Send it in parts."
                )
            files = tuple(
                SourceFile(
                    member.filename,
                    read_member(archive, member, _most_bytes(_path(member.filename))),
                )
                for member in wanted
            )
    except ZIP_ERRORS:
        raise Refused(
            f"{name} cannot be opened. Zip the files again, in the usual way and with no password."
        ) from None
    return Bundle(files, tuple(each.filename for each in members if each not in wanted))


def _path(name: str) -> PurePath:
    return PurePosixPath(name.replace("\\", "/"))


def _is_picture(path: PurePath) -> bool:
    return path.suffix.lower().removeprefix(".") in (*cleaning.MEDIA_TYPES, "jpeg")


def _most_bytes(path: PurePath) -> int:
    """Enough of a file to see that it is too long; 0 for one that is of no use."""
    if _is_picture(path):
        return cleaning.MAX_BYTES + 1
    return _READ_AT_MOST if path.suffix.lower() in (".yaml", ".yml") else 0


def _is_clutter(path: PurePath) -> bool:
    """What git, editors and operating systems leave in a folder."""
    return any(
        (part.startswith(".") and part != "..") or part in ("__MACOSX", "Thumbs.db", "desktop.ini")
        for part in path.parts
    )
