"""Adding a picture to a draft, and fetching one."""

import re

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.authoring.access import for_instructors
from quizbank.authoring.seeing import may_see
from quizbank.authoring.views.finding import editable_draft
from quizbank.bank import pictures
from quizbank.bank.models import Picture
from quizbank.engine.pictures.cleaning import MAX_BYTES
from quizbank.engine.pictures.references import STORED_NAME
from quizbank.site.costs import Cost, cost
from quizbank.site.refusal import Refused

# An SVG has been cleaned already. This holds even if it is opened as a page of its own.
_RUNS_NOTHING = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"


@cost(Cost.SLOW)
@require_POST
@for_instructors(per_minute=30)
def add(request: SignedInRequest, draft_id: int) -> HttpResponse:
    draft = editable_draft(request, draft_id)
    if (upload := request.FILES.get("picture")) is None:
        return JsonResponse({"refusal": "Choose a picture."})
    try:
        picture = pictures.store(draft.owner, upload.name or "", upload.read(MAX_BYTES + 1))
    except Refused as refusal:
        return JsonResponse({"refusal": str(refusal)})
    return JsonResponse({"name": picture.name})


@login_not_required
@require_GET
def fetch(request: HttpRequest, name: str) -> HttpResponse:
    if not re.fullmatch(STORED_NAME, name):
        raise Http404
    picture = get_object_or_404(Picture.objects.defer("data"), name=name)
    if not may_see(request.user, picture):
        raise Http404
    policy = {"Content-Security-Policy": _RUNS_NOTHING}
    return HttpResponse(picture.data, picture.media_type, headers=policy)
