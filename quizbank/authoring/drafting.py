"""Starting drafts and saving them."""

import re
from datetime import datetime
from itertools import count

from django.conf import settings
from django.db.models import F

from quizbank import engine
from quizbank.accounts.models import User
from quizbank.authoring.form.edits import blank_entry
from quizbank.authoring.form.writing import entries
from quizbank.bank.drafts import create_draft
from quizbank.bank.models import Draft, Template, Version
from quizbank.engine.schema import template_keys

_LONGEST_STEM = 70  # leaves room in an id for a number
_ID = re.compile(r"^id: *([\w-]+)", re.MULTILINE)
_TITLE = re.compile(r"^title: *['\"]?(.*?)['\"]?$", re.MULTILINE)


def starter(kind: str) -> str:
    return (settings.FIXTURES_DIR / "starters" / f"{kind}.yaml").read_text("utf-8")


def blank_draft(kind: str, owner: User) -> Draft:
    """It starts in the topic of the owner's last question."""
    last = (
        Version.objects.filter(author=owner)
        .order_by("pk")
        .values_list("topic__slug", flat=True)
        .last()
    )
    part = blank_entry(template_keys(kind)["parts"], kind) | {"name": "part1"}
    heading = "\n".join(entries({"id": "", "title": "", "topic": last or ""}, 0))
    body = entries({"question": "", "parts": [part]}, 0)
    return create_draft(owner, "\n\n".join([heading, *body]) + "\n")


def ids_in_use(draft: Draft) -> set[str]:
    """Those of the owner's questions and other drafts."""
    others = Draft.objects.filter(owner=draft.owner).exclude(pk=draft.pk)
    drafted = (_ID.search(source) for source in others.values_list("source", flat=True))
    published = Template.objects.filter(owner=draft.owner).values_list("slug", flat=True)
    return {*published, *(found[1] for found in drafted if found)}


def draft_from(source: str, owner: User, *, copy_of: int | None = None) -> Draft:
    """A draft of a new template, from a sound source, under an id that the owner has not used."""
    template = engine.load_template(source)
    taken = set(Template.objects.filter(owner=owner).values_list("slug", flat=True))
    stem = (f"{template.id}-copy" if copy_of else template.id)[:_LONGEST_STEM].rstrip("-")
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    free = next(slug for slug in candidates if slug not in taken)
    *before, rest = source.split("\n", template.id_line - 1)
    rest = re.sub(rf"(?<![\w-]){template.id}(?![\w:-])", free, rest, count=1)
    return create_draft(owner, "\n".join([*before, rest]), copy_of=copy_of)


def draft_of(template: Template, editor: User) -> Draft:
    """The template's one draft, which all who may edit it share."""
    assert template.current
    fresh = {"base": template.current, "source": template.current.source}
    draft, _ = Draft.objects.get_or_create(
        {**fresh, "owner": template.owner, "saved_by": editor}, template=template
    )
    if draft.base and draft.base != template.current:
        untouched = Draft.objects.filter(pk=draft.pk, source=draft.base.source)
        untouched.update(**fresh, revision=F("revision") + 1)
    return draft


def save(draft: Draft, source: str, *, revision: int, editor: User, now: datetime) -> bool:
    """Store `source` if it was written on top of `revision`, and bring `draft` up to date.

    Sending a save again, because its reply was lost, succeeds and changes nothing.
    """
    stored = Draft.objects.filter(pk=draft.pk, revision=revision).update(
        source=source, revision=revision + 1, saved_by=editor, saved_at=now
    )
    if stored:
        draft.source, draft.revision = source, revision + 1
    else:
        draft.refresh_from_db()
    return draft.source == source


def title_in(source: str) -> str:
    """A draft's title, found even when its source does not load."""
    found = _TITLE.search(source)
    return (found[1].strip().replace("''", "'")[:120] if found else "") or "Untitled"
