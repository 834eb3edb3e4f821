r"""LaTeX as teachers type it, `\(x\)` and `\textbf{x}`, rewritten as dollars and Markdown."""

import re

from ..expressions.notation.brackets import SLOT
from ..expressions.notation.scanner import Placeholder

# Each environment that may stand bare, and its form inside a formula, which has no numbering.
_ENVIRONMENTS = {
    **dict.fromkeys(["align", "flalign", "eqnarray", "split", "aligned"], "aligned"),
    **dict.fromkeys(["gather", "multline", "gathered"], "gathered"),
    **dict.fromkeys(["equation", "displaymath"], ""),
    **{name: name for name in ("array", "cases", "matrix", "bmatrix", "pmatrix", "vmatrix")},
}
_EMPHASIS = {"textbf": "**", "textit": "*", "emph": "*", "texttt": "`"}
_WRITTEN = re.compile(
    rf"""  \\\( (?P<inline> (?: [^\\] | \\[^()] )+ ) \\\)
        |  \\\[ (?P<display> (?: [^\\] | \\[^\[\]] )+ ) \\\]
        |  \\begin\{{ (?P<name> (?:{"|".join(_ENVIRONMENTS)}) \*? ) \}}
           (?P<body> (?: (?!\\begin\{{(?P=name)\}}) . )*? ) \\end\{{ (?P=name) \}}
        |  \\(?P<style> {"|".join(_EMPHASIS)} ) \{{ (?P<words> [^{{}}\n$\\]+ ) \}}
        |  \\. | (?P<ticks> `++ ) .+? (?P=ticks) | \$\$ .+? \$\$ | \$ (?: [^\\$] | \\. )+ \$
    """,
    re.VERBOSE | re.DOTALL,
)
_MATHEMATICAL = re.compile(r"^\s|[=+/^<>{|]|(?<!\\)_|\\[A-Za-z]| - ")


def with_dollars(parts: list[str | Placeholder]) -> list[str | Placeholder]:
    """The same text on the same lines. Code, and maths in dollars already, stay as they are."""
    joined = "".join(part if isinstance(part, str) else SLOT for part in parts)
    if "\\" not in joined:
        return parts
    first, *rest = _WRITTEN.sub(_rewritten, joined).split(SLOT)
    placeholders = (part for part in parts if isinstance(part, Placeholder))
    return [first, *(part for pair in zip(placeholders, rest, strict=True) for part in pair)]


def _rewritten(found: re.Match[str]) -> str:
    if found["inline"] and found["inline"].strip():
        return f"${found['inline'].strip(' ')}$"
    if found["display"] and _is_maths(found):
        return f"$${found['display']}$$"
    if found["name"]:
        name = _ENVIRONMENTS[found["name"].rstrip("*")]
        body = found["body"].replace("&=&", "&=").replace("& = &", "&=")
        return rf"$$\begin{{{name}}}{body}\end{{{name}}}$$" if name else f"$${body}$$"
    if found["style"]:
        fence = _EMPHASIS[found["style"]]
        return f"{fence}{found['words'].strip()}{fence}"
    return found[0]


def _is_maths(found: re.Match[str]) -> bool:
    r"""`\[2 marks\]` within a line is Markdown for plain square brackets."""
    before = found.string[: found.start()].rstrip(" ")[-1:]
    after = found.string[found.end() :].lstrip(" ")[:1]
    return (before in "\n" and after in "\n") or bool(_MATHEMATICAL.search(found["display"]))
