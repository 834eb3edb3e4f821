"""A published template: its page, its versions and its settings."""

from dataclasses import asdict
from typing import cast

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.authoring import drafting, publishing
from quizbank.authoring.access import for_instructors
from quizbank.authoring.checking import as_published
from quizbank.authoring.differences import differences
from quizbank.authoring.forms import AudienceForm
from quizbank.authoring.views.finding import editable_template, visible_template
from quizbank.authoring.views.previews import preview_of
from quizbank.bank.models import Draft, Template, Version
from quizbank.courses.access import taught_course
from quizbank.quizzes.course_bank import versions_seen_by
from quizbank.quizzes.teaching.readiness import pinned_notice
from quizbank.site import memo
from quizbank.site.costs import Cost, cost
from quizbank.site.http import page_of, whole_number
from quizbank.site.refusal import Refused


@require_GET
@for_instructors(per_minute=300)
def page(request: SignedInRequest, template_id: int) -> HttpResponse:
    template = visible_template(request, template_id)
    assert template.current
    versions = template.versions.select_related("author").defer("source").order_by("-number")
    context = {
        "template": template,
        "may_edit": _may_edit(request, template),
        "has_draft": Draft.objects.filter(template=template).exists(),
        "preview": preview_of(template.current, as_published(template.current)),
        "page": page_of(request, versions, 10),
        "audience": AudienceForm(
            initial={"shared": template.shared, "quiz_only": template.quiz_only}
        ),
    }
    return render(request, "authoring/template.html", context)


@require_GET
@for_instructors(per_minute=120)
def version(request: SignedInRequest, template_id: int, number: int) -> HttpResponse:
    template = visible_template(request, template_id)
    shown = get_object_or_404(template.versions, number=number)
    previous = template.versions.filter(number=number - 1).first()
    assert template.current
    context = {
        "template": template,
        "version": shown,
        "may_edit": _may_edit(request, template),
        "previous": previous,
        "runs": differences(previous.source, shown.source) if previous else [],
        "runs_to_restore": differences(template.current.source, shown.source),
    }
    return render(request, "authoring/version.html", context)


@cost(Cost.SLOW)
@require_POST
@for_instructors(per_minute=20)
def restore(request: SignedInRequest, template_id: int, number: int) -> HttpResponse:
    template = editable_template(request, template_id)
    old = get_object_or_404(template.versions, number=number)
    try:
        announce(request, publishing.restore(old, request.user), template.current_id)
    except publishing.Unsound as unsound:
        fault = unsound.findings.faults[0]
        messages.error(request, f"Version {number} now fails the check, line {fault.line}: {fault}")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("authoring:template", template_id)


@require_POST
@for_instructors()
def revise(request: SignedInRequest, template_id: int) -> HttpResponse:
    draft = drafting.draft_of(editable_template(request, template_id), request.user)
    return redirect("authoring:edit", draft.pk)


@require_POST
@for_instructors(per_minute=60)
def copy(request: SignedInRequest, template_id: int) -> HttpResponse:
    if "course" in request.POST:  # to correct what it was served, even if that is no longer shared
        course = taught_course(request.user, whole_number(request.POST["course"]))
        current = get_object_or_404(versions_seen_by(course.pk), template=template_id)
    else:
        current = cast(Version, visible_template(request, template_id).current)
    draft = drafting.draft_from(current.source, request.user, copy_of=template_id)
    return redirect("authoring:edit", draft.pk)


@require_POST
@for_instructors()
def set_audience(request: SignedInRequest, template_id: int) -> HttpResponse:
    audience = AudienceForm(request.POST).audience()
    return _change(request, template_id, "Saved.", **asdict(audience))


@require_POST
@for_instructors()
def retire(request: SignedInRequest, template_id: int) -> HttpResponse:
    if "undo" in request.POST:
        return _change(request, template_id, "It is back in use.", retired=False)
    response = _change(
        request, template_id, "Retired. Its versions and answers stay.", retired=True
    )
    template = editable_template(request, template_id)
    if warning := pinned_notice(template, request.user, timezone.now()):
        messages.warning(request, warning)
    return response


def announce(request: SignedInRequest, published: Version, previous_id: int | None) -> None:
    if published.pk == previous_id:
        messages.info(request, f"Nothing had changed, so version {published.number} stays.")
    else:
        note = publishing.PAST_ANSWERS if publishing.has_answers(published.template_id) else ""
        messages.success(request, f"Published version {published.number}. {note}")
        if notice := pinned_notice(published.template, request.user, timezone.now()):
            messages.warning(request, notice)


def _change(request: SignedInRequest, template_id: int, news: str, **flags: bool) -> HttpResponse:
    Template.objects.filter(pk=editable_template(request, template_id).pk).update(**flags)
    memo.forget_all()
    messages.success(request, news)
    return redirect("authoring:template", template_id)


def _may_edit(request: SignedInRequest, template: Template) -> bool:
    return Template.objects.editable_by(request.user).filter(pk=template.pk).exists()
