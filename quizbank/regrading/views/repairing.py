"""Choosing a repair, previewing it and applying it. The choice travels in the query string."""

from typing import Any, cast
from uuid import uuid4

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from quizbank.accounts.access import SignedInRequest, require_administrator
from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template
from quizbank.courses.access import taught_course
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.quizzes.course_bank import course_templates, retitle_withdrawn
from quizbank.quizzes.models import Question
from quizbank.regrading.applying import Approval, ChangedError, apply
from quizbank.regrading.exhibit import exhibit_of
from quizbank.regrading.forms import ApprovalForm, OverrideForm, RepairForm
from quizbank.regrading.mastery import replay_all
from quizbank.regrading.planning import Proposal, make_plan
from quizbank.regrading.preview import Preview


@require_http_methods(["GET", "POST"])
def in_course(request: SignedInRequest, course_id: int, template_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    served = ServedVariant.objects.filter(course=course).values("version__template")
    known = Q(pk__in=course_templates(course.pk)) | Q(pk__in=served)
    template = get_object_or_404(Template.objects.filter(known), pk=template_id)
    retitle_withdrawn(course.pk, [template])
    initial = {"quiz": request.GET.get("quiz"), "practice": True}
    form = RepairForm(
        _choice(request), initial=initial, user=request.user, course=course, template=template
    )
    may_edit = Template.objects.editable_by(request.user).filter(pk=template.pk).exists()
    may_open = Template.objects.visible_to(request.user).filter(pk=template.pk).exists()
    context = {"course": course, "template": template, "may_edit": may_edit, "may_open": may_open}
    return _repair(request, form, "regrading/repair.html", context)


@require_http_methods(["GET", "POST"])
def in_practice(request: SignedInRequest, template_id: int) -> HttpResponse:
    require_administrator(request.user)
    template = get_object_or_404(Template, pk=template_id, owner=None)
    form = RepairForm(_choice(request), user=request.user, course=None, template=template)
    return _repair(request, form, "regrading/repair.html", {"template": template})


@require_http_methods(["GET", "POST"])
def override(request: SignedInRequest, question_id: int) -> HttpResponse:
    taught = Question.objects.filter(
        attempt__quiz__course__in=Course.objects.allowing(request.user, Can.EDIT)
    )
    question = get_object_or_404(taught, pk=question_id)
    retitle_withdrawn(cast(int, question.variant.course_id), [question.variant.version.template])
    form = OverrideForm(_choice(request), initial={"marks": question.override}, question=question)
    context = {"question": question, "exhibit": exhibit_of(question.variant)}
    return _repair(request, form, "regrading/override.html", context)


def _choice(request: SignedInRequest) -> QueryDict | None:
    return request.GET if "remedy" in request.GET else None


def _repair(
    request: SignedInRequest, form: RepairForm | OverrideForm, page: str, context: dict[str, Any]
) -> HttpResponse:
    if not form.is_valid() or "edit" in request.GET:
        return render(request, page, context | {"form": form})
    proposal = form.proposal()
    if request.method == "GET":
        return _preview(request, proposal)
    approval = ApprovalForm(request.POST)
    if not approval.is_valid():
        return _preview(request, proposal, approval)
    try:
        repair = apply(proposal, Approval(request.user, **approval.cleaned_data), timezone.now())
    except ChangedError:
        return _preview(request, proposal, approval, changed=True)
    messages.success(request, "The repair is applied.")
    return redirect("regrading:logged", repair.pk)


def _preview(
    request: SignedInRequest,
    proposal: Proposal,
    sent: ApprovalForm | None = None,
    *,
    changed: bool = False,
) -> HttpResponse:
    now = timezone.now()
    plan = make_plan(proposal, now)
    preview = Preview(plan, replay_all(plan.rewrites, now, whole=False))
    fresh = {"token": uuid4(), "fingerprint": preview.fingerprint}
    reason = {"reason": request.POST.get("reason", "")}
    context = {
        "proposal": proposal,
        "reach": proposal.reach,
        "preview": preview,
        "changed": changed,
        "form": ApprovalForm(fresh | reason) if sent else ApprovalForm(initial=fresh),
    }
    return render(request, "regrading/preview.html", context, status=409 if changed else 200)
