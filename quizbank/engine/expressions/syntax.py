"""From the text of an expression to its tree, with errors that a non-programmer can act on."""

import ast
import re
import threading

from .errors import ExpressionError
from .meter import MAX_SOURCE, MAX_SYNTAX_DEPTH
from .notation.scanner import QUOTED, refuse_control_characters

_PARSING = threading.Lock()  # on Python 3.11, two threads in ast.parse can raise SystemError
_STRING = re.compile(rf"((?<!\w)[rRfF]{{1,2}})?(?<!\\)({QUOTED})", re.DOTALL)
_STRING_OR_CARET = re.compile(rf"{_STRING.pattern}|\^", re.DOTALL)
_BACKSLASHES = re.compile(r"""\\\\\\\\|\\\\(?=\S)|\\["']|(\\)""")
_OPERATOR = re.compile(r"\*\*|[-+*/%@~&|^<>.(\[{]|\b(?:not|if|lambda|await|yield)\b")
_MAX_OPERATORS = 1_000
# Python reads `2if`, but warns of it in the log.
_WORD_ON_A_NUMBER = re.compile(r"(?<![\w.])\.?\d[\w.]*?(and|else|for|i[fns]|not|or)")
_ADVICE = [
    (r"\blambda\b", "`lambda` is a reserved word. Call the variable `lam`."),
    (r"\{\{", "Write a name bare here: `{{ }}` is only for text."),
    (r"[−×÷≤≥≠·]", "Type operators in plain characters: `-`, `*`, `/`, `<=`, `>=`, `!=`."),
    (r"&&|\|\||!(?!=)", "Write `and`, `or` and `not` in words."),
    (r"(?<![\w.])\d++\.?\d*+(?![eE][-+]?\d)[A-Za-z(]", "Write `*` to multiply: `2 * x`, not `2x`."),
    (r"^\s*=(?!=)", "Leave out the `=` at the start."),
    (r"^[^(]*(?<![=!<>])=(?!=)", "Write `==` to test whether two values are equal."),
]


def parse(source: str) -> ast.expr:
    if len(source) > MAX_SOURCE:
        raise ExpressionError(f"An expression can have at most {MAX_SOURCE:,} characters.")
    if not source.strip():
        raise ExpressionError("The expression is empty.")
    refuse_control_characters(source)
    code = _STRING.sub('""', source)
    formatted = [text for prefix, text in _STRING.findall(source) if "f" in prefix.lower()]
    if joined := _WORD_ON_A_NUMBER.search(" ".join([code, *formatted])):
        raise ExpressionError(f"Put a space between the number and `{joined[1]}`.")
    # Python's parser recurses on the C stack, so a long chain must not reach it.
    if len(_OPERATOR.findall(re.sub(r"\d\.\d", "0", source))) > _MAX_OPERATORS:
        raise _too_deep()
    prepared = _STRING_OR_CARET.sub(_as_python, source).rstrip()
    try:
        bracketed = f"({prepared}\n)" if "\n" in prepared else prepared.lstrip()
        with _PARSING:
            tree = ast.parse(bracketed, mode="eval").body
    except SyntaxError as error:
        line = min((error.lineno or 1) - 1, prepared.count("\n"))
        raise ExpressionError(_explain(error, code), max(line, 0)) from None
    except (RecursionError, MemoryError):
        raise _too_deep() from None
    _check_depth(tree)
    return tree


def _as_python(found: re.Match[str]) -> str:
    return "**" if found[0] == "^" else _keep_backslashes(found)


def _keep_backslashes(literal: re.Match[str]) -> str:
    r"""Strings hold LaTeX, so "\beta" must not begin with a backspace. "\\beta" is the same."""
    prefix, quoted = literal[1] or "", literal[2].replace("\n", " ")
    if "r" not in prefix.lower():
        quoted = _BACKSLASHES.sub(lambda found: r"\\" if found[1] else found[0], quoted)
    # A string may run over several lines; what follows it keeps its line number.
    return prefix + quoted + "\n" * literal[2].count("\n")


def _explain(error: SyntaxError, code: str) -> str:
    if "too many nested" in error.msg:
        return _too_deep().message
    for pattern, advice in _ADVICE:
        if re.search(pattern, code):
            return advice
    reason = error.msg.split(" (detected")[0].split(";")[0].rstrip(".")
    if reason == "invalid syntax":
        reason = "look for a missing operator, comma or bracket, or for words without quotes"
    return f"This expression cannot be read: {reason}{'' if reason.endswith('?') else '.'}"


def _check_depth(tree: ast.AST) -> None:
    level = [tree]
    for _ in range(MAX_SYNTAX_DEPTH):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> ExpressionError:
    return ExpressionError("This expression is too intricate. Split it into several variables.")
