"""Applies what an author did in the form to the source that the page holds. It stores nothing."""

from typing import Annotated, Any

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST
from pydantic import Field, TypeAdapter, ValidationError

from quizbank import engine
from quizbank.accounts.access import SignedInRequest
from quizbank.authoring.access import for_instructors
from quizbank.authoring.drafting import ids_in_use
from quizbank.authoring.form.edits import Edit, edited
from quizbank.authoring.form.naming import with_names_following
from quizbank.authoring.form.outline import Outline
from quizbank.authoring.form.page import form_html
from quizbank.authoring.views.finding import posted_source
from quizbank.bank.models import Draft
from quizbank.site.http import plain_text, whole_number
from quizbank.site.refusal import Refused

MOST_EDITS = 40
_EDITS = TypeAdapter(Annotated[list[Edit], Field(max_length=MOST_EDITS)])


@require_POST
@for_instructors()
def edit_by_form(request: SignedInRequest) -> HttpResponse:
    """It works without the draft, so that text typed after someone ended that can still be kept."""
    drafts = Draft.objects.editable_by(request.user).select_related("base", "owner")
    draft = drafts.filter(pk=whole_number(request.GET.get("draft"))).first() or Draft(
        owner=request.user
    )
    source = posted_source(request)
    try:
        edits = _EDITS.validate_json(request.POST.get("edits", "[]"))
        reply = _applied(draft, source, edits) if edits else {"source": source}
    except (ValidationError, engine.TemplateError):
        return plain_text("The form is out of date. Reload the page.", 400)
    if "redraw" in request.POST:
        reply["html"] = form_html(reply["source"], is_published=draft.base is not None)
    return JsonResponse(reply)


def _applied(draft: Draft, source: str, edits: list[Edit]) -> dict[str, Any]:
    first = outline = Outline(source)
    published = draft.base.source if draft.base else ""
    refusals = {}
    for edit in edits:
        try:
            if (text := edited(outline, edit)) == outline.source.text:
                continue
            before, outline = outline, Outline(text)
            if edit.do == "set":
                outline = with_names_following(
                    before,
                    outline,
                    edit.field,
                    published=published,
                    taken=lambda: ids_in_use(draft),
                )
        except Refused as refusal:
            refusals[edit.field] = str(refusal)
    changed = {
        id_: field.value
        for id_, field in outline.fields.items()
        if id_ in first.fields and first.fields[id_].value != field.value
    }
    return {"source": outline.source.text, "refusals": refusals, "changed": changed}
