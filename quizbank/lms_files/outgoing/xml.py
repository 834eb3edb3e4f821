"""Building XML, so that text is escaped by the library and never by hand."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Nest new elements along `path`. The last takes the text and attributes, and is returned."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def serialise(root: Element) -> bytes:
    indent(root)
    body = _NOT_IN_XML.sub("", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()
