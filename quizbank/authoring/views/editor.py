"""A draft's life: started, saved, checked, and then published or discarded."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.authoring import drafting, publishing
from quizbank.authoring.access import for_instructors
from quizbank.authoring.checking import Findings, inspect_draft, with_full_check
from quizbank.authoring.differences import differences
from quizbank.authoring.form.page import form_html, offers
from quizbank.authoring.forms import AudienceForm
from quizbank.authoring.lookup import look_up
from quizbank.authoring.views.finding import editable_draft, posted_source
from quizbank.authoring.views.previews import preview_of
from quizbank.authoring.views.template import announce
from quizbank.bank.drafts import create_draft
from quizbank.bank.models import Draft, Topic
from quizbank.engine.document import MAX_CHARACTERS
from quizbank.engine.kinds import KINDS
from quizbank.site.costs import Cost, cost
from quizbank.site.http import go_to, whole_number
from quizbank.site.refusal import Refused

_ENDED = "ended_drafts"
_MOST_ENDED = 10


@for_instructors(per_minute=60)
def new(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        kinds = [(name, kind.label, kind.summary) for name, kind in KINDS.items()]
        return render(request, "authoring/new.html", {"kinds": kinds})
    kind = request.POST.get("kind", "")
    if kind not in KINDS:
        raise Http404
    if "blank" in request.POST:
        draft = drafting.blank_draft(kind, request.user)
    else:
        draft = drafting.draft_from(drafting.starter(kind), request.user)
    return redirect("authoring:edit", draft.pk)


@require_GET
@for_instructors(per_minute=120)
def edit(request: SignedInRequest, draft_id: int) -> HttpResponse:
    if went_to := request.session.get(_ENDED, {}).get(str(draft_id)):
        return redirect(went_to)
    draft = editable_draft(request, draft_id)
    context = {
        "form": form_html(draft.source, is_published=draft.base is not None),
        "offers": offers(),
        "draft": draft,
        "newer": publishing.version_since(draft),
        "preview": preview_of(draft, inspect_draft(draft, draft.source)),
        "found": look_up(),
        "topics": Topic.objects.values_list("slug", flat=True)[:200],
    }
    return render(request, "authoring/editor.html", context)


@require_POST
@for_instructors()
def save(request: SignedInRequest, draft_id: int) -> HttpResponse:
    draft, source = editable_draft(request, draft_id), posted_source(request)
    if len(source) > MAX_CHARACTERS:
        return _too_long()
    revision = whole_number(request.POST.get("revision"))
    try:
        if drafting.save(draft, source, revision=revision, editor=request.user, now=timezone.now()):
            return JsonResponse({"revision": draft.revision})
    except Draft.DoesNotExist:
        raise Http404 from None
    context = {"draft": draft, "runs": differences(draft.source, source)}
    notice = render_to_string("authoring/conflict.html", context, request)
    theirs = {"revision": draft.revision, "source": draft.source, "notice": notice}
    return JsonResponse(theirs, status=409)


@require_POST
@for_instructors(per_minute=30)
def set_aside(request: SignedInRequest) -> HttpResponse:
    """Keep the losing side of a conflict as a draft of its own."""
    source = posted_source(request)
    if len(source) > MAX_CHARACTERS:
        return _too_long()
    draft = create_draft(request.user, source)
    return JsonResponse({"url": reverse("authoring:edit", args=[draft.pk])})


@cost(Cost.SLOW)
@require_POST
@for_instructors(per_minute=20)
def check(request: SignedInRequest, draft_id: int) -> HttpResponse:
    draft, source = editable_draft(request, draft_id), posted_source(request)
    try:
        return _report(request, draft, source, with_full_check(inspect_draft(draft, source)))
    except Refused as refusal:
        return render(request, "authoring/refusal.html", {"refusal": refusal})


@cost(Cost.SLOW)
@require_POST
@for_instructors(per_minute=20)
def publish(request: SignedInRequest, draft_id: int) -> HttpResponse:
    draft = editable_draft(request, draft_id)
    previous = draft.template.current_id if draft.template else None
    try:
        version = publishing.publish_draft(
            draft,
            revision=whole_number(request.POST.get("revision")),
            replacing=whole_number(request.POST.get("replacing")),
            audience=AudienceForm(request.POST).audience(),
            author=request.user,
        )
    except publishing.Unsound as unsound:
        return _report(request, draft, draft.source, unsound.findings)
    except Refused as refusal:
        return render(request, "authoring/refusal.html", {"refusal": refusal})
    announce(request, version, previous)
    return _leave(request, draft_id, reverse("authoring:template", args=[version.template_id]))


@require_POST
@for_instructors()
def discard(request: SignedInRequest, draft_id: int) -> HttpResponse:
    draft = editable_draft(request, draft_id)
    is_seen = draft.revision == whole_number(request.POST.get("revision"))
    if not is_seen and draft.saved_by != request.user:
        messages.error(request, "Someone else has changed this draft, so it is not discarded.")
        return redirect("authoring:edit", draft.pk)
    draft.delete()
    messages.success(request, f"Discarded the draft of “{drafting.title_in(draft.source)}”.")
    if draft.template_id:
        return _leave(request, draft_id, reverse("authoring:template", args=[draft.template_id]))
    return _leave(request, draft_id, reverse("authoring:drafts"))


def _leave(request: SignedInRequest, draft_id: int, url: str) -> HttpResponse:
    """Go on from a draft that has ended, and remember where, for when Back returns to it."""
    earlier = list(request.session.get(_ENDED, {}).items())[-_MOST_ENDED:]
    request.session[_ENDED] = dict(earlier) | {str(draft_id): url}
    return go_to(request, url)


def _report(
    request: SignedInRequest, draft: Draft, source: str, findings: Findings
) -> HttpResponse:
    context: dict[str, Any] = {
        "draft": draft,
        "findings": findings,
        "report": findings.report,
        "audience": AudienceForm(),
        "has_answers": draft.template_id and publishing.has_answers(draft.template_id),
        "past_answers": publishing.PAST_ANSWERS,
    }
    if newer := publishing.version_since(draft):
        context |= {"newer": newer, "runs": differences(newer.source, source)}
    return render(request, "authoring/report.html", context)


def _too_long() -> HttpResponse:
    advice = f"A question may have at most {MAX_CHARACTERS:,} characters."
    return HttpResponse(advice, "text/plain; charset=utf-8", status=413)
