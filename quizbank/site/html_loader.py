"""Reads the pages' sources without their indentation, which would weigh on every response."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_BLOCK = r"(?:d[dt]|h\d|li|p|t[dh])\b"
_VERBATIM = re.compile(r"(<pre\b.*?</pre>|<textarea\b.*?</textarea>)", re.DOTALL)
_EDGE_OF_A_BLOCK = re.compile(rf"(<{_BLOCK}[^<>]*(?<=\S)>)\s*\n\s*|\s*\n\s*(?=</{_BLOCK})")
_LINE_BREAK = re.compile(r"\s*\n\s*")


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        if not origin.name.endswith(".html"):
            return source
        pieces = _VERBATIM.split(source)
        pieces[::2] = [
            _LINE_BREAK.sub(" ", _EDGE_OF_A_BLOCK.sub(r"\1", piece)) for piece in pieces[::2]
        ]
        return "".join(pieces)
