"""Takes the fields out of one YAML mapping, and reports those that are missing or unknown."""

import re
from collections.abc import Collection
from fractions import Fraction

from quizbank.engine.compiled import Calculation, Compiler, Passage
from quizbank.engine.document import Entries, Items, Node, Scalar
from quizbank.engine.expressions import Expression, did_you_mean
from quizbank.engine.faults import Fault
from quizbank.engine.reader import FLAGS, Reader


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
            self.misplaced(node.line, f"Write {what} as `key: value` lines.")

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
                self.misplaced(
                    self.line_of(key), f"`{key}` is not a key of {self.what}.{hint}", key
                )
        for key in self._missing:
            if self._is_mapping and did_you_mean(key, [key]) not in misspelt:
                self.faults.append(
                    Fault(self.line, f"`{key}` is missing from {self.what}.", key=key)
                )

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
        if text and text not in FLAGS:
            self.fault(self.line_of(key), f"`{key}` must be `true` or `false`.")
        return FLAGS.get(text, default)

    def whole(self, key: str, low: int, high: int) -> int | None:
        text = self.string(key, longest=100)
        if re.fullmatch("[0-9]{1,9}", text) and low <= int(text) <= high:
            return int(text)
        if text:
            self.fault(self.line_of(key), f"`{key}` must be a whole number from {low} to {high}.")
        return None

    def exactly_one(self, keys: tuple[str, ...], advice: str) -> None:
        if sum(map(self.has, keys)) != 1:
            self.fault(self.line, advice)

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

    def passages(
        self, key: str, what: str, names: Collection[str], secrets: Collection[str], *, most: int
    ) -> tuple[Passage, ...]:
        nodes = self.items(key, most=most)
        return tuple(self.as_passage(node, what, names, secrets) for node in nodes)

    def one_or_more(self, key: str, *, most: int) -> list[Node]:
        """A list, which may be written as its only entry."""
        if isinstance(node := self._entries.values.get(key), Scalar):
            self._known.append(key)
            return [node]
        return self.items(key, most=most, fewest=1)

    def items(self, key: str, *, most: int, fewest: int = 0) -> list[Node]:
        node = self.node(key, required=fewest > 0)
        if node is None or (not fewest and node == Scalar(node.line, "")):
            return []
        if not isinstance(node, Items):
            self.misplaced(node.line, f"`{key}` must be a list: start each entry with `- `.")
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
            self.misplaced(node.line, f"Write `{key}` as `name: value` lines, with no dashes.")
            return []
        if len(node.values) > most:
            self.fault(self.line_of(key), f"`{key}` takes at most {most} entries.")
        pairs = [(Scalar(node.key_lines[name], name), value) for name, value in node.values.items()]
        return pairs[:most]
