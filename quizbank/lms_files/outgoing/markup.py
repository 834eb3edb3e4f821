"""Our HTML, made fit for another site.

Moodle and Canvas both set LaTeX with MathJax, and both may strip inline MathML and SVG. So each
formula goes back to its LaTeX, and each figure becomes a file.
"""

import hashlib
import re
from html import escape

from quizbank.bank import pictures
from quizbank.engine.compiled import Passage, Scope
from quizbank.engine.expressions.notation.scanner import find_stretches
from quizbank.engine.pictures.references import ADDRESS
from quizbank.engine.text.maths import percent_escaped

_SPECIAL = re.compile(
    r"(?P<maths><math[ >].*?</math>)"
    r"|<figure>(?P<svg><svg .*?</svg>)</figure>"
    rf'|<img src="{ADDRESS}(?P<picture>[^"]+)"'
    r"|(?P<tag><[^>]*>)"
    r"|(?P<delimiter>\\(?=[(\[])|\$(?=\$))",
    re.DOTALL,
)
_DESCRIPTION = re.compile(r'aria-label="([^"]*)"')
_PLAIN_TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse">'


class Markup:
    """Converts the texts of one file, and keeps their figures and pictures by file name."""

    def __init__(self, figure_folder: str) -> None:
        self.figure_folder = figure_folder
        self.figures: dict[str, bytes] = {}

    def convert(self, html: str, passage: Passage, scope: Scope) -> str:
        """`html` is how `passage` renders. Its Markdown has the same formulas in the same order."""
        stretches = find_stretches([passage.markdown(scope)]) if "<math" in html else []
        formulas = (stretch for stretch in stretches if stretch.is_maths)

        def replace(found: re.Match[str]) -> str:
            if found["maths"]:
                formula = next(formulas)
                return _for_mathjax("".join(map(str, formula.parts)), formula.fence)
            if found["svg"]:
                return self._figure(found["svg"])
            if found["picture"]:
                return self._picture(found["picture"])
            if found["delimiter"]:  # prose, which MathJax must not take for the start of maths
                return f"<span>{found[0]}</span>"
            return _PLAIN_TABLE if found[0] == "<table>" else found[0]

        return _SPECIAL.sub(replace, html)

    def _picture(self, name: str) -> str:
        if name not in self.figures:
            self.figures[name] = bytes(pictures.named([name])[name].data)
        return f'<img src="{self.figure_folder}/{name}"'

    def _figure(self, svg: str) -> str:
        name = f"figure-{hashlib.sha256(svg.encode()).hexdigest()[:16]}.svg"
        self.figures[name] = svg.encode()
        description = _DESCRIPTION.findall(svg)[0]
        return f'<div><img src="{self.figure_folder}/{name}" alt="{description}" /></div>'


def _for_mathjax(latex: str, fence: str) -> str:
    latex = percent_escaped(latex)
    latex = escape(" ".join(latex.split()), quote=False)
    return rf"\({latex}\)" if fence == "$" else f"$${latex}$$"
