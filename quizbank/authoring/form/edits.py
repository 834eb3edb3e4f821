"""What each thing that an author can do in the form does to the source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count
from string import ascii_lowercase

from quizbank.authoring.form.outline import Field, Outline, keys_of
from quizbank.authoring.form.splicing import Source
from quizbank.authoring.form.words import place_of
from quizbank.authoring.form.writing import Inline, Value
from quizbank.engine.document import UNPRINTABLE, normalised
from quizbank.engine.kinds import DEFAULT_KIND, KINDS
from quizbank.engine.schema import Key
from quizbank.site.refusal import Refused

FIRST_OPTIONS = 3  # and pairs
FIRST_PRECISION = "2"
FIRST_DRAW = "integer(10, 90)"
_OUT_OF_DATE = "The form is out of date. Reload the page."
_UNFIT = re.compile(f"{UNPRINTABLE.pattern}|[\ue000\ue001]")


@dataclass(frozen=True)
class Edit:
    field: str  # its id
    do: str  # set, rename, add, remove, up or down
    value: str = ""


def edited(outline: Outline, edit: Edit) -> str:
    """The source after one edit, or `Refused`."""
    field = outline.fields.get(edit.field)
    if field is None or field.parent is None:
        raise Refused(_OUT_OF_DATE)
    source, value = outline.source, _UNFIT.sub("", normalised(edit.value)).strip()
    if edit.do == "set" and field.widget not in ("list", "group", "kept"):
        if value == field.value:
            return source.text
        return (
            _with_kind(outline, field, value)
            if field.widget == "kind"
            else _set(outline, field, value)
        )
    if edit.do == "rename" and field.name is not None:
        if field.key.rivals and value not in field.key.rivals:
            raise Refused(_OUT_OF_DATE)
        if field.node is None:
            return source.put((*field.path[:-1], value), "", after=_earlier_keys(field))
        return source.rename(field.path, value)
    if edit.do == "add" and field.widget == "list":
        return _added(outline, field, value)
    if edit.do == "remove" and field.node:
        return source.remove(field.path)
    if edit.do in ("up", "down") and field.is_entry:
        paths = [each.path for each in field.parent.children]
        other = paths.index(field.path) + (1 if edit.do == "down" else -1)
        return source.swap(field.path, paths[other][-1]) if 0 <= other < len(paths) else source.text
    raise Refused(_OUT_OF_DATE)


def _set(outline: Outline, field: Field, typed: str) -> str:
    is_default = field.widget == "flag" and typed == str(field.key.default).lower()
    is_needed = field.key.required or field.is_entry or field.key.rivals
    if is_default or not (typed or is_needed):
        return outline.source.remove(field.path) if field.node else outline.source.text
    value: Value = typed
    if typed and field.widget in ("lines", "commas"):
        pieces = typed.split("\n") if field.widget == "lines" else typed.strip("[]").split(",")
        value = Inline(piece.strip() for piece in pieces if piece.strip())
    return outline.source.put(field.path, value, after=_earlier_keys(field))


def _earlier_keys(field: Field) -> list[str]:
    assert field.parent
    keys = [each.key.name for each in field.parent.children]
    return keys[: keys.index(field.key.name)]


def _added(outline: Outline, field: Field, kind: str) -> str:
    key, place = field.key, len(field.children)
    if place >= key.most:
        raise Refused(f"There can be at most {key.most}.")
    step: str | int = place
    value: Value = ""
    if key.many == "pairs":
        letters = (letter for letter in ascii_lowercase if letter != "e")  # e is a constant
        step = _free_name(outline, chain(letters, (f"x{n}" for n in count(1))))
        value = FIRST_DRAW if key.shape == "calculation" else ""
    elif key.shape == "section":
        value = blank_entry(key, kind)
        if "kind" in key.keys:
            value["name"] = _free_name(outline, (f"{field.words.one}{n}" for n in count(place + 1)))
    after = [] if field.children else _earlier_keys(field)
    return outline.source.put((*field.path, step), value, after=after)


def _free_name(outline: Outline, names: Iterator[str]) -> str:
    boxes = outline.fields.values()
    taken = {each.name for each in boxes} | {
        name for each in boxes if each.key.shape == "name" for name in each.value.split(", ")
    }
    return next(name for name in names if name not in taken)


def blank_entry(section: Key, kind: str = "") -> dict[str, Value]:
    """What a new entry needs, with nothing filled in."""
    keys = keys_of(section, kind)
    entry: dict[str, Value] = {}
    for name in sorted(keys, key=lambda name: place_of(name, section.name)):
        key = keys[name]
        if name == "kind" and kind in KINDS and kind != DEFAULT_KIND:
            entry[name] = kind
        elif key.rivals[:1] == (name,):
            entry[name] = FIRST_PRECISION
        elif key.required and key.shape == "section":
            entry[name] = [blank_entry(key) for _ in range(FIRST_OPTIONS)]
        elif key.required:
            entry[name] = KINDS.get(kind, KINDS[DEFAULT_KIND]).usual_ask if name == "ask" else ""
    return entry


def _with_kind(outline: Outline, field: Field, kind: str) -> str:
    """What the new kind has no place for goes, and what it needs is added, blank."""
    part = field.parent
    assert part
    if kind not in KINDS:
        raise Refused(_OUT_OF_DATE)
    keys, blank = keys_of(part.key, kind), blank_entry(part.key, kind)
    written = {each.key.name: each for each in part.children if each.node}
    source = Source(_set(outline, field, kind))
    for name, old in written.items():
        if old.widget != "kept" and keys.get(name) != old.key and name not in ("kind", "steps"):
            source = Source(source.remove(old.path))
    for name, value in blank.items():
        if not any(source.find((*part.path, each)) for each in keys[name].rivals or (name,)):
            earlier = list(blank)[: list(blank).index(name)]
            source = Source(source.put((*part.path, name), value, after=earlier))
    return source.text
