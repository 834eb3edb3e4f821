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
        |  \\. | \$\$ .+? \$\$ | \$ (?: [^\\$] | \\. )+ \$
        |  (?<!`) (?P<ticks> `++ ) .+? (?P=ticks)
    """,
    re.VERBOSE | re.DOTALL,
)
_SURELY_MATHS = re.compile(r"^\s|=|\\[A-Za-z]")
_WORDS = re.compile(r"[A-Za-z]+ [a-z]{2,} [a-z]{2,}")
_ALGEBRA = re.compile(r"[+^{]|(?<!\\)[_<>|]| - ")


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
    r"""`\[2 marks\]`, `\[0, 1\]` and `x\[i+1\]` are Markdown for plain square brackets."""
    inside, before = found["display"], found.string[max(0, found.start() - 1) : found.start()]
    if _WORDS.match(inside):
        return False
    is_list_or_index = "," in inside or before.isalnum() or before == "]"
    return bool(_SURELY_MATHS.search(inside) or (_ALGEBRA.search(inside) and not is_list_or_index))
