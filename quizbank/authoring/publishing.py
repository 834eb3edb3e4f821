"""Making versions. Each way in runs the full check first, and only then opens a transaction."""

from dataclasses import asdict, dataclass

from django.db import transaction

from quizbank import engine
from quizbank.accounts.models import User
from quizbank.answers.models import Answer
from quizbank.authoring.checking import (
    Findings,
    id_problem,
    inspect,
    inspect_draft,
    with_full_check,
)
from quizbank.bank.models import Draft, Template, Version
from quizbank.bank.versions import lock_bank_of, publish
from quizbank.site import memo
from quizbank.site.refusal import Refused

PAST_ANSWERS = "Past answers keep their marks until you fix them."
CHANGED = "The draft has changed since this page was loaded. Reload it, and try again."


@dataclass(frozen=True)
class Audience:
    """Who meets a new template. Later versions leave it as it is."""

    shared: bool = False
    quiz_only: bool = False


class Unsound(Exception):
    def __init__(self, findings: Findings) -> None:
        self.findings = findings


def publish_draft(
    draft: Draft, *, revision: int, replacing: int, audience: Audience, author: User
) -> Version:
    """Publish the draft as it stood at `revision`, and end it.

    `replacing` is the number of the current version, as the author was last shown it.
    """
    if draft.revision != revision:
        raise Refused(CHANGED)
    template = _sound(inspect_draft(draft, draft.source))
    with transaction.atomic():
        lock_bank_of(draft.owner)
        if problem := id_problem(draft, template.id):
            raise Refused(problem)
        if (newer := version_since(draft)) and newer.number != replacing:
            raise Refused(
                f"Version {newer.number} was published after this draft was started. "
                "Check it in the editor to see what your draft would undo."
            )
        deleted, _ = Draft.objects.filter(pk=draft.pk, revision=revision).delete()
        if not deleted:
            raise Refused(CHANGED)
        version = store(draft.source, template, draft.owner, author, audience)
        if draft.copy_of_id:
            Template.objects.filter(pk=version.template_id).update(copy_of=draft.copy_of_id)
        if draft.origin:
            Template.objects.filter(pk=version.template_id).update(origin=draft.origin)
    memo.forget_all()
    return version


def restore(version: Version, author: User) -> Version:
    """Publish an old version's source as the newest. History is never rewritten."""
    owner = version.template.owner
    assert owner
    template = _sound(inspect(version.source, owner))
    with transaction.atomic():
        lock_bank_of(owner)
        restored = store(version.source, template, owner, author, Audience())
    memo.forget_all()
    return restored


def version_since(draft: Draft) -> Version | None:
    """The current version, if it is not the one that the draft started from."""
    if draft.base is None:
        return None
    later = Version.objects.filter(template=draft.base.template_id, number__gt=draft.base.number)
    return later.select_related("author").order_by("number").last()


def has_answers(template_id: int) -> bool:
    return Answer.objects.filter(template=template_id).exists()


def store(
    source: str, template: engine.Template, owner: User, author: User, audience: Audience
) -> Version:
    """Call it in a transaction, so that a template kept for quizzes is never seen in practice."""
    is_new = not Template.objects.filter(owner=owner, slug=template.id).exists()
    version = publish(source, owner=owner, author=author, compiled=template)
    if is_new:
        Template.objects.filter(pk=version.template_id).update(**asdict(audience))
    return version


def _sound(findings: Findings) -> engine.Template:
    findings = with_full_check(findings)
    if findings.faults or findings.template is None:
        raise Unsound(findings)
    return findings.template
