"""The pictures that a question carries: in its `file` elements, or written into its HTML."""

import base64
import io
import re
from pathlib import PurePosixPath
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from quizbank.bank.pictures import stored_stem
from quizbank.engine.pictures.cleaning import MAX_MEGAPIXELS, clean
from quizbank.engine.pictures.svg import UnfitPicture
from quizbank.lms_files.cloze import FILES
from quizbank.lms_files.incoming.findings import Losses

EMBEDDED = re.compile(r"data:[\w/+.-]{1,60};base64,([\w+/=\s]*)")


class PictureFiles:
    def __init__(self, question: Element, losses: Losses) -> None:
        self.question, self.losses = question, losses
        self.kept: dict[str, bytes] = {}  # by the name that the source gives each
        self._used: set[Element] = set()
        self._embedded: dict[str, str] = {}

    def set_aside(self, html: str) -> str:
        """The HTML with a short address in place of each picture that is written into it."""

        def address(found: re.Match[str]) -> str:
            name = f"data:{len(self._embedded)}"
            self._embedded[name] = found[1]
            return name

        return EMBEDDED.sub(address, html)

    def name_of(self, address: str, within: Element | None) -> str | None:
        """Each text has files of its own, so two options' `image.png` may differ."""
        path = unquote(address.partition("?")[0]).removeprefix(FILES)
        encoded = self._embedded.get(address)
        own = [] if within is None else within.findall("file")
        for file in [*own, *self.question.iter("file")]:
            if encoded is None and file.get("path", "/") + file.get("name", "") == path:
                self._used.add(file)
                encoded = file.text or ""
        return None if encoded is None else self.keep(PurePosixPath(path).name, encoded)

    def keep(self, file_name: str, encoded: str) -> str | None:
        try:
            data = _without_gif(base64.b64decode(encoded))
            cleaned = clean(data)
        except (UnfitPicture, ValueError, OSError) as error:
            why = error if isinstance(error, UnfitPicture) else "It is damaged."
            self.losses.note(f"The picture {file_name[:60]} cannot be used. {why}")
            return None
        name = f"{stored_stem(file_name, data)}.{cleaned.ending}"
        self.kept[name] = cleaned
        return name

    def unused(self) -> list[str]:
        files = (file for file in self.question.iter("file") if file not in self._used)
        return [file.get("name", "")[:60] for file in files]


def _without_gif(data: bytes) -> bytes:
    """Older courses are full of GIFs. The first frame is kept, as a PNG."""
    if not data.startswith(b"GIF8"):
        return data
    width, height = (int.from_bytes(data[at : at + 2], "little") for at in (6, 8))
    if width * height > MAX_MEGAPIXELS * 1_000_000:
        raise UnfitPicture("It has too many pixels.")
    from PIL import Image

    written = io.BytesIO()
    try:
        Image.open(io.BytesIO(data), formats=["GIF"]).save(written, "PNG")
    except Image.DecompressionBombError:
        raise UnfitPicture("It has too many pixels.") from None
    return written.getvalue()
