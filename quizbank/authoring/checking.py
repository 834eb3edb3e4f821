"""What stands between a source and the bank: its own faults, its topic and its id."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from quizbank import engine
from quizbank.accounts.models import User
from quizbank.authoring.seeing import may_see
from quizbank.bank.models import Draft, Picture, Template, Topic, Version
from quizbank.bank.versions import published
from quizbank.engine.expressions import did_you_mean
from quizbank.site.refusal import Refused

CHECK_SECONDS = 25

# A check keeps a thread busy for seconds, and the other threads have students to serve.
_checks_at_once = threading.BoundedSemaphore(2)


@dataclass(frozen=True)
class Findings:
    source: str
    template: engine.Template | None = None  # None when the source does not load
    faults: tuple[engine.Fault, ...] = ()
    unknown_topic: str = ""
    report: engine.Report | None = None

    def plus(self, *faults: engine.Fault) -> "Findings":
        return replace(self, faults=engine.TemplateError([*self.faults, *faults]).faults)


def inspect(source: str, owner: User) -> Findings:
    """The faults that show without a draw, if `owner` were to publish it."""
    try:
        template = engine.load_template(source)
    except engine.TemplateError as error:
        return Findings(source, faults=error.faults)
    findings = Findings(source, template).plus(*template.slips, *_missing_pictures(template, owner))
    topics = dict(Topic.objects.values_list("slug", "title"))
    if engine.find_topic(template.topic, topics):
        return findings
    message = (
        f"There is no topic `{template.topic}`.{did_you_mean(template.topic, topics)} "
        "The bank's Topics page lists them, and adds new ones."
    )
    findings = findings.plus(engine.Fault(template.topic_line, message))
    return replace(findings, unknown_topic=template.topic)


def _missing_pictures(template: engine.Template, owner: User) -> Iterator[engine.Fault]:
    """Publishing a picture shows it to others, so it must be one that the owner may see."""
    stored = Picture.objects.defer("data").filter(
        name__in=[each.name for each in template.pictures]
    )
    usable = {picture.name for picture in stored if may_see(owner, picture)}
    for picture in template.pictures:
        if picture.name not in usable:
            yield picture.missing(
                "Add it with Picture in the editor, or upload its file together with this one."
            )


def as_published(version: Version) -> Findings:
    """It is being served, so only a slip that a later check learnt to refuse can be found."""
    template = published(version.pk).template
    return Findings(version.source, template, template.slips)


def inspect_draft(draft: Draft, source: str) -> Findings:
    findings = inspect(source, draft.owner)
    if findings.template and (problem := id_problem(draft, findings.template.id)):
        return findings.plus(engine.Fault(findings.template.id_line, problem, key="id"))
    return findings


def id_problem(draft: Draft, slug: str) -> str:
    """The id says which template a source belongs to, so a wrong one would replace another."""
    if draft.template:
        if slug == draft.template.slug:
            return ""
        return (
            f"A published question keeps its id, so put `{draft.template.slug}` back. "
            "To make a separate question, choose Copy on this one's page."
        )
    if taken := Template.objects.filter(owner=draft.owner_id, slug=slug).first():
        return f"The id `{slug}` belongs to “{taken.title}”. Choose another id, or edit that one."
    return ""


def with_full_check(findings: Findings, seconds: float | None = CHECK_SECONDS) -> Findings:
    """Add the publish check. It is slow, so never call it inside a transaction."""
    if findings.template is None:
        return findings
    with _turn_to_check():
        report = engine.check_template(findings.template, seconds=seconds)
    return replace(findings.plus(*report.faults), report=report)


@contextmanager
def _turn_to_check() -> Iterator[None]:
    if not _checks_at_once.acquire(blocking=False):
        raise Refused("The server is busy checking other questions. Try again in a few seconds.")
    try:
        yield
    finally:
        _checks_at_once.release()
