"""The instructor's Exports tab."""

from urllib.parse import urlencode

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from quizbank.accounts.access import SignedInRequest
from quizbank.courses import roster
from quizbank.courses.access import taught_course
from quizbank.courses.forms import SectionForm
from quizbank.courses.roles import Can
from quizbank.exports import contents
from quizbank.exports.forms import LmsGradesForm
from quizbank.exports.gradebook import gradebook
from quizbank.site.costs import Cost, cost
from quizbank.site.downloads import BUSY, has_room, table_download
from quizbank.site.throttle import RateLimit, too_many

TABLES = {"gradebook": gradebook, "mastery": contents.mastery, "answers": contents.answers}

_downloads = RateLimit(per_minute=12)


@require_GET
def exports(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.VIEW)
    sections = SectionForm(course, request.GET)
    section = sections.chosen("section")
    context = {
        "course": course,
        "tab": "exports",
        "sections": sections,
        "of_section": f"?{urlencode({'section': section})}" if section else "",
    }
    return render(request, "exports/exports.html", context)


@cost(Cost.SLOW)
@require_GET
def spreadsheet(
    request: SignedInRequest, course_id: int, what: str, ending: str
) -> HttpResponseBase:
    course, now = taught_course(request.user, course_id, Can.VIEW), timezone.now()
    if not has_room():
        return too_many(request, BUSY)
    if not _downloads.allows(request.user.pk):
        return too_many(request, "You have asked for many exports.")
    section = request.GET.get("section", "")
    if section and section not in roster.sections(course):
        raise Http404
    table = TABLES[what](course, request.user, now, section)
    return table_download(table, f"{course.name} {section}", ending, now)


@require_GET
@cost(Cost.SLOW)
def lms_grades(request: SignedInRequest, course_id: int) -> HttpResponseBase:
    course, now = taught_course(request.user, course_id, Can.VIEW), timezone.now()
    chosen = request.GET if "target" in request.GET else None
    form = LmsGradesForm(course, chosen, request.GET.get("section", ""))
    if form.is_valid():
        return table_download(form.table(now), course.name, "csv", now)
    return render(
        request, "exports/lms_grades.html", {"course": course, "tab": "exports", "form": form}
    )
