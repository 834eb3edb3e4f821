"""Starting drafts and saving them."""

import re
from datetime import datetime
from itertools import count

from django.conf import settings
from django.db.models import F

from quizbank import engine
from quizbank.accounts.models import User
from quizbank.bank.drafts import create_draft
from quizbank.bank.models import Draft, Template

# Each answer kind, with its name on pages. Its starter is fixtures/starters/<kind>.yaml.
KINDS = {
    "number": ("Number", "A typed number, marked within the precision that you state."),
    "choice": ("One right option", "Shuffled options, of which one is right."),
    "multiple": ("Several right options", "Statements to tick, drawn from a pool."),
    "vector": ("Vector", "A vector or a matrix, in which every entry must be right."),
    "formula": ("Formula", "Algebra. Any equivalent form is marked right."),
    "text": ("Word or phrase", "A typed name or term, in any spelling that you accept."),
    "match": ("Matching", "Two lists, to be paired up."),
}
_LONGEST_STEM = 70  # leaves room in an id for a number
_STARTER_ID = re.compile(rf"my-(?:{'|'.join(KINDS)})-question(?:-\d+)?")
_TITLE = re.compile(r"^title: *['\"]?(.*?)['\"]?$", re.MULTILINE)


def starter(kind: str) -> str:
    return (settings.FIXTURES_DIR / "starters" / f"{kind}.yaml").read_text("utf-8")


def is_starter_id(slug: str) -> bool:
    return _STARTER_ID.fullmatch(slug) is not None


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
    return (found[1].strip()[:120] if found else "") or "Untitled"
