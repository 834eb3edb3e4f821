"""Opening an uploaded zip. Callers limit the sizes that its members declare."""

import zipfile
import zlib

# RuntimeError is zipfile's word for a password.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

# Python unpacks the other methods without a bound on memory, whatever size they declare.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, at_most: int) -> bytes:
    if member.compress_type not in _BOUNDED_METHODS:
        raise zipfile.BadZipFile
    with archive.open(member) as stream:
        return stream.read(at_most)
