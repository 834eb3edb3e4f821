"""The instructor's Exports tab."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from quizbank.accounts.access import SignedInRequest
from quizbank.courses.access import taught_course
from quizbank.courses.roles import Can
from quizbank.exports import contents
from quizbank.site.downloads import BUSY, has_room, table_download
from quizbank.site.throttle import RateLimit, too_many

TABLES = {"gradebook": contents.gradebook, "mastery": contents.mastery, "answers": contents.answers}

_downloads = RateLimit(per_minute=12)


@require_GET
def exports(request: SignedInRequest, course_id: int) -> HttpResponse:
    context = {"course": taught_course(request.user, course_id, Can.VIEW), "tab": "exports"}
    return render(request, "exports/exports.html", context)


@require_GET
def spreadsheet(
    request: SignedInRequest, course_id: int, what: str, ending: str
) -> HttpResponseBase:
    course, now = taught_course(request.user, course_id, Can.VIEW), timezone.now()
    if not has_room():
        return too_many(request, BUSY)
    if not _downloads.allows(request.user.pk):
        return too_many(request, "You have asked for many exports.")
    return table_download(TABLES[what](course, request.user, now), course.name, ending, now)
