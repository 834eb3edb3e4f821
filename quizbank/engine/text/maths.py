"""LaTeX to MathML, behind a guard against what would crash math-core or escape the formula."""

import re
from html import unescape

from math_core import LatexError

from ..expressions import ExpressionError
from ..expressions.notation.commands import to_mathml
from ..expressions.notation.scanner import refuse_control_characters
from .nesting import check_nesting

MAX_LENGTH = 6_000

_REFUSED = re.compile(
    r"\\(?:(?P<macro>[gex]?def|let|futurelet|global|(?:re)?new[a-z]+(?<!newline)|providecommand"
    r"|Declare[A-Za-z]+)|label|(?:eq)?ref|href|url|m?kern|[hm]skip|mspace|raisebox|genfrac|above"
    r"|[bB]ra(?:ket)?|[kK]et"
    r"|hspace(?!\{\d(?:\.\d+)?(?:em|ex|pt|mm)\}))(?![A-Za-z])|\\\\"
)
_ESCAPE_OR_PERCENT = re.compile(r"\\.|%", re.DOTALL)
_NAMED_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot);)[A-Za-z]+;")
_APPLIED_TO_BARE = re.compile("<mo>\u2061</mo>(?=<m[ni]>|<mfrac>)")
_BEFORE_NUMBER = re.compile(r'rspace="0"(?=>[a-z]+</mo>(?:<mn>\d+</mn></msub>)?<mn>)')
_ONE_WORD = re.compile("<mtext>([A-Za-z]{2,})</mtext>")
_LINK_OR_ID = re.compile(r"<a\b|<[^>]* id=")


def percent_escaped(latex: str) -> str:
    """After a bare %, LaTeX would take the rest of the line for a comment."""
    if "%" not in latex:
        return latex
    return _ESCAPE_OR_PERCENT.sub(lambda found: found[0].rjust(2, "\\"), latex)


def mathml(latex: str, *, block: bool = False) -> str:
    """MathML that is safe on a page and well-formed as XML, or ExpressionError."""
    if len(latex) > MAX_LENGTH:
        raise ExpressionError(f"A formula can have at most {MAX_LENGTH:,} characters.")
    refuse_control_characters(latex)
    _refuse_commands(latex)
    check_nesting(latex)
    latex = percent_escaped(latex)
    try:
        markup = to_mathml(latex, block=block)
    except LatexError as error:
        raise _explain(error, latex) from None
    if (" id=" in markup or "<a" in markup) and _LINK_OR_ID.search(markup):
        raise ExpressionError("Maths cannot hold links or labels.")
    return _respaced(_NAMED_ENTITY.sub(lambda entity: unescape(entity[0]), markup))


def _respaced(markup: str) -> str:
    # A placeholder's braces cost `\ln` its gap, and MathML takes text beside a sign for padding.
    markup = _APPLIED_TO_BARE.sub('<mo lspace="0.1667em">\u2061</mo>', markup)
    markup = _BEFORE_NUMBER.sub('rspace="0.1667em"', markup)  # as it is written inside a table
    # The font cannot stretch the line of `\overline`, so a border draws it.
    markup = markup.replace('<mo stretchy="true">\u0332</mo>', '<mo class="rule">_</mo>')
    return _ONE_WORD.sub(r"<mi>\1</mi>", markup) if "<mtext>" in markup else markup


def _refuse_commands(latex: str) -> None:
    for found in _REFUSED.finditer(latex):
        if found[0] != r"\\":
            reason = ": it cannot define commands" if found["macro"] else ""
            raise ExpressionError(
                f"`{found[0]}` is not allowed in maths{reason}.",
                latex.count("\n", 0, found.start()),
            )


def _explain(error: LatexError, latex: str) -> ExpressionError:
    offset, _, reason = str(error).partition(": ")
    position = len(latex.encode()[: int(offset)].decode(errors="ignore"))
    near = " ".join(latex[max(0, position - 15) : position + 20].split())
    return ExpressionError(
        f"This maths cannot be read near `{near}`. {reason}", latex.count("\n", 0, position)
    )
