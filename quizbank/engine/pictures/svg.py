"""Copies from an SVG only what draws, so that it can run nothing and fetch nothing anywhere."""

import base64
import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

MAX_SVG_MB = 1
MAX_DEPTH = 60
MAX_EMBEDDED = 10

Embed = Callable[[bytes], tuple[str, bytes]]  # a picture inside it, cleaned, with its media type

_SVG = "http://www.w3.org/2000/svg"
_SAME_AS = {
    "{http://www.w3.org/1999/xlink}href": "href",
    "{http://www.w3.org/XML/1998/namespace}space": "xml:space",
}
_DRAWING = re.compile(
    r"svg|g|a|switch|defs|symbol|use|style|path|rect|circle|ellipse|line|polyline|polygon|text"
    r"|tspan|textPath|image|marker|pattern|clipPath|mask|(?:linear|radial)Gradient|stop|filter"
    r"|fe(?!Image)[A-Za-z]+"
)
_ATTRIBUTE = re.compile(r"(?!on|data-)[a-z][a-z0-9-]*|xml:space", re.IGNORECASE)
_REACHES_OUT = re.compile(r"""url\((?!\s*["']?#)|@import|image-set|javascript:|\\""", re.IGNORECASE)
_CSS_AT_RULE = re.compile(r"@font-face\s*\{[^{}]*\}|@import[^;]*;")
_EMBEDDED = re.compile(r"data:image/\w+;base64,(.*)", re.DOTALL)


class UnfitPicture(Exception):
    """Its message is for the person who gave the picture."""


def clean_svg(data: bytes, embed: Embed) -> bytes:
    if len(data) > MAX_SVG_MB * 1_000_000:
        raise UnfitPicture(f"An SVG may be at most {MAX_SVG_MB} MB. Save it as a PNG.")
    try:
        root = fromstring(data)
        if _name(root) != "svg":
            raise UnfitPicture("This is not an SVG picture. Save it as a PNG.")
        if sum(_name(each) == "image" for each in root.iter()) > MAX_EMBEDDED:
            raise UnfitPicture(f"An SVG may hold {MAX_EMBEDDED} other pictures. Save it as a PNG.")
        copy = _copy(root, embed, depth=1)
    except (ParseError, DefusedXmlException, ValueError, LookupError):
        raise UnfitPicture("This SVG cannot be read. Save it as a plain SVG, or a PNG.") from None
    copy.set("xmlns", _SVG)
    return tostring(copy, encoding="unicode").encode()


def _name(element: Element) -> str:
    return element.tag.removeprefix(f"{{{_SVG}}}")


def _copy(element: Element, embed: Embed, depth: int) -> Element:
    if depth > MAX_DEPTH:
        raise UnfitPicture(f"This SVG is nested over {MAX_DEPTH} levels deep. Save it as a PNG.")
    name = _name(element)
    copy = Element("g" if name == "a" else name)
    copy.text, copy.tail = element.text, element.tail
    if name == "style":
        rules = _CSS_AT_RULE.sub("", element.text or "")
        copy.text = "" if _REACHES_OUT.search(rules) else rules
        return copy
    for written, value in element.attrib.items():
        key = _SAME_AS.get(written, written)
        if key == "href" and name == "image" and (inside := _EMBEDDED.fullmatch(value)):
            media_type, data = embed(base64.b64decode(inside[1]))
            copy.set(key, f"data:{media_type};base64,{base64.b64encode(data).decode()}")
        elif key.lower() == "href":
            copy.attrib |= {key: value} if value.startswith("#") else {}
        elif _ATTRIBUTE.fullmatch(key) and key != "content" and not _REACHES_OUT.search(value):
            copy.set(key, value)  # a diagram editor keeps its whole file in `content`
    drawn = [each for each in element if _DRAWING.fullmatch(_name(each))]
    copy.extend([_copy(each, embed, depth + 1) for each in drawn])
    return copy
