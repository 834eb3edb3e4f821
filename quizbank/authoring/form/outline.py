"""A source as the form's fields. The schema says what may be there, and the source what is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from quizbank.authoring.form.splicing import Path, Source
from quizbank.authoring.form.words import NOT_FOR_STEPS, Words, place_of, words_for
from quizbank.engine import Fault, TemplateError
from quizbank.engine.document import Entries, Items, Node, Scalar, normalised
from quizbank.engine.kinds import DEFAULT_KIND, KINDS
from quizbank.engine.reader import FLAGS, Reader
from quizbank.engine.schema import Key, part_keys, template_keys
from quizbank.engine.template import DEFAULT_DIFFICULTY

# How a key's value is typed, by its shape; and a list of them that fits in one box.
_BOXES = {"passage": "passage", "calculation": "expression", "flag": "flag", "interval": "commas"}
_LISTED_WITH_COMMAS = ("slug", "name")
_OWN_WIDGETS = ("kind", "topic")
_SAME_AS_NOTHING = {"difficulty": str(DEFAULT_DIFFICULTY), "correct": "false"}


@dataclass
class Field:
    """A box, a list of entries, or one entry. `widget` names its macro in form.jinja."""

    id: str
    path: Path
    key: Key
    words: Words
    node: Node | None
    widget: str
    value: str = ""
    children: list["Field"] = field(default_factory=list)
    parent: "Field | None" = field(default=None, repr=False)
    name: str | None = None  # of a value whose key the author chooses

    @property
    def is_entry(self) -> bool:
        return self.parent is not None and self.parent.widget == "list"

    @property
    def is_blank(self) -> bool:
        """Whether it is a box that must be filled in, and is not."""
        needed = self.key.required or self.is_entry or bool(self.key.rivals)
        return needed and not self.value and self.widget not in ("list", "group", "kept")

    @property
    def is_folded(self) -> bool:
        return self.words.folded and self.widget != "kept" and not self.children

    @property
    def line(self) -> int:
        """Where it starts in the source, which is at its key if it has one."""
        holder = self.parent.node if self.parent else None
        if isinstance(holder, Entries) and self.path[-1] in holder.key_lines:
            return holder.key_lines[str(self.path[-1])]
        return self.node.line if self.node else 1

    @property
    def title(self) -> str:
        """Where it is, for a list of faults: "Part 1, mistake 2: Label"."""
        entries = [
            entry.words.label
            for listed, entry in pairwise(self.lineage())
            if entry.is_entry and (entry is self or listed.id != "f-parts" or listed.children[1:])
        ]
        where = ", ".join(entries[:1] + [label.lower() for label in entries[1:]])
        own = (
            ""
            if self.is_entry or self.key.name == "text"
            else "Precision"
            if self.key.rivals
            else self.words.label
        )
        return ": ".join(filter(None, (where, own)))

    def lineage(self) -> list["Field"]:
        return [*(self.parent.lineage() if self.parent else ()), self]

    def child(self, key: str) -> "Field | None":
        return next((each for each in self.children if each.key.name == key), None)

    def walk(self) -> Iterator["Field"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Outline:
    """Raises `TemplateError` if the source is not even keys and values."""

    def __init__(self, text: str) -> None:
        self.source = Source(normalised(text))
        if not isinstance(root := self.source.root, Entries) or not root.values:
            raise TemplateError([Fault(1, "Write the question as `key: value` lines.")])
        key = Key("", shape="section", keys=template_keys(DEFAULT_KIND))
        self.root = self._one("f", (), key, Words("Question"), root)
        self.fields = {each.id: each for each in self.root.walk()}

    def value(self, key: str) -> str:
        return self.fields[f"f-{key}"].value

    def _field(self, within: str, path: Path, key: Key, node: Node | None, list_name: str) -> Field:
        words = words_for(key.name, list_name, self._kind_at(path), required=key.required)
        id_ = f"{within}-{key.name}"
        if key.many == "one_or_more" or (key.many and key.shape in _LISTED_WITH_COMMAS):
            widget = "lines" if key.many == "one_or_more" else "commas"
            return self._box(Field(id_, path, key, words, node, widget))
        if not key.many:
            return self._one(id_, path, key, words, node)
        made = Field(id_, path, key, words, node, "list")
        steps: list[tuple[str | int, Node]] = []
        if isinstance(node, Entries) and key.many == "pairs":
            steps += node.values.items()
        elif isinstance(node, Items) and key.many == "list":
            steps += enumerate(node.items)
        elif not _is_empty(node):
            return self._kept(made)
        for place, (step, each) in enumerate(steps):
            label = f"{words.one.capitalize()} {place + 1}"
            own = replace(words, label=label, help="")
            entry = self._one(f"{id_}-{place}", (*path, step), key, own, each)
            entry.parent, entry.name = made, step if isinstance(step, str) else None
            made.children.append(entry)
        return made

    def _kind_at(self, path: Path) -> str:
        """That of the part or step in which `path` lies."""
        kinds = (
            self.source.find((*path[:end], "kind"))
            for end in (4, 2)
            if path[end - 2 : end - 1] in (("parts",), ("steps",))
        )
        return _text(next(kinds, None))

    def _one(self, id_: str, path: Path, key: Key, words: Words, node: Node | None) -> Field:
        if key.shape != "section":
            widget = key.name if key.name in _OWN_WIDGETS else _BOXES.get(key.shape, "line")
            return self._box(
                Field(id_, path, key, words, node, "select" if words.choices else widget)
            )
        made = Field(id_, path, key, words, node, "group")
        if not isinstance(node, Entries):
            return self._kept(made)
        keys = keys_of(key, _text(node.values.get("kind")))
        for name in sorted(keys, key=lambda name: place_of(name, key.name)):
            if _is_shown(keys[name], node, key.name):
                value = node.values.get(name)
                made.children.append(self._field(id_, (*path, name), keys[name], value, key.name))
        for place, name in enumerate(name for name in node.values if name not in keys):
            unknown = Field(
                f"{id_}-kept{place}", (*path, name), Key(name), Words(name), node.values[name], ""
            )
            made.children.append(self._kept(unknown))
        for child in made.children:
            child.parent = made
        return made

    def _box(self, box: Field) -> Field:
        node = box.node
        box.name = box.key.name if box.key.rivals else None
        if isinstance(node, Scalar):
            rest = self.source.text[node.start :].partition("\n")[0]
            box.value = rest.strip() if node.cut_short else node.text.strip()
        elif isinstance(node, Items) and box.widget == "expression":
            box.value = Reader([]).expression_source(node, "")
        elif isinstance(node, Items) and box.widget in ("lines", "commas"):
            if not all(isinstance(item, Scalar) for item in node.items):
                return self._kept(box)
            box.value = ("\n" if box.widget == "lines" else ", ").join(map(_text, node.items))
        elif node is not None:
            return self._kept(box)
        if (box.key.shape == "flag" or box.key.name == "correct") and box.value.lower() in FLAGS:
            box.value = str(FLAGS[box.value.lower()]).lower()
        if box.value == _SAME_AS_NOTHING.get(box.key.name):
            box.value = ""
        if box.widget == "kind":
            box.value = box.value or DEFAULT_KIND
        return box

    def _kept(self, kept: Field) -> Field:
        assert kept.node
        written = self.source.text[kept.node.start : kept.node.end]
        return replace(kept, widget="kept", value=re.sub(r"\n +", "\n", written))


def keys_of(section: Key, kind: str) -> dict[str, Key]:
    """The keys of one entry. Those of a part or a step depend on its kind."""
    if "kind" not in section.keys:
        return section.keys
    return part_keys(kind if kind in KINDS else DEFAULT_KIND, step="steps" not in section.keys)


def _is_shown(key: Key, node: Entries, list_name: str) -> bool:
    if key.name in node.values:
        return True
    if key.rivals:
        return key.name == key.rivals[0] and node.values.keys().isdisjoint(key.rivals)
    return list_name != "steps" or key.name not in NOT_FOR_STEPS


def _text(node: Node | None) -> str:
    return node.text.strip() if isinstance(node, Scalar) else ""


def _is_empty(node: Node | None) -> bool:
    return node is None or (isinstance(node, Scalar) and not _text(node))
