"""The list of drafts, from which many can be checked, published or discarded at once."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.authoring import publishing
from quizbank.authoring.access import for_instructors
from quizbank.authoring.checking import inspect_draft, with_full_check
from quizbank.authoring.form.placing import placed
from quizbank.authoring.forms import AudienceForm
from quizbank.authoring.views.finding import editable_draft
from quizbank.bank.models import Draft
from quizbank.site.costs import Cost, cost
from quizbank.site.http import page_of, whole_number
from quizbank.site.refusal import Refused

PAGE_SIZE = 200


@require_GET
@for_instructors()
def drafts(request: SignedInRequest) -> HttpResponse:
    found = Draft.objects.editable_by(request.user).select_related("saved_by", "base")
    page = page_of(request, found.defer("base__source").order_by("-saved_at", "pk"), PAGE_SIZE)
    return render(request, "authoring/drafts.html", {"page": page, "audience": AudienceForm()})


@cost(Cost.SLOW)
@require_POST
@for_instructors()
def one_of_many(request: SignedInRequest, draft_id: int) -> HttpResponse:
    """The page sends its drafts one at a time, so it shows progress and no request is long."""
    draft, action = editable_draft(request, draft_id), request.POST.get("do")
    revision = whole_number(request.POST.get("revision"))
    outcome: dict[str, object] = {}
    try:
        if action == "publish":
            audience = AudienceForm(request.POST).audience()
            outcome["version"] = publishing.publish_draft(
                draft, revision=revision, replacing=0, audience=audience, author=request.user
            )
        elif action == "discard":
            outcome["discarded"], _ = Draft.objects.filter(pk=draft.pk, revision=revision).delete()
            if not outcome["discarded"]:
                raise Refused(publishing.CHANGED)
        else:
            findings = with_full_check(inspect_draft(draft, draft.source))
            outcome["faults"] = placed(draft.source, findings.faults)
    except publishing.Unsound as unsound:
        outcome["faults"] = placed(draft.source, unsound.findings.faults)
    except Refused as refusal:
        outcome["refusal"] = refusal
    return render(request, "authoring/draft_outcome.html", outcome)
