"""Highlighting for a block of code that names its language."""

import re
from html import escape
from itertools import groupby

LANGUAGES = {
    *("python", "py", "python3", "pycon", "r", "sql", "c", "cpp", "c++", "java", "javascript"),
    *("js", "julia", "matlab", "octave", "bash", "sh", "json", "yaml"),
}
_LONGEST_HIGHLIGHTED = 5_000
_CLASSES = {"Comment": "c", "Keyword": "k", "Word": "k", "String": "s", "Number": "n"}
_MARK_OR_CHARACTER = re.compile("\ue000\\d+\ue001|.", re.DOTALL)


def highlighted(code: str, language: str) -> str:
    """Safe HTML. A mark that stands for a placeholder is read as a digit, and kept whole."""
    if language.lower() not in LANGUAGES or len(code) > _LONGEST_HIGHLIGHTED:
        return escape(code)
    from pygments.lexers import get_lexer_by_name  # few questions have code

    units = _MARK_OR_CHARACTER.findall(code)
    plain = "".join(unit if len(unit) == 1 else "0" for unit in units)
    classes = [""] * len(units)
    for start, token, text in get_lexer_by_name(language).get_tokens_unprocessed(plain):
        name = next((_CLASSES[word] for word in token if word in _CLASSES), "")
        classes[start : start + len(text)] = [name] * len(text)
    html = ""
    for name, run in groupby(zip(classes, units, strict=False), key=lambda pair: pair[0]):
        text = escape("".join(unit for _, unit in run))
        html += f'<span class="{name}">{text}</span>' if name else text
    return html
