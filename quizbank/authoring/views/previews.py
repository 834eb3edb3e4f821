"""The live preview, of a draft or of a published version."""

from dataclasses import dataclass

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import reswap

from quizbank import engine
from quizbank.accounts.access import SignedInRequest
from quizbank.answers.display import reading_response
from quizbank.authoring.access import for_instructors
from quizbank.authoring.checking import Findings, as_published, inspect_draft
from quizbank.authoring.form.sketching import Blank, sketch
from quizbank.authoring.preview import failure_html, preview_html
from quizbank.authoring.views.finding import editable_draft, posted_source
from quizbank.bank.models import Draft, Template, Version
from quizbank.site.http import whole_number

FIRST_SEED = 1
_NO_FORM = QueryDict()


@dataclass(frozen=True)
class DraftPreview:
    seed: int
    findings: Findings
    html: str = ""  # empty when no variant can be shown
    blanks: tuple[Blank, ...] = ()


def preview_of(
    subject: Draft | Version, findings: Findings, seed: int = FIRST_SEED, form: QueryDict = _NO_FORM
) -> DraftPreview:
    blanks: tuple[Blank, ...] = ()
    if findings.template is None and (sketched := sketch(findings.source)):
        findings = Findings(findings.source, sketched.template, sketched.faults)
        blanks = sketched.blanks
    if findings.template is None:
        return DraftPreview(seed, findings)
    reading = "authoring:draft-reading" if isinstance(subject, Draft) else "authoring:reading"
    url = reverse(reading, args=[subject.pk, seed])
    try:
        html = preview_html(findings.template, seed, form, reading_url=url, sketched=bool(blanks))
    except engine.DrawError as error:
        if blanks:  # a stand-in may be the cause
            return DraftPreview(seed, findings, blanks=blanks)
        return DraftPreview(seed, findings.plus(error.fault(seed)), failure_html(error))
    return DraftPreview(seed, findings, html, blanks)


@require_POST
@for_instructors(per_minute=300)
def draft_preview(request: SignedInRequest, draft_id: int) -> HttpResponse:
    draft = editable_draft(request, draft_id)
    return _respond(request, draft, inspect_draft(draft, posted_source(request)))


@require_POST
@for_instructors(per_minute=300)
def version_preview(request: SignedInRequest, version_id: int) -> HttpResponse:
    version = _visible_version(request, version_id)
    return _respond(request, version, as_published(version))


@require_GET
@for_instructors(per_minute=300)
def draft_reading(request: SignedInRequest, draft_id: int, seed: int) -> HttpResponse:
    return _reading(request, editable_draft(request, draft_id).source, seed)


@require_GET
@for_instructors(per_minute=300)
def version_reading(request: SignedInRequest, version_id: int, seed: int) -> HttpResponse:
    return _reading(request, _visible_version(request, version_id).source, seed)


def _respond(
    request: SignedInRequest, subject: Draft | Version, findings: Findings
) -> HttpResponse:
    preview = preview_of(subject, findings, whole_number(request.POST.get("seed")), request.POST)
    response = render(request, "authoring/preview_update.html", {"preview": preview})
    # Half-typed lines are faulty most of the time, so the last good variant stays in view.
    return response if preview.html else reswap(response, "none")


def _reading(request: SignedInRequest, source: str, seed: int) -> HttpResponse:
    try:
        variant = engine.draw(engine.load_template(source), seed, strict=True)
    except (engine.TemplateError, engine.DrawError):
        return HttpResponse("")  # the fault is already on the page
    return reading_response(variant, request.GET)


def _visible_version(request: SignedInRequest, version_id: int) -> Version:
    visible = Template.objects.visible_to(request.user)
    return get_object_or_404(Version, pk=version_id, template__in=visible)
