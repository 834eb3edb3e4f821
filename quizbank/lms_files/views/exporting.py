"""Exporting a template, a topic or a quiz."""

from random import SystemRandom
from typing import Any

from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify

from quizbank.accounts.access import SignedInRequest, require_instructor
from quizbank.bank.models import Template, Topic
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.lms_files.forms import ExportForm
from quizbank.lms_files.outgoing.selection import MOST_IN_A_FILE, Selection
from quizbank.lms_files.outgoing.targets import TARGETS, left_out
from quizbank.quizzes.models import Quiz
from quizbank.quizzes.teaching.access import taught_quiz
from quizbank.site.costs import Cost, cost
from quizbank.site.downloads import attachment
from quizbank.site.forms import refusal_on

RECENT_QUIZZES = 20


def choose(request: SignedInRequest) -> HttpResponse:
    require_instructor(request.user)
    visible = Template.objects.visible_to(request.user).in_use()
    topics = Topic.objects.defer("note").annotate(
        size=Count("templates", filter=Q(templates__in=visible))
    )
    quizzes = Quiz.objects.filter(course__in=Course.objects.taught_by(request.user))
    context = {
        "topics": topics.filter(size__gt=0).order_by("position", "title"),
        "quizzes": quizzes.select_related("course").order_by("-pk")[:RECENT_QUIZZES],
    }
    return render(request, "lms_files/choose.html", context)


@cost(Cost.SLOW)
def template(request: SignedInRequest, template_id: int) -> HttpResponse:
    require_instructor(request.user)
    found = get_object_or_404(Template.objects.visible_to(request.user), pk=template_id)
    selection = Selection.of_versions(found.title, filter(None, [found.current_id]))
    return _export(request, selection, "export.html", {"template": found})


@cost(Cost.SLOW)
def topic(request: SignedInRequest, topic_id: int) -> HttpResponse:
    require_instructor(request.user)
    found = get_object_or_404(Topic, pk=topic_id)
    templates = Template.objects.visible_to(request.user).in_use().filter(topic=found)
    # One more than a file can hold is enough to have it refused.
    versions = templates.order_by("title").values_list("current", flat=True)[: MOST_IN_A_FILE + 1]
    return _export(request, Selection.of_versions(found.title, versions), "export.html", {})


@cost(Cost.SLOW)
def quiz(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    found = taught_quiz(request.user, quiz_id, Can.SEE_KEYS)
    context = {"quiz": found, "tab": "export"}
    return _export(request, Selection.of_quiz(found), "export_quiz.html", context)


def _export(
    request: SignedInRequest, selection: Selection, page: str, context: dict[str, Any]
) -> HttpResponse:
    form = ExportForm(request.POST or None, most=selection.most_variants)
    if form.is_valid():
        target = TARGETS[form.cleaned_data["target"]]
        with refusal_on(form):
            data = target.export(selection, form.cleaned_data["variants"], SystemRandom())
            name = f"{slugify(selection.title) or 'questions'}-{target.ending}"
            return attachment(name, data, target.content_type)
    context |= {
        "selection": selection,
        "form": form,
        "left_out": list(left_out(selection)),
        "targets": [(key, each, list(each.caveats(selection))) for key, each in TARGETS.items()],
    }
    return render(request, f"lms_files/{page}", context)
