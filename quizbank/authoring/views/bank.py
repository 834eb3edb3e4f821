"""The bank's lists: templates, topics and the reference."""

from copy import copy

from django.contrib import messages
from django.db.models import Case, Count, Exists, OuterRef, ProtectedError, Q, When
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import trigger_client_event

from quizbank.accounts.access import SignedInRequest
from quizbank.authoring.access import for_instructors
from quizbank.authoring.forms import BankFilter, TopicEditForm, TopicForm
from quizbank.authoring.lookup import look_up
from quizbank.bank.models import Draft, Template, Topic, Version
from quizbank.site import memo
from quizbank.site.http import from_htmx, page_of

PAGE_SIZE = 30


@require_GET
@for_instructors()
def bank(request: SignedInRequest) -> HttpResponse:
    filters = BankFilter(request.GET, request.user)
    own_first = Case(When(owner=request.user, then=0), When(owner=None, then=2), default=1)
    templates = (
        filters.templates()
        .select_related("topic", "owner")
        .defer("topic__note")
        .order_by(own_first, "topic__position", "topic__title", "difficulty", "title", "pk")
    )
    context = {
        "filters": filters,
        "page": page_of(request, templates, PAGE_SIZE),
        "draft_count": Draft.objects.editable_by(request.user).count(),
    }
    return render(request, "authoring/bank.html", context)


@for_instructors(per_minute=60)
def topics(request: SignedInRequest) -> HttpResponse:
    form = TopicForm(request.POST if request.method == "POST" else None)
    topic = form.add(request.user)
    if topic:
        memo.forget_all()
    if from_htmx(request):  # from beside a fault, in the editor or after an upload
        response = render(request, "authoring/topic_added.html", {"topic": topic, "form": form})
        return (
            trigger_client_event(response, "topic-added", {"slug": topic.slug})
            if topic
            else response
        )
    if topic:
        messages.success(request, f"Added “{topic.title}”. Choose Edit to give it a revision note.")
        return redirect("authoring:topics")
    usable = Template.objects.visible_to(request.user).in_use()
    listed = (
        Topic.objects.defer("note")
        .annotate(
            size=Count("templates", filter=Q(templates__in=usable)),
            used=Exists(Version.objects.filter(topic=OuterRef("pk"))),
        )
        .order_by(Case(When(owner=request.user, then=0), default=1), "position", "title")
    )
    page = page_of(request, listed, 100)
    return render(request, "authoring/topics.html", {"form": form, "page": page})


@for_instructors(per_minute=60)
def rename_topic(request: SignedInRequest, slug: str) -> HttpResponse:
    topic = get_object_or_404(Topic, slug=slug, owner=request.user)
    form = TopicEditForm(request.POST or None, instance=copy(topic))
    if form.is_valid() and "preview" not in request.POST:
        form.save()
        memo.forget_all()
        messages.success(request, f"Saved “{form.instance.title}”.")
        return redirect("authoring:topics")
    context = {"topic": topic, "form": form, "shown": form.note_html}
    return render(request, "authoring/rename_topic.html", context)


@require_POST
@for_instructors()
def remove_topic(request: SignedInRequest, slug: str) -> HttpResponse:
    topic = get_object_or_404(Topic, slug=slug, owner=request.user)
    try:
        topic.delete()
    except ProtectedError:
        messages.error(request, f"“{topic.title}” is in use, so it stays.")
    else:
        memo.forget_all()
        messages.success(request, f"Removed “{topic.title}”.")
    return redirect("authoring:topics")


@require_GET
@vary_on_headers("HX-Request")
@for_instructors()
def reference(request: SignedInRequest) -> HttpResponse:
    context = {"found": look_up(request.GET.get("q", ""), request.GET.get("group", ""))}
    page = "authoring/entries.html" if from_htmx(request) else "authoring/reference.html"
    return render(request, page, context)
