"""Choosing a fix, previewing it and applying it. The choice travels in the query string."""

from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from quizbank.accounts.access import SignedInRequest, require_administrator
from quizbank.answers.models import Ruling
from quizbank.answers.replaying import replay_all
from quizbank.answers.rulings import Kind
from quizbank.bank.models import Template
from quizbank.courses.access import taught_course
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.quizzes.models import Question
from quizbank.regrading.applying import apply
from quizbank.regrading.exhibit import exhibit_of
from quizbank.regrading.forms import ApprovalForm, FixForm, SetMarkForm, proposed
from quizbank.regrading.planning import make_plan
from quizbank.regrading.preview import Preview
from quizbank.regrading.reach import Reach, known_versions, logged_for
from quizbank.site.costs import Cost, cost


@cost(Cost.SLOW)
@require_http_methods(["GET", "POST"])
def in_course(request: SignedInRequest, course_id: int, template_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    version = get_object_or_404(known_versions(course), template=template_id)
    initial = {"quiz": request.GET.get("quiz"), "practice": True}
    form = FixForm(
        _choice(request), initial=initial, user=request.user, course=course, version=version
    )
    may_edit = Template.objects.editable_by(request.user).filter(pk=template_id).exists()
    may_open = Template.objects.visible_to(request.user).filter(pk=template_id).exists()
    context = {"course": course, "may_edit": may_edit, "may_open": may_open}
    return _choose(request, form, "regrading/fix.html", context)


@cost(Cost.SLOW)
@require_http_methods(["GET", "POST"])
def in_practice(request: SignedInRequest, template_id: int) -> HttpResponse:
    require_administrator(request.user)
    version = get_object_or_404(known_versions(None), template=template_id)
    form = FixForm(_choice(request), user=request.user, course=None, version=version)
    return _choose(request, form, "regrading/fix.html", {})


@require_http_methods(["GET", "POST"])
def set_mark(request: SignedInRequest, question_id: int) -> HttpResponse:
    taught = Question.objects.filter(
        attempt__quiz__course__in=Course.objects.allowing(request.user, Can.EDIT)
    )
    question = get_object_or_404(taught, pk=question_id)
    initial = {"marks": question.variant.marked_by().set_mark}
    form = SetMarkForm(_choice(request), initial=initial, question=question)
    context = {"question": question, "exhibit": exhibit_of(question.variant)}
    return _choose(request, form, "regrading/set_mark.html", context)


@cost(Cost.SLOW)
@require_http_methods(["GET", "POST"])
def take_back(request: SignedInRequest, ruling_id: int) -> HttpResponse:
    ruling = get_object_or_404(logged_for(request.user, Can.EDIT), pk=ruling_id)
    question = Question.objects.filter(variant=ruling.variant_id).first()
    reach = Reach(ruling.template, ruling.course, question=question, same_as=ruling)
    if ruling not in reach.rulings():
        return redirect("regrading:logged", (_already_made(request) or ruling).pk)
    description = f"Take back: {ruling.description}"
    return _decide(request, *proposed(reach, Kind.TAKE_BACK, description, revokes=[ruling.pk]))


def _choice(request: SignedInRequest) -> QueryDict | None:
    return request.GET if "remedy" in request.GET else None


def _choose(
    request: SignedInRequest, form: FixForm | SetMarkForm, page: str, context: dict[str, Any]
) -> HttpResponse:
    if form.is_valid() and "edit" not in request.GET:
        return _decide(request, *form.proposal())
    if made := _already_made(request):
        return redirect("regrading:logged", made.pk)
    return render(request, page, context | {"form": form})


def _already_made(request: SignedInRequest) -> Ruling | None:
    """For a second click on Apply, when the first has used up the choice that it names."""
    approval = ApprovalForm(request.POST)
    if not approval.is_valid():
        return None
    return Ruling.objects.filter(token=approval.cleaned_data["token"], author=request.user).first()


def _decide(request: SignedInRequest, ruling: Ruling, reach: Reach) -> HttpResponse:
    now, approval = timezone.now(), ApprovalForm(request.POST)
    if approval.is_valid():
        data = approval.cleaned_data
        ruling.author, ruling.reason, ruling.token = request.user, data["reason"], data["token"]
        if made := apply(ruling, reach, data["fingerprint"], now):
            done = "taken back" if reach.same_as else "applied"
            messages.success(request, f"The fix is {done}.")
            return redirect("regrading:logged", made.pk)
    plan = make_plan(ruling, reach, now)
    preview = Preview(plan, replay_all(plan.rewrites, now, whole=False))
    fresh = {"token": uuid4(), "fingerprint": preview.fingerprint}
    form = ApprovalForm(initial=fresh)
    if request.method == "POST":
        form = ApprovalForm(fresh | {"reason": request.POST.get("reason", "")})
    changed = approval.is_valid()
    context = {
        "ruling": ruling,
        "reach": reach,
        "preview": preview,
        "changed": changed,
        "form": form,
    }
    return render(request, "regrading/preview.html", context, status=409 if changed else 200)
