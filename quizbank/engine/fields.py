"""Takes typed values out of one YAML mapping, noting each fault and carrying on.

A faulty field gives a harmless stand-in, so that one pass finds every fault in a template,
those in its expressions and texts included. No template is returned once a fault is noted.
"""

import keyword
import re
from collections.abc import Collection
from contextlib import suppress
from fractions import Fraction

from quizbank.engine.compiled import Calculation, Compiler, Passage
from quizbank.engine.document import Entries, Items, Node, Scalar
from quizbank.engine.expressions import Expression, ExpressionError, did_you_mean
from quizbank.engine.faults import Fault
from quizbank.engine.text import Text

MAX_NAME_LENGTH = 40
MAX_SLUG_LENGTH = 80

_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_NUMBER = re.compile(r"[-+]?(\d{1,15}/[1-9]\d{0,14}|(\d{1,15}|\d{0,15}\.\d{1,15})(e[-+]?\d\d?)?)")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_SLUG = re.compile(r"[a-z0-9]+([-_][a-z0-9]+)*")


class Reader:
    """Turns single nodes into values."""

    def __init__(self, faults: list[Fault]) -> None:
        self.faults = faults

    def fault(self, line: int, message: str) -> None:
        self.faults.append(Fault(line, message))

    def as_string(self, node: Node, what: str) -> str:
        if not isinstance(node, Scalar):
            self.fault(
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
            self.fault(
                node.line,
                f"{what} must be at most {MAX_SLUG_LENGTH} small letters, digits and hyphens, "
                "such as `gini-of-a-node`.",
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
        if source := self._expression_source(node, what):
            try:
                return Calculation(source, node.line, compiler(source, names))
            except ExpressionError as error:
                message = error.message
                with suppress(ExpressionError):
                    early = min(compiler(source, {*names, *later}).names.difference(names))
                    message = f"`{early}` is defined further down. Only names above can be used."
                self.fault(node.line + error.line, message)
        return Calculation("0", node.line, Expression("0", ()))

    def _expression_source(self, node: Node, what: str) -> str:
        if not isinstance(node, Items):
            return self.as_string(node, what)
        # As written, so that the quotes in ["spam", "ham"] still make strings.
        return node.inline_source or "[{}]".format(
            ", ".join(self._expression_source(item, what) or "0" for item in node.items)
        )

    def as_passage(
        self, node: Node, what: str, names: Collection[str], secrets: Collection[str] = ()
    ) -> Passage:
        """A text that may use `names`. `secrets` are the parts whose keys it must not show."""
        if source := self.as_string(node, what):
            try:
                passage = Passage(source, node.line, Text(source, {*names, *secrets}))
            except ExpressionError as error:
                self.fault(node.line + error.line, error.message)
            else:
                for name in sorted(passage.names.intersection(secrets).difference(names)):
                    self._report_leak(passage, what, name)
                return passage
        return Passage("", node.line, Text("", ()))

    def _report_leak(self, passage: Passage, what: str, name: str) -> None:
        use = re.search(rf"{{{{ [^}}]*\b{re.escape(name)}\b", passage.source)
        self.fault(
            passage.line + passage.source.count("\n", 0, use.start() if use else 0),
            f"{what} names the part `{name}`, which would show its key before it is answered. "
            "Refer to it in words, or move this to the solution.",
        )


class Fields(Reader):
    """One mapping. Call `finish` last, to report the keys that nobody asked for."""

    def __init__(self, node: Node, what: str, faults: list[Fault]) -> None:
        super().__init__(faults)
        self.what = what
        self.line = node.line
        self._is_mapping = isinstance(node, Entries)
        self._entries = node if isinstance(node, Entries) else Entries(node.line)
        self._known: list[str] = []
        self._missing: list[str] = []
        if not self._is_mapping:
            self.fault(node.line, f"Write {what} as `key: value` lines.")

    def has(self, key: str) -> bool:
        return key in self._entries.values

    def line_of(self, key: str) -> int:
        return self._entries.key_lines.get(key, self.line)

    def node(self, key: str, *, required: bool = False) -> Node | None:
        self._known.append(key)
        if required and not self.has(key):
            self._missing.append(key)
        return self._entries.values.get(key)

    def finish(self) -> None:
        misspelt = set()
        for key in self._entries.values:
            if key not in self._known:
                hint = did_you_mean(key, self._known)
                misspelt.add(hint)
                hint = hint or f" It takes {', '.join(dict.fromkeys(self._known))}."
                self.fault(self.line_of(key), f"`{key}` is not a key of {self.what}.{hint}")
        for key in self._missing:
            if self._is_mapping and did_you_mean(key, [key]) not in misspelt:
                self.fault(self.line, f"`{key}` is missing from {self.what}.")

    def string(self, key: str, *, longest: int, required: bool = False) -> str:
        node = self.node(key, required=required)
        text = " ".join(self.as_string(node, f"`{key}`").split()) if node else ""
        if len(text) > longest:
            self.fault(self.line_of(key), f"`{key}` may be at most {longest} characters long.")
        return text

    def slug(self, key: str) -> str:
        node = self.node(key, required=True)
        return self.as_slug(node, f"`{key}`") if node else ""

    def name(self, key: str) -> str:
        node = self.node(key, required=True)
        return self.as_name(node, f"`{key}`") if node else ""

    def flag(self, key: str, default: bool = False) -> bool:
        text = self.string(key, longest=100).lower()
        if text and text not in _FLAGS:
            self.fault(self.line_of(key), f"`{key}` must be `true` or `false`.")
        return _FLAGS.get(text, default)

    def whole(self, key: str, low: int, high: int) -> int | None:
        text = self.string(key, longest=100)
        if re.fullmatch("[0-9]{1,9}", text) and low <= int(text) <= high:
            return int(text)
        if text:
            self.fault(self.line_of(key), f"`{key}` must be a whole number from {low} to {high}.")
        return None

    def number(self, key: str) -> Fraction | None:
        node = self.node(key)
        return self.as_number(node, f"`{key}`") if node else None

    def calculation(
        self,
        key: str,
        names: Collection[str],
        later: Collection[str] = (),
        compiler: Compiler = Expression,
    ) -> Calculation:
        node = self.node(key, required=True) or Scalar(self.line, "0")
        return self.as_calculation(node, f"`{key}`", names, later, compiler)

    def optional_calculation(self, key: str, names: Collection[str]) -> Calculation | None:
        return self.calculation(key, names) if self.node(key) else None

    def passage(self, key: str, names: Collection[str], secrets: Collection[str] = ()) -> Passage:
        node = self.node(key, required=True) or Scalar(self.line, "missing")
        return self.as_passage(node, f"`{key}`", names, secrets)

    def optional_passage(self, key: str, names: Collection[str]) -> Passage | None:
        return self.passage(key, names) if self.node(key) else None

    def items(self, key: str, *, most: int, fewest: int = 0) -> list[Node]:
        node = self.node(key, required=fewest > 0)
        if node is None or (not fewest and node == Scalar(node.line, "")):
            return []
        if not isinstance(node, Items):
            self.fault(node.line, f"`{key}` must be a list: start each entry with `- `.")
            return []
        if not fewest <= len(node.items) <= most:
            self.fault(self.line_of(key), f"`{key}` takes from {fewest} to {most} entries.")
        return node.items[:most]

    def sections(self, key: str, what: str, *, most: int, fewest: int = 0) -> list["Fields"]:
        nodes = self.items(key, most=most, fewest=fewest)
        return [Fields(node, what, self.faults) for node in nodes]

    def pairs(self, key: str, *, most: int) -> list[tuple[Scalar, Node]]:
        """The entries of a mapping whose keys the author chooses."""
        node = self.node(key)
        if node is None or node == Scalar(node.line, ""):
            return []
        if not isinstance(node, Entries):
            self.fault(node.line, f"Write `{key}` as `name: value` lines, with no dashes.")
            return []
        if len(node.values) > most:
            self.fault(self.line_of(key), f"`{key}` takes at most {most} entries.")
        pairs = [(Scalar(node.key_lines[name], name), value) for name, value in node.values.items()]
        return pairs[:most]
