"""Downloading and uploading templates as YAML."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.authoring import files
from quizbank.authoring.access import for_instructors
from quizbank.authoring.forms import AudienceForm, BankFilter
from quizbank.authoring.importing import IN_THE_BROWSER, import_files
from quizbank.authoring.publishing import PAST_ANSWERS, has_answers
from quizbank.authoring.views.finding import visible_template
from quizbank.site.costs import Cost, cost
from quizbank.site.downloads import attachment
from quizbank.site.http import from_htmx
from quizbank.site.refusal import Refused


@require_GET
@for_instructors()
def download(request: SignedInRequest, template_id: int, number: int) -> HttpResponse:
    template = visible_template(request, template_id)
    version = get_object_or_404(template.versions, number=number)
    file, *pictures = files.with_its_pictures(f"{template.slug}.yaml", version.source)
    if pictures:
        return attachment(
            f"{template.slug}.zip", files.as_zip([file, *pictures]), "application/zip"
        )
    return attachment(file.name, file.data, "application/yaml")


@cost(Cost.SLOW)
@require_GET
@for_instructors(per_minute=20)
def download_zip(request: SignedInRequest) -> HttpResponse:
    templates = BankFilter(request.GET, request.user).templates()
    if templates.count() > files.MAX_FILES:
        messages.error(request, f"A zip holds {files.MAX_FILES:,} questions. Filter the list.")
        return redirect("authoring:bank")
    packed: dict[str, files.SourceFile] = {}
    rows = templates.order_by("pk").values_list("pk", "topic__slug", "slug", "current__source")
    for pk, topic, slug, source in rows:
        name = f"{topic}/{slug}.yaml"
        if name in packed:  # two authors may use one id
            name = f"{topic}/{slug}.{pk}.yaml"
        packed |= {file.name: file for file in files.with_its_pictures(name, source)}
    return attachment("templates.zip", files.as_zip(packed.values()), "application/zip")


@require_GET
@for_instructors()
def upload_page(request: SignedInRequest) -> HttpResponse:
    return _upload_page(request, {})


@cost(Cost.SLOW)
@require_POST
@for_instructors(per_minute=10)
def upload(request: SignedInRequest) -> HttpResponse:
    context: dict[str, Any]
    try:
        bundle = files.from_uploads(request.FILES.getlist("files"))
        outcome = import_files(
            bundle.files,
            request.user,
            audience=AudienceForm(request.POST).audience(),
            may_update="update" in request.POST,
            allowance=IN_THE_BROWSER,
        )
    except Refused as refusal:
        context = {"refusal": f"Nothing was imported. {refusal}"}
    else:
        answered = any(has_answers(version.template_id) for version in outcome.versions)
        context = {"outcome": outcome, "ignored": bundle.ignored, "note": answered * PAST_ANSWERS}
    if from_htmx(request):
        return render(request, "authoring/upload_outcome.html", context)
    return _upload_page(request, context)


def _upload_page(request: SignedInRequest, outcome: dict[str, Any]) -> HttpResponse:
    context = {
        "audience": AudienceForm(),
        "allowance": IN_THE_BROWSER,
        "limits": files,
        "most_loose": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    return render(request, "authoring/upload.html", context | outcome)
