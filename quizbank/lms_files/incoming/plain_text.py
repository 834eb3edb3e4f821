"""Text from a file, written so that it is still text in Markdown or in maths."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]$|<>&#~{]")
_INVISIBLE = re.compile("[\x00\x03-\x08\x0e-\x1b\x7f-\x9f\ue000\ue001\ufeff\ufffe\uffff]")
_IN_MATHS = {sign: "\\" + sign for sign in "{}#%&_$"}
_IN_MATHS |= {"\\": r"\backslash ", "~": r"\sim ", "^": r"\wedge ", "√": r"\surd "}
_IN_MATHS |= dict.fromkeys("\u2061\u2062\u2063\u2064", "")  # MathML's invisible operators


def visible(text: str) -> str:
    """Without control characters, and with each run of white space as one space."""
    return _INVISIBLE.sub("", re.sub(r"\s+", " ", text))


def as_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", visible(text))


def as_latex(text: str) -> str:
    return visible(text).translate(str.maketrans(_IN_MATHS))
