"""What a request refers to. Anything that is not the instructor's to use is a 404."""

from django.shortcuts import get_object_or_404

from quizbank.accounts.access import SignedInRequest
from quizbank.bank.models import Draft, Template


def visible_template(request: SignedInRequest, template_id: int) -> Template:
    templates = Template.objects.visible_to(request.user)
    return get_object_or_404(templates.select_related("current", "owner", "topic"), pk=template_id)


def editable_template(request: SignedInRequest, template_id: int) -> Template:
    return get_object_or_404(Template.objects.editable_by(request.user), pk=template_id)


def editable_draft(request: SignedInRequest, draft_id: int) -> Draft:
    drafts = Draft.objects.editable_by(request.user).select_related("template", "owner")
    return get_object_or_404(drafts, pk=draft_id)


def posted_source(request: SignedInRequest) -> str:
    """Browsers may send CRLF, and PostgreSQL cannot store a NUL."""
    return request.POST.get("source", "").replace("\r\n", "\n").replace("\0", "")
