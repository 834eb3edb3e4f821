"""A handler's side: the reports that wait, and one report with all that is needed to judge it."""

from django.contrib import messages
from django.core.paginator import Page
from django.db.models import F, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods

from quizbank.accounts.access import SignedInRequest, require_instructor
from quizbank.bank.models import Template
from quizbank.courses.access import on_post, taught_course
from quizbank.courses.forms import SectionForm
from quizbank.courses.roles import Can, CourseRole
from quizbank.courses.roster import in_section
from quizbank.regrading import reports
from quizbank.regrading.exhibit import exhibit_of
from quizbank.regrading.forms import ReplyForm
from quizbank.regrading.models import Report, ReportQuerySet
from quizbank.regrading.near_misses import answers_beside, near_misses, tallies
from quizbank.regrading.reach import known_versions
from quizbank.site.http import page_of

PAGE_SIZE = 30


def _page(request: SignedInRequest, handled: ReportQuerySet) -> Page:
    waiting_first = handled.for_lists().order_by(F("replied_at").desc(nulls_first=True), "pk")
    return page_of(request, waiting_first, PAGE_SIZE)


@require_GET
def inbox(request: SignedInRequest) -> HttpResponse:
    if not request.user.memberships.staff().filter(role=CourseRole.ASSISTANT).exists():
        require_instructor(request.user)
    page = _page(request, Report.objects.handled_by(request.user))
    return render(request, "regrading/inbox.html", {"page": page})


@require_GET
def course_reports(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.VIEW)
    sent, sections = Report.objects.filter(course=course), SectionForm(course, request.GET)
    if section := sections.chosen("section"):
        sent = sent.filter(student__in=in_section(course.memberships.all(), section).values("user"))
    context = {
        "course": course,
        "tab": "reports",
        "sections": sections,
        "page": _page(request, sent),
    }
    return render(request, "regrading/course.html", context)


@require_http_methods(["GET", "POST"])
def handle(request: SignedInRequest, report_id: int) -> HttpResponse:
    handled = Report.objects.handled_by(request.user)
    report = get_object_or_404(handled, pk=report_id)
    if report.course_id:
        report.course = taught_course(request.user, report.course_id, on_post(request, Can.ASSIST))
    served = report.variant
    template = served.version.template
    others = handled.waiting().filter(course=report.course, variant__version__template=template)
    others = others.exclude(pk=report.pk)
    exhibit = exhibit_of(served)
    attempt = exhibit.question.attempt if exhibit.question else None
    form = ReplyForm(
        request.POST if request.method == "POST" else None,
        initial={"reply": report.reply, "early": report.reply_is_early},
        others=others.count(),
        may_wait=attempt is not None and not attempt.solutions_released,
    )
    if form.is_valid():
        data = form.cleaned_data
        chosen = Q(pk=report.pk) | Q(pk__in=others if data.get("to_all") else [])
        early, now = data.get("early", False), timezone.now()
        sent = reports.reply(handled.filter(chosen), request.user, data["reply"], now, early=early)
        news = "Your reply is sent." if sent == 1 else f"Your reply is sent to {sent} reports."
        if "early" in data and not early:
            news += " It will appear with the quiz's solutions."
        messages.success(request, news)
        if report.course_id:
            return redirect("regrading:course", report.course_id)
        return redirect("regrading:inbox")
    answers = answers_beside(report, request.user)
    course = report.course
    may_fix = (
        course
        and Can.EDIT in course.may
        and known_versions(course).filter(template=template).exists()
    )
    context = {
        "report": report,
        "template": template,
        "may_open": Template.objects.visible_to(request.user).filter(pk=template.pk).exists(),
        "may_fix": may_fix,
        "exhibit": exhibit,
        "attempt": attempt,
        "form": form,
        "tallies": tallies(answers, exhibit.variant.template),
        "near_misses": near_misses(answers.exclude(variant=served)),
    }
    return render(request, "regrading/handle.html", context)
