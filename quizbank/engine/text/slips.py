"""What a text can hold and still be shown, but only by mistake. The publish check refuses these."""

import re
from collections.abc import Collection, Iterator

from ..expressions import ExpressionError
from ..expressions.notation.scanner import Stretch

_HOLE = "\ue000"
_BRACED = re.compile(r"(?<!\\)(\{\{?)([^{}\n\ue000]{1,80})(\}\}?)")
_TIGHT = re.compile(r"\{\{([^{}\n\ue000]{1,80})\}\}")
_IDLE_BRACES = re.compile(r"(?:^|(?<=[=+(<>-])) *\{([^{}\n\ue000]{1,80})\}(?![_^'])")
_WORD = re.compile(r"(?<![\w.:])[A-Za-z]\w*+(?!\()")
_NO_EXPRESSION = re.compile(r"[\\$]|^[^(\[]*,")
_LINE_BREAK = re.compile(r"(?<![\\:])\\\\ *(?=\n)")
_GROUP = re.compile(r"\{[^{}]*\}")
_SENTENCE = re.compile(r"(?<![\w\\])[a-z]{2,}[.,]?\s+[A-Za-z]{2,}[.,]?\s+[a-z]{3,}\b")
_IN_PROSE = {
    re.compile(r"\\(?:[A-Za-z]+|[,;])"): (
        "Students would see `{0}` as it is typed. If it is maths, put it between dollar signs. For "
        "emphasis write `**bold**` or `*italic*`, and for a backslash write `\\\\`."
    ),
    re.compile(r"\\\("): "This `\\(` has no `\\)` to close it.",
    re.compile(r"\\\[(?![^\n\]]{0,1500}\])"): "This `\\[` has no `\\]` to close it.",
    re.compile(r"(?<![\w\ue000])\\\)"): "This `\\)` has no `\\(` to open it.",
    re.compile(r"!\[[^\[\]]*\] ?\["): "A picture is written `![what it shows](its-name.png)`.",
    re.compile(r"\w[_^]\{"): "`{0}` is maths, so put it between dollar signs.",
    re.compile(r"\{\{|(?<!\\)\}\}"): "A placeholder is written `{{{{ name }}}}`, with both spaces.",
    re.compile(r"</?(?:b|i|u|p|br|em|strong|sub|sup|img|table)\b[^<>\n]*>"): (
        "Students would see `{0}` as it is typed, since a text is Markdown and not HTML. Write "
        "`**bold**`, `*italic*`, `$x^2$`, or a blank line for a new paragraph."
    ),
}


def slips_in(stretches: list[Stretch], names: Collection[str]) -> Iterator[ExpressionError]:
    for stretch in stretches:
        if stretch.fence.startswith("`"):
            continue
        text = "".join(
            part if isinstance(part, str) else _HOLE + "\n" * part.source.count("\n")
            for part in stretch.parts
        )
        found = _in_maths(text, names) if stretch.is_maths else _in_prose(text, names)
        for place, message in found:
            yield ExpressionError(message, stretch.line + text.count("\n", 0, place))


def _in_prose(text: str, names: Collection[str]) -> Iterator[tuple[int, str]]:
    for found in _LINE_BREAK.finditer(text):
        yield found.start(), "Outside maths `\\\\` shows a backslash. Leave a blank line instead."
    text = text.replace("\\\\", "  ").replace("\\<", "  ")
    for found in _BRACED.finditer(text):
        if _is_expression(found[2], names):
            yield found.start(), _not_a_placeholder(found[0], found[2])
    for sign, advice in _IN_PROSE.items():
        for found in sign.finditer(text):
            yield found.start(), advice.format(found[0])


def _in_maths(text: str, names: Collection[str]) -> Iterator[tuple[int, str]]:
    for found in (*_TIGHT.finditer(text), *_IDLE_BRACES.finditer(text)):
        if _is_expression(found[1], names):
            yield found.start(), _not_a_placeholder(found[0].strip(), found[1])
    if words := _SENTENCE.search(_GROUP.sub("_", _GROUP.sub("_", text))):
        yield (
            0,
            f"The words “{' '.join(words[0].split())}” would be set as maths. Is a `$` missing? "
            "Words inside maths go in `\\text{...}`.",
        )


def _is_expression(text: str, names: Collection[str]) -> bool:
    words = _WORD.findall(text)
    return bool(words) and all(word in names for word in words) and not _NO_EXPRESSION.search(text)


def _not_a_placeholder(written: str, expression: str) -> str:
    return (
        f"`{written}` would show letters, not a value. A placeholder has two braces and a space "
        f"at each end: `{{{{ {expression.strip()} }}}}`."
    )
