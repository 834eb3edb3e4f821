"""The outbox, as the administrator sees it."""

from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Max, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from quizbank.accounts.access import SignedInRequest, require_administrator
from quizbank.outbox import sending
from quizbank.outbox.kinds import kinds
from quizbank.outbox.models import Destination, Message, State


@require_http_methods(["GET", "POST"])
def outbox(request: SignedInRequest) -> HttpResponse:
    require_administrator(request.user)
    destinations = {each.name: each for each in Destination.objects.order_by("name")}
    if request.method == "POST":
        if (name := request.POST.get("destination", "")) in destinations:
            count = sending.try_again(name, timezone.now())
            messages.success(request, f"Messages to be tried again now: {count:,}.")
        return redirect("operations:outbox")
    counted = {state: Count("pk", filter=Q(state=state)) for state in State.values}
    by_kind = Message.objects.values("destination", "kind").annotate(last=Max("sent_at"), **counted)
    totals = [row | {"label": kinds[row["kind"]].label} for row in by_kind.order_by("kind")]
    troubled = Message.objects.exclude(problem="").values("destination", "state", "problem")
    problems = list(troubled.annotate(count=Count("pk")).order_by("-count"))
    sections = [
        {
            "destination": destination,
            "totals": own,
            "problems": [row for row in problems if row["destination"] == name],
            "unsent": any(row["waiting"] or row["failed"] for row in own),
        }
        for name, destination in destinations.items()
        if (own := [row for row in totals if row["destination"] == name])
    ]
    context = {"sections": sections, "mail": settings.EMAIL_ENABLED, "days": sending.KEPT.days}
    return render(request, "operations/outbox.html", context)
