"""What LaTeX commands take, learnt by asking math-core so that no list of them can go stale."""

import re
from functools import lru_cache

from math_core import LatexError, LatexToMathML

TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S", re.DOTALL)
_MOST_ARGUMENTS = 3
_CLOSING_TAGS = re.compile(r"(?:</\w+>)+$")
# From packages that teachers load without thinking, and that math-core and MathJax lack.
_SAME_AS = {
    **dict.fromkeys([r"\mathds", r"\mathbbm"], r"\mathbb"),
    **dict.fromkeys([r"\mbox", r"\textnormal"], r"\text"),
    **dict.fromkeys([r"\pmb", r"\mathbold"], r"\boldsymbol"),
    **dict.fromkeys([r"\nicefrac", r"\sfrac"], r"\tfrac"),
    r"\hdots": r"\ldots",
}
_COMMAND = re.compile(r"\\[A-Za-z]+|\\.")


def standard(latex: str) -> str:
    return _COMMAND.sub(lambda found: _SAME_AS.get(found[0], found[0]), latex)


def to_mathml(latex: str, *, block: bool = False) -> str:
    """A converter costs nothing to make, and a shared one would stay locked after a panic."""
    return LatexToMathML(fancy_error=False).convert_with_local_state(latex, displaystyle=block)


def _converted(latex: str) -> str | None:
    try:
        return to_mathml(latex)
    except LatexError:
        return None


@lru_cache(maxsize=4096)
def argument_count(token: str) -> int | None:
    """How many arguments a token takes, or None if they are of a special kind or it is unknown."""
    if token in ("^", "_"):
        return 1
    if not token[1:].isalpha():
        return 0
    for count in range(_MOST_ARGUMENTS + 1):
        if _converted(token + "{1}" * count) is not None:
            return count
    return None


@lru_cache(maxsize=4096)
def wraps_the_rest(token: str) -> bool:
    r"""Whether a command may enclose all that follows it in its group, as `\displaystyle` does."""
    count = argument_count(token)
    if count is None:
        return True
    if not token[1:].isalpha():
        return False
    use = f"{token}{'{1}' * count} x + x "
    once, twice = (_CLOSING_TAGS.search(_converted(use * times) or "") for times in (1, 2))
    return not once or not twice or len(twice[0]) > len(once[0])


@lru_cache(maxsize=4096)
def is_operator(token: str) -> bool:
    """Whether a token is set as an operator, a relation or punctuation, not as an operand."""
    return re.match(r"<math><mi>a</mi><mo\b", _converted(f"a {token} b") or "") is not None


@lru_cache(maxsize=4096)
def is_letter(token: str) -> bool:
    r"""Whether a command is one plain character, as `\alpha` and `\top` are."""
    return re.fullmatch(r"<math><mi[^>]*>.</mi></math>", _converted(token) or "") is not None
