"""Keeping a file's questions as drafts, each only once."""

from dataclasses import dataclass

from django.db import transaction

from quizbank.accounts.models import User
from quizbank.bank.drafts import create_draft
from quizbank.bank.models import Draft, Template
from quizbank.bank.versions import lock_bank_of
from quizbank.lms_files.incoming.files import Converted, Reading


@dataclass(frozen=True)
class Imported:
    question: Converted
    draft_id: int | None
    template_id: int | None = None  # in place of the draft, once that is published


@transaction.atomic
def store(reading: Reading, owner: User) -> tuple[list[Imported], list[Imported]]:
    """The new drafts, and the questions that an earlier import brought in."""
    lock_bank_of(owner)  # so that a form sent twice imports once
    drafts = dict(Draft.objects.editable_by(owner).values_list("origin", "pk"))
    templates = dict(Template.objects.editable_by(owner).values_list("origin", "pk"))
    new, earlier = [], []
    for question in reading.converted:
        origin = question.origin
        if origin in drafts or origin in templates:
            earlier.append(Imported(question, drafts.get(origin), templates.get(origin)))
        else:
            new.append(Imported(question, create_draft(owner, question.source, origin).pk))
    return new, earlier
