"""Finding the placeholders and the maths in a text."""

import re
from dataclasses import dataclass

from ..errors import ExpressionError
from .numbers import PLAIN, Format, read_format

QUOTED = r""""(?>(?:\\.|[^"\\])*)"|'(?>(?:\\.|[^'\\])*)'"""
_OPENING = re.compile(r"\\[\\{]|\{\{(?=\s)")
_BODY = re.compile(rf"""((?>(?:{QUOTED}|(?!\s\}}\}})[^"'])*)\s)\}}\}}""", re.DOTALL)
_FORMAT = re.compile(r":\s*([^\s:'\"()\[\]]*)\s*$")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ue000\ue001\ufffe\uffff]")
_MARK = re.compile(r"\\.|`+|\$\$?|\n[ \t]*(?=\n)", re.DOTALL)
_SURELY_LATEX = re.compile(r"\\[a-zA-Z ]|[\^_]")
# Maths that has run past its own line, and ends where other maths seems to start.
_RUNS_ON = {
    "$": re.compile(r"\n(?:.*[ (*])?\Z"),
    "$$": re.compile(r"(?<!\\)\$|\n\s*\n|\.\n.*[a-z]{3} [a-z]"),
}
# Each is matched from just before an opening dollar, with every placeholder written as a digit.
_PRICES = re.compile(
    r"""  ..      \$ [0-9.][^$]*                  \$ \.?[0-9]  # $5 to $10
        | ..      \$ \s[0-9][^$]*\s               \$ \s?[0-9]  # $ 5 to $ 10
        | .[0-9]  \$ [^$]*[0-9]                   \$           # 5$ to 10$
        | [0-9]\s \$ [^$]*[a-z]\s[0-9.,]+\s       \$           # 5 $ to 10 $
        | ..      \$ [^\s$][^$]*\s[A-Za-z]{2,}\s  \$           # $x or $y
    """,
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class Placeholder:
    source: str
    format: Format
    line: int


@dataclass(frozen=True)
class Stretch:
    """A run of prose, code or maths. `fence` is what encloses it: nothing, backticks or dollars."""

    fence: str
    parts: tuple[str | Placeholder, ...]
    line: int

    @property
    def is_maths(self) -> bool:
        return self.fence.startswith("$")


def refuse_control_characters(source: str) -> None:
    if found := _CONTROL.search(source):
        raise ExpressionError(
            f"There is an invisible character here (U+{ord(found[0]):04X}). In YAML, double quotes "
            r"turn `\beta` or `\frac` into one: use single quotes, or none.",
            source.count("\n", 0, found.start()),
        )


def find_placeholders(source: str) -> list[str | Placeholder]:
    parts: list[str | Placeholder] = []
    done = position = 0
    while opening := _OPENING.search(source, position):
        position = opening.end()
        if opening[0] != "{{":
            continue
        line = source.count("\n", 0, position)
        body = _BODY.match(source, position)
        if not body or re.search("[{}]", re.sub(QUOTED, "", body[1], flags=re.DOTALL)):
            raise ExpressionError(
                "This placeholder is not closed. It ends with a space and `}}`, as in `{{ x }}`, "
                "and holds no other braces.",
                line,
            )
        parts += [source[done : opening.start()], _placeholder(body[1], line)]
        done = position = body.end()
    return [*parts, source[done:]]


def _placeholder(body: str, line: int) -> Placeholder:
    found = _FORMAT.search(body)
    if not found:
        return Placeholder(body, PLAIN, line)
    try:
        line_breaks = "\n" * found[0].count("\n")
        return Placeholder(body[: found.start()] + line_breaks, read_format(found[1]), line)
    except ExpressionError as error:
        raise error.below(line) from None


def find_stretches(parts: list[str | Placeholder]) -> list[Stretch]:
    """Split a text at its dollars and backticks. Those inside a placeholder do not count."""
    stretches: list[Stretch] = []
    current: list[str | Placeholder] = []
    fence, line, first_line = "", 0, 0
    backticks_ahead = sum(part.count("`") for part in parts if isinstance(part, str))
    for part in parts:
        if isinstance(part, Placeholder):
            current.append(part)
            line += part.source.count("\n")
            continue
        done = position = 0
        while mark := _MARK.search(part, position):
            # In `$a$$b$` the first of the two dollars closes the maths.
            token = "$" if fence == "$" and mark[0] == "$$" else mark[0]
            position = mark.start() + len(token)
            backticks_ahead -= token.count("`")
            if token[0] == "\n" and fence == "$":
                raise _unclosed(fence, first_line, stretches)
            opens = token[0] == "$" or (token[0] == "`" and backticks_ahead >= len(token))
            if token == fence or (opens and not fence):
                current.append(part[done : mark.start()])
                stretches.append(Stretch(fence, tuple(current), first_line))
                line = first_line = line + part.count("\n", done, position)
                current, done, fence = [], position, "" if fence else token
        current.append(part[done:])
        line += part.count("\n", done)
    if fence:
        raise _unclosed(fence, first_line, stretches)
    return [*stretches, Stretch("", tuple(current), first_line)]


def refuse_prices(stretches: list[Stretch]) -> None:
    """Two dollar signs in prose would otherwise set the words between them as maths."""
    texts = ["".join(p if isinstance(p, str) else "0" for p in each.parts) for each in stretches]
    for place, stretch in enumerate(stretches):
        if stretch.fence != "$" or _SURELY_LATEX.search(texts[place]):
            continue
        before, inside, after = texts[place - 1 : place + 2]
        if _PRICES.match(f"{before[-2:]:>2}${inside}${after[:2]}"):
            raise ExpressionError(
                r"The text between two dollar signs here would be set as maths. For a dollar sign, "
                r"write `\$`. If it is maths, put no space before its closing `$` and no number "
                "straight after it.",
                stretch.line,
            )


def _unclosed(fence: str, line: int, earlier: list[Stretch]) -> ExpressionError:
    if fence.startswith("`"):
        return ExpressionError("This code has no closing backtick.", line)
    # After a missing dollar the rest pair off wrongly, so the one left over is seldom at fault.
    for stretch in earlier:
        text = "".join(part if isinstance(part, str) else "0" for part in stretch.parts)
        if stretch.is_maths and _RUNS_ON[stretch.fence].search(text):
            fence, line = stretch.fence, stretch.line
            break
    return ExpressionError(
        rf"This maths has no closing `{fence}`. For a dollar sign, write `\$`.", line
    )
