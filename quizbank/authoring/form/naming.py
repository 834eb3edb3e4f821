"""Names that an author need not think of. Each follows what is typed, until it is changed."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import count

from django.utils.text import Truncator, slugify

from quizbank.authoring.form.edits import Edit, edited
from quizbank.authoring.form.outline import Field, Outline

_MOST_WORDS = 9
_NOT_WORDS = re.compile(r"(?s)```.*?```|!\[[^\[\]]*\]\([^()]*\)|\$\$.*?\$\$|(?m:^\|[^\n]*)|[*`#]")
_A_VALUE = re.compile(r"(?s)\$.*?\$|\{\{.*?\}\}")


def title_from(wording: str) -> str:
    paragraphs = _A_VALUE.sub("…", _NOT_WORDS.sub(" ", wording[:3000])).split("\n\n")
    words = next((each.split() for each in paragraphs if re.search(r"\w", each)), [])
    sentence = re.split(r"(?<=[.?!]) ", " ".join(words))[0].rstrip(".,;:")
    return Truncator(Truncator(sentence).words(_MOST_WORDS, "…")).chars(100)


def slug_from(text: str, taken: Collection[str] = ()) -> str:
    stem = slugify(text.replace("_", " "))[:60].strip("-") or "untitled"
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


def with_names_following(
    before: Outline, after: Outline, field_id: str, *, published: str, taken: Callable[[], set[str]]
) -> Outline:
    """`after` follows an edit to one field. A name in the `published` source is never changed."""
    id_, title, wording = map(before.value, ("id", "title", "question"))
    if not published and field_id == "f-question" and title in ("", title_from(wording)):
        after = _set(after, "f-title", title_from(after.value("question")))
    id_follows = not published and (_follows(id_, title) or is_starter_id(id_))
    if id_follows and title != after.value("title"):
        after = _set(after, "f-id", slug_from(after.value("title"), taken()))
    entry = before.fields[field_id].parent
    if entry and entry.key.name == "mistakes" and field_id != f"{entry.id}-name":
        name = before.fields[f"{entry.id}-name"].value
        if _follows(name, _about(entry)) and f"name: {name}\n" not in published:
            others = set(_other_names(entry))
            after = _set(
                after, f"{entry.id}-name", slug_from(_about(after.fields[entry.id]), others)
            )
    return after


def is_made_up(field: Field) -> bool:
    """Whether it is blank only because what it follows is blank too."""
    source = {"id": "title", "title": "question", "name": "feedback"}.get(field.key.name, "")
    followed = field.parent and field.parent.child(source)
    return field.is_blank and followed is not None and followed.is_blank


def is_starter_id(slug: str) -> bool:
    return re.fullmatch(r"my-[a-z]+-question(?:-\d+)?", slug) is not None


def _follows(slug: str, text: str) -> bool:
    return not slug or re.fullmatch(rf"{slug_from(text)}(-\d+)?", slug) is not None


def _about(mistake: Field) -> str:
    label, feedback = (mistake.child(key) for key in ("label", "feedback"))
    assert label
    assert feedback
    return label.value or title_from(feedback.value)


def _other_names(mistake: Field) -> Iterator[str]:
    for each in mistake.lineage()[0].walk():
        if each.key.name == "mistakes" and each is not mistake and (name := each.child("name")):
            yield name.value


def _set(outline: Outline, field_id: str, value: str) -> Outline:
    return Outline(edited(outline, Edit(field_id, "set", value)))
