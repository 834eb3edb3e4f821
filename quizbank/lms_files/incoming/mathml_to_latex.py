"""Presentation MathML as the LaTeX that a template's text takes."""

import re

from selectolax.lexbor import LexborNode

from quizbank.lms_files.incoming.plain_text import as_latex, visible

# By tag and number of children.
_LAYOUTS = {
    ("mfrac", 2): r"\frac{%(a)s}{%(b)s}",
    ("mroot", 2): r"\sqrt[{%(b)s}]{%(a)s}",
    ("msup", 2): "{%(a)s}^{%(b)s}",
    ("msub", 2): "{%(a)s}_{%(b)s}",
    ("msubsup", 3): "{%(a)s}_{%(b)s}^{%(c)s}",
    ("munder", 2): r"\underset{%(b)s}{%(a)s}",
    ("mover", 2): r"\overset{%(b)s}{%(a)s}",
    ("munderover", 3): r"\overset{%(c)s}{\underset{%(b)s}{%(a)s}}",
}
_ROWS = dict.fromkeys(["math", "mrow", "mstyle", "mpadded", "mtd", "semantics"], "%s")
_ROWS |= {"msqrt": r"\sqrt{%s}", "mphantom": r"\phantom{%s}"}
_ENCLOSURES = {"top": r"\overline{%s}", "bottom": r"\underline{%s}", "box": r"\boxed{%s}"}
_ACCENTS = {
    **dict.fromkeys("^ˆ\u0302", "hat"),
    **dict.fromkeys("¯‾―_-\u0304\u0305", "overline"),
    **dict.fromkeys("~˜\u0303", "tilde"),
    **dict.fromkeys("→⇀\u20d7", "vec"),
    **dict.fromkeys("˙.\u0307", "dot"),
}
_ZERO = re.compile(r"0(?![.\d])")
_FONTS = {"bold": "mathbf", "bold-italic": "boldsymbol", "double-struck": "mathbb"}
_FONTS |= {"script": "mathcal", "normal": "mathrm"}


class UnknownElement(Exception):
    """Leaving it out could change the formula's meaning."""


def latex_of(node: LexborNode) -> str:
    tag, attributes = node.tag or "", node.attributes
    children = [child for child in node.iter() if child.is_element_node]
    if tag == "semantics":
        for child in children:
            if "tex" in (child.attributes.get("encoding") or "").lower().partition("/")[2]:
                return child.text()
        children = children[:1]
    if tag in ("mi", "mn", "mo", "mtext", "mspace"):
        return _token(tag, node.text(), attributes.get("mathvariant") or "")
    if tag == "mover" and len(children) == 2 and children[1].text().strip() in _ACCENTS:
        return rf"\{_ACCENTS[children[1].text().strip()]}{{{latex_of(children[0])}}}"
    pieces = list(map(latex_of, children))
    match tag, pieces:
        case "mfrac", [top, bottom] if _ZERO.match(attributes.get("linethickness") or ""):
            return rf"\begin{{matrix}}{top}\\{bottom}\end{{matrix}}"
        case "mtable", _:
            return r"\begin{matrix}" + r" \\ ".join(pieces) + r"\end{matrix}"
        case "mtr", _:
            return " & ".join(pieces)
        case "mfenced", _:
            signs = {"open": "(", "close": ")", "separators": ","} | attributes
            left, right = (as_latex(signs[end] or ".") for end in ("open", "close"))
            between = as_latex((signs["separators"] or "").strip()[:1])
            return rf"\left{left} {between.join(pieces)} \right{right}"
    if (tag, len(pieces)) in _LAYOUTS:
        return _LAYOUTS[tag, len(pieces)] % dict(zip("abc", pieces, strict=False))
    row = _ENCLOSURES.get(attributes.get("notation") or "") if tag == "menclose" else _ROWS.get(tag)
    if row is None:
        raise UnknownElement(tag)
    return row % " ".join(pieces)


def _token(tag: str, text: str, font: str) -> str:
    if not visible(text).strip():
        return "" if tag == "mi" else r"\ "
    latex = as_latex(text) if tag == "mtext" else as_latex(text).strip()
    if tag == "mtext":
        return rf"\text{{{latex}}}"
    if len(latex) > 1 and latex.isalpha():
        return rf"\operatorname{{{latex}}}"
    if tag == "mn":
        latex = latex.replace(",", "{,}")
    return rf"\{_FONTS[font]}{{{latex}}}" if font in _FONTS and tag != "mo" else latex
