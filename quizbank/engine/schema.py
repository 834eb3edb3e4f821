"""The format's keys, learnt by watching the loader ask for them, so there is no second list."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from quizbank.engine.document import Entries, Items, Node, Scalar
from quizbank.engine.fields import Fields
from quizbank.engine.template import read_template


@dataclass
class Key:
    name: str
    required: bool = False
    # What one value is: line, slug, name, flag, whole, number, interval, calculation, passage, or
    # a section with `keys` of its own.
    shape: str = ""
    many: str = ""  # list, one_or_more or pairs; "" for a single value
    fewest: int = 0
    most: int = 1
    default: bool = False  # of a flag
    rivals: tuple[str, ...] = ()  # the keys, this among them, of which exactly one is needed
    keys: dict[str, "Key"] = field(default_factory=dict)


@cache
def template_keys(kind: str) -> dict[str, Key]:
    """Every key of a template whose parts and steps are of this kind."""
    step = Entries(0, {"kind": Scalar(0, kind)})
    part = Entries(0, {"kind": Scalar(0, kind), "steps": Items(0, [step])})
    watcher = _Watcher(Entries(0, {"parts": Items(0, [part])}), {})
    read_template(watcher)
    return watcher.keys


def part_keys(kind: str, *, step: bool = False) -> dict[str, Key]:
    keys = template_keys(kind)["parts"].keys
    return keys["steps"].keys if step else keys


def _noting(shape: str, read: Callable[..., Any]) -> Callable[..., Any]:
    def noting(watcher: "_Watcher", node: Node, *arguments: Any) -> Any:
        if key := watcher.owners.get(id(node)):
            key[0].shape = key[0].shape or shape
        return read(watcher, node, *arguments)

    return noting


class _Watcher(Fields):
    """Answers each request with a stand-in, and notes what the loader then reads it as."""

    def __init__(self, node: Node, keys: dict[str, Key]) -> None:
        super().__init__(node, "", [])
        self.keys = keys
        self.owners: dict[int, tuple[Key, Node]] = {}  # by the id of a stand-in, which it keeps

    as_string = _noting("line", Fields.as_string)
    as_slug = _noting("slug", Fields.as_slug)
    as_name = _noting("name", Fields.as_name)
    as_number = _noting("number", Fields.as_number)
    as_interval = _noting("interval", Fields.as_interval)
    as_calculation = _noting("calculation", Fields.as_calculation)
    as_passage = _noting("passage", Fields.as_passage)

    def _note(self, name: str, **facts: Any) -> Key:
        return self.keys.setdefault(name, Key(name, **facts))

    def node(self, key: str, *, required: bool = False) -> Node:
        node = self._entries.values.get(key) or Scalar(0, "")
        self.owners[id(node)] = self._note(key, required=required), node
        return node

    def flag(self, key: str, default: bool = False) -> bool:
        return self._note(key, shape="flag", default=default).default

    def whole(self, key: str, low: int, high: int) -> None:
        self._note(key, shape="whole")

    def exactly_one(self, keys: tuple[str, ...], advice: str) -> None:
        for key in keys:
            self.keys[key].rivals = keys

    def items(self, key: str, *, most: int, fewest: int = 0) -> list[Node]:
        self._note(key, required=fewest > 0, many="list", fewest=fewest, most=most)
        node = self.node(key)
        return node.items if isinstance(node, Items) else [node]

    def one_or_more(self, key: str, *, most: int) -> list[Node]:
        self._note(key, required=True, many="one_or_more", fewest=1, most=most)
        return [self.node(key)]

    def pairs(self, key: str, *, most: int) -> list[tuple[Scalar, Node]]:
        self._note(key, many="pairs", most=most)
        return [(Scalar(0, "name"), self.node(key))]

    def sections(self, key: str, what: str, *, most: int, fewest: int = 0) -> list[Fields]:
        (node,) = self.items(key, most=most, fewest=fewest)
        self.keys[key].shape = "section"
        return [_Watcher(node, self.keys[key].keys)]
