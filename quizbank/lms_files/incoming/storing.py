"""Keeping a file's questions as drafts, each only once."""

import re
from dataclasses import dataclass

from django.db import transaction

from quizbank.accounts.models import User
from quizbank.bank.drafts import create_draft
from quizbank.bank.models import Draft, Template
from quizbank.bank.pictures import with_pictures_stored
from quizbank.bank.versions import lock_bank_of
from quizbank.lms_files.incoming.files import Converted, MoodleFile

_ID = re.compile(r"""^id: *["']?([\w-]+)""", re.MULTILINE)


@dataclass(frozen=True)
class Imported:
    question: Converted
    draft_id: int | None
    template_id: int | None = None  # in place of the draft, once that is published


def ids_in_use(owner: User) -> set[str]:
    """A draft needs its id free when it is published, so other drafts' ids count too."""
    sources = Draft.objects.editable_by(owner).values_list("source", flat=True)
    drafted = {slug for source in sources.iterator() for slug in _ID.findall(source)}
    return drafted | set(Template.objects.visible_to(owner).values_list("slug", flat=True))


def store(reading: MoodleFile, owner: User) -> tuple[list[Imported], list[Imported]]:
    """The new drafts, and the questions that an earlier import brought in."""
    # Pictures are slow to store, so they go first, with no lock held.
    sources = [with_pictures_stored(q.source, owner, q.pictures.get) for q in reading.converted]
    new, earlier = [], []
    with transaction.atomic():
        lock_bank_of(owner)  # so that a form sent twice imports once
        drafts = dict(Draft.objects.editable_by(owner).values_list("origin", "pk"))
        templates = dict(Template.objects.editable_by(owner).values_list("origin", "pk"))
        for question, source in zip(reading.converted, sources, strict=True):
            origin = question.origin
            if origin in drafts or origin in templates:
                earlier.append(Imported(question, drafts.get(origin), templates.get(origin)))
            else:
                new.append(Imported(question, create_draft(owner, source, origin).pk))
    return new, earlier
