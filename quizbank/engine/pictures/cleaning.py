"""Makes an uploaded picture safe to keep: checked against limits, and written out afresh."""

import io
import warnings

from quizbank.engine.pictures.svg import UnfitPicture, clean_svg

MAX_MB = 8
MAX_BYTES = MAX_MB * 1_000_000
MAX_MEGAPIXELS = 25
LONGEST_SIDE = 1600  # twice the width of a question's column
MEDIA_TYPES = {
    "png": "image/png",
    "jpg": "image/jpeg",
    "webp": "image/webp",
    "svg": "image/svg+xml",
}

_ENDINGS = {"PNG": "png", "JPEG": "jpg", "MPO": "jpg", "WEBP": "webp"}
_TOO_MANY_PIXELS = f"A picture may have at most {MAX_MEGAPIXELS} million pixels. Make it smaller."


class Cleaned(bytes):
    """What `clean` wrote, which needs no second cleaning."""

    ending: str

    @classmethod
    def of(cls, data: bytes, ending: str) -> "Cleaned":
        cleaned = cls(data)
        cleaned.ending = ending
        return cleaned


def clean(data: bytes) -> Cleaned:
    """Goes by what the bytes are, whatever the file is called. Raises `UnfitPicture`."""
    if isinstance(data, Cleaned):
        return data
    if len(data) > MAX_BYTES:
        raise UnfitPicture(f"A picture may be at most {MAX_MB} MB. Make it smaller.")
    if data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        return Cleaned.of(clean_svg(data, _embedded), "svg")
    return _clean_raster(data)


def _embedded(data: bytes) -> tuple[str, bytes]:
    cleaned = _clean_raster(data)
    return MEDIA_TYPES[cleaned.ending], cleaned


def _clean_raster(data: bytes) -> Cleaned:
    from PIL import Image, ImageOps  # few processes ever need it

    try:
        with warnings.catch_warnings(action="ignore"):  # of large sizes and of damaged metadata
            opened = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"])
            if opened.width * opened.height > MAX_MEGAPIXELS * 1_000_000:
                raise UnfitPicture(_TOO_MANY_PIXELS)
            ending = _ENDINGS[opened.format or ""]
            opened.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
            image = ImageOps.exif_transpose(opened)
        if image.mode.startswith("I"):  # 16 bits a pixel, which `convert` would clip to white
            image = image.point(lambda level: level / 257).convert("L")
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    except Image.DecompressionBombError:
        raise UnfitPicture(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError):
        raise UnfitPicture(
            "This is not a PNG, JPEG, WebP or SVG picture, or it is damaged. Save it as a PNG."
        ) from None
    image.info.clear()  # the camera, the place, comments and the like
    written = io.BytesIO()
    image.save(written, MEDIA_TYPES[ending].removeprefix("image/"), quality=88)
    return Cleaned.of(written.getvalue(), ending)
