"""A student's side: reporting a question, and reading the replies."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods

from quizbank.accounts.access import SignedInRequest
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.pausing import pause
from quizbank.regrading import reports
from quizbank.regrading.exhibit import unmarked_views
from quizbank.regrading.forms import ReportForm
from quizbank.regrading.notes import notes_on
from quizbank.site.forms import refusal_on
from quizbank.site.http import page_of

PAGE_SIZE = 20
REGRADES_SHOWN = 10


@require_http_methods(["GET", "POST"])
def report(request: SignedInRequest, variant_id: int) -> HttpResponse:
    """It shows the question and their answers, and nothing of its marking."""
    own = request.user.variants.filter(question__attempt__preview_of=None)
    served = get_object_or_404(own, pk=variant_id)
    now = timezone.now()
    attempt = Attempt.objects.filter(questions__variant=served).defer("sheet").first()
    if paused := pause(request, about=attempt):
        return paused
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_on(form):
            reports.send(served, form.cleaned_data["message"], now)
            messages.success(request, "Your report is sent. Thank you.")
            return redirect("regrading:report", served.pk)
    variant = served.as_served()
    context = {
        "served": served,
        "variant": variant,
        "views": unmarked_views(served, variant),
        "to": reports.addressed(served),
        "waiting": request.user.reports.waiting().filter(variant=served).first(),
        "attempt": attempt,
        "attempt_runs": attempt is not None and attempt.is_running(now),
        "form": form,
    }
    return render(request, "regrading/report.html", context)


@require_GET
def own_reports(request: SignedInRequest) -> HttpResponse:
    own = request.user.reports.all()
    listed = own.for_lists().order_by("-pk")
    page = page_of(request, listed, PAGE_SIZE)
    opened = own.with_open_replies().filter(pk__in=[each.pk for each in page])
    read = dict(opened.values_list("pk", "reply_read"))
    if not all(read.values()):
        opened.update(reply_read=True)
    shown = Q(in_quiz=False, checks__isnull=False) | Q(question__attempt__scores_released=True)
    ruled = request.user.variants.filter(shown, ruling_ids__isnull=False).order_by("-pk")
    notes = notes_on(ruled.select_related("question__attempt")[: 3 * REGRADES_SHOWN])
    notes = sorted(notes, key=lambda note: -note.ruling.pk)[:REGRADES_SHOWN]
    context = {"page": page, "opened": read.keys(), "notes": notes}
    return render(request, "regrading/own_reports.html", context)
