"""LaTeX to MathML, behind a guard: math-core overflows the stack on deep nesting."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from html import unescape

from math_core import LatexError

from ..expressions import ExpressionError
from ..expressions.notation.commands import CONVERTER, TOKEN, argument_count, wraps_the_rest
from ..expressions.notation.scanner import refuse_control_characters

MAX_LENGTH = 6_000
MAX_DEPTH = 40  # on a 128 KB stack math-core survives about 60 levels

_REFUSED = re.compile(
    r"\\(?:(?P<macro>[gex]?def|let|futurelet|global|(?:re)?new[a-z]+(?<!newline)|providecommand"
    r"|Declare[A-Za-z]+)|label|(?:eq)?ref|href|url|m?kern|[hm]skip|mspace|raisebox|genfrac|above"
    r"|hspace(?!\{\d(?:\.\d+)?(?:em|ex|pt|mm)\}))(?![A-Za-z])|\\\\"
)
_ESCAPE_OR_PERCENT = re.compile(r"\\.|%", re.DOTALL)
_NAMED_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot);)[A-Za-z]+;")
_LINK_OR_ID = re.compile(r"<a\b|<[^>]* id=")
_OPENERS = {"{": "}", r"\left": r"\right", r"\begin": r"\end"}
_FLAT = re.compile(r"\\(?:[bB]igg?[lrm]?|middle|(?:no)?limits|hline|hdashline|hspace|right|end)")


def mathml(latex: str, *, block: bool = False) -> str:
    """MathML that is safe on a page and well-formed as XML, or ExpressionError."""
    if len(latex) > MAX_LENGTH:
        raise ExpressionError(f"A formula can have at most {MAX_LENGTH:,} characters.")
    refuse_control_characters(latex)
    _refuse_commands(latex)
    _check_depth(latex)
    if "%" in latex:
        # LaTeX would take the rest of the line for a comment.
        latex = _ESCAPE_OR_PERCENT.sub(lambda found: found[0].rjust(2, "\\"), latex)
    try:
        markup = CONVERTER.convert_with_local_state(latex, displaystyle=block)
    except LatexError as error:
        raise _explain(error, latex) from None
    if (" id=" in markup or "<a" in markup) and _LINK_OR_ID.search(markup):
        raise ExpressionError("Maths cannot hold links or labels.")
    return _NAMED_ENTITY.sub(lambda entity: unescape(entity[0]), markup)


def _refuse_commands(latex: str) -> None:
    for found in _REFUSED.finditer(latex):
        if found[0] != r"\\":
            reason = "define commands" if found["macro"] else "link, label or move things"
            raise ExpressionError(
                f"`{found[0]}` is not allowed: maths cannot {reason}.",
                latex.count("\n", 0, found.start()),
            )


@dataclass
class _Group:
    closer: str
    depth: int
    # For each command still being read, outermost first, how many arguments it is owed.
    owed: list[int] = field(default_factory=list)

    def complete_argument(self) -> None:
        while self.owed:
            self.owed[-1] -= 1
            if self.owed[-1]:
                return
            self.owed.pop()


@lru_cache(maxsize=4096)
def _nesting(token: str) -> int | None:
    """The arguments that a token waits for, or None if it stays open to the end of its group."""
    if _FLAT.fullmatch(token):
        return 0
    return None if wraps_the_rest(token) else argument_count(token)


def _check_depth(latex: str) -> None:
    """Refuse what might nest past MAX_DEPTH. When in doubt this counts a level."""
    if sum(map(latex.count, "\\{[^_")) <= MAX_DEPTH:
        return
    group = _Group("", 0)
    outer: list[_Group] = []
    for token in TOKEN.findall(latex):
        if token == group.closer:
            group = outer.pop()
            # The name or delimiter after \end or \right completes that argument instead.
            if token == "}":
                group.complete_argument()
            continue
        if token in _OPENERS or (token == "[" and group.owed):
            outer.append(group)
            group = _Group(_OPENERS.get(token, "]"), group.depth + len(group.owed) + 1)
        elif (arguments := _nesting(token)) is None:
            group.depth += 1 + len(group.owed)
        elif arguments:
            group.owed.append(arguments)
        else:
            if group.owed and token != "*":
                group.complete_argument()
            continue
        if group.depth + len(group.owed) > MAX_DEPTH:
            raise ExpressionError("This maths is nested too deeply.")


def _explain(error: LatexError, latex: str) -> ExpressionError:
    offset, _, reason = str(error).partition(": ")
    position = len(latex.encode()[: int(offset)].decode(errors="ignore"))
    near = " ".join(latex[max(0, position - 15) : position + 20].split())
    return ExpressionError(
        f"This maths cannot be read near `{near}`. {reason}", latex.count("\n", 0, position)
    )
