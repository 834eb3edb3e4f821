"""Turns YAML nodes into typed values, noting each fault and carrying on.

A faulty node gives a harmless stand-in, so that one pass finds every fault in a template,
those in its expressions and texts included. No template is returned once a fault is noted.
"""

import keyword
import re
from collections.abc import Collection
from contextlib import suppress
from fractions import Fraction

from quizbank.engine.compiled import Calculation, Compiler, Passage
from quizbank.engine.document import Items, Node, Scalar
from quizbank.engine.expressions import Expression, ExpressionError
from quizbank.engine.faults import Fault
from quizbank.engine.text import Text

MAX_NAME_LENGTH = 40
MAX_SLUG_LENGTH = 80
FLAGS = {"true": True, "yes": True, "false": False, "no": False}  # in any case

_NUMBER = re.compile(r"[-+]?(\d{1,15}/[1-9]\d{0,14}|(\d{1,40}|\d{0,40}\.\d{1,99})(e[-+]?\d\d?)?)")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_SWALLOWED_KEY = re.compile(
    r"\n *(solution(?=: )|(?:variables|require|parts|hints|solution|mistakes|steps|options)"
    r"(?=:(?: *[|>]?$| \[)))",
    re.MULTILINE,
)
_SLUG = re.compile(r"[a-z0-9]+([-_][a-z0-9]+)*")


class Reader:
    def __init__(self, faults: list[Fault]) -> None:
        self.faults = faults

    def fault(self, line: int, message: str) -> None:
        self.faults.append(Fault(line, message))

    def slip(self, line: int, message: str) -> None:
        """A fault that bars publishing, but that a published version may have."""
        self.faults.append(Fault(line, message, stops_loading=False))

    def misplaced(self, line: int, message: str, key: str = "") -> None:
        self.faults.append(Fault(line, message, key=key, of_layout=True))

    def as_string(self, node: Node, what: str) -> str:
        if not isinstance(node, Scalar):
            self.misplaced(
                node.line,
                f"{what} must be one piece of text. If it holds `: ` or starts with a bracket or "
                "a dash, put it in single quotes.",
            )
            return ""
        if not node.text.strip():
            self.fault(node.line, f"{what} is empty.")
        return node.text.strip()

    def as_slug(self, node: Node, what: str) -> str:
        text = self.as_string(node, what)
        if text and (len(text) > MAX_SLUG_LENGTH or not _SLUG.fullmatch(text)):
            example = "-".join(re.findall("[a-z0-9]+", text.lower()))[:MAX_SLUG_LENGTH].strip("-")
            self.fault(
                node.line,
                f"{what} must be at most {MAX_SLUG_LENGTH} small letters, digits and hyphens, "
                f"such as `{example or 'two-words'}`.",
            )
        return text

    def as_name(self, node: Node, what: str) -> str:
        """A name that expressions can use."""
        name = self.as_string(node, what)
        if keyword.iskeyword(name) or name in ("true", "false"):
            other = "lam" if name == "lambda" else f"{name}_"
            self.fault(node.line, f"`{name}` is a reserved word. Call it `{other}` instead.")
        elif name and (len(name) > MAX_NAME_LENGTH or not _NAME.fullmatch(name)):
            self.fault(
                node.line,
                f"{what} must start with a letter and hold at most {MAX_NAME_LENGTH} letters, "
                "digits and underscores, such as `h_left`.",
            )
        return name

    def as_number(self, node: Node, what: str) -> Fraction | None:
        text = self.as_string(node, what)
        if _NUMBER.fullmatch(text):
            return Fraction(text)
        if text:
            self.fault(node.line, f"{what} must be a number, such as `2` or `0.5`.")
        return None

    def as_interval(self, node: Node, what: str) -> tuple[float, float] | None:
        """`[low, high]`, where an end may be `-inf` or `inf`."""
        ends = node.items if isinstance(node, Items) else []
        if len(ends) == 2:
            low, high = (self._as_end(end, f"Each end of {what}") for end in ends)
            if low is None or high is None:
                return None
            if low < high:
                return low, high
        self.fault(node.line, f"{what} must be `[low, high]`, with the lower number first.")
        return None

    def _as_end(self, node: Node, what: str) -> float | None:
        if isinstance(node, Scalar) and node.text in ("inf", "-inf"):
            return float(node.text)
        number = self.as_number(node, what)
        return None if number is None else float(number)

    def as_calculation(
        self,
        node: Node,
        what: str,
        names: Collection[str],
        later: Collection[str] = (),
        compiler: Compiler = Expression,
    ) -> Calculation:
        """An expression that may use `names`. Those in `later` have no value yet."""
        if source := self.expression_source(node, what):
            if source.lower() in FLAGS and source not in (*names, *later):
                source = str(FLAGS[source.lower()]).lower()
            try:
                return Calculation(source, node.line, compiler(source, names))
            except ExpressionError as error:
                message = error.message
                with suppress(ExpressionError):
                    for early in sorted(compiler(source, {*names, *later}).names - {*names})[:1]:
                        message = f"`{early}` is defined further down. Use only names above."
                self.fault(node.line + error.line, message)
        return Calculation("0", node.line, Expression("0", ()))

    def expression_source(self, node: Node, what: str) -> str:
        if not isinstance(node, Items):
            return self.as_string(node, what)
        # As written, so that the quotes in ["spam", "ham"] still make strings.
        return node.inline_source or "[{}]".format(
            ", ".join(self.expression_source(item, what) or "0" for item in node.items)
        )

    def as_passage(
        self, node: Node, what: str, names: Collection[str], secrets: Collection[str] = ()
    ) -> Passage:
        """A text that may use `names`. `secrets` are the parts whose keys it must not show."""
        if isinstance(node, Scalar) and node.cut_short:
            self.fault(
                node.line, "YAML drops everything from ` #` on. Put the text in single quotes."
            )
        if source := self.as_string(node, what):
            try:
                passage = Passage(source, node.line, Text(source, {*names, *secrets}))
            except ExpressionError as error:
                self.fault(node.line + error.line, error.message)
            else:
                for slip in passage.text.slips:
                    self.slip(node.line + slip.line, slip.message)
                if key := _SWALLOWED_KEY.search(source):
                    self._report_swallowed(passage, what, key)
                for name in sorted(passage.names.intersection(secrets).difference(names)):
                    self._report_leak(passage, what, name)
                return passage
        return Passage("", node.line, Text("", ()))

    def _report_swallowed(self, passage: Passage, what: str, key: re.Match[str]) -> None:
        if passage.source.count("```", 0, key.start()) % 2 == 0:
            self.slip(
                passage.line + passage.source.count("\n", 0, key.start(1)),
                f"The indentation of this line makes `{key[1]}` a piece of {what}. Move it left.",
            )

    def _report_leak(self, passage: Passage, what: str, name: str) -> None:
        use = re.search(rf"{{{{ [^}}]*\b{re.escape(name)}\b", passage.source)
        self.fault(
            passage.line + passage.source.count("\n", 0, use.start() if use else 0),
            f"{what} names the part `{name}`, which would show its key before it is answered. "
            "Refer to it in words, or move this to the solution.",
        )
