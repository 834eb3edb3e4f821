"""What a course's staff see of its LMS: the roster, and whether each score has arrived."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.courses import roster
from quizbank.courses.access import on_post, taught_course
from quizbank.courses.roles import Can
from quizbank.gradebook.assignments import assignments_of
from quizbank.gradebook.record import on_record
from quizbank.lti import linking, members, scores
from quizbank.lti.forms import ScoreSearchForm
from quizbank.lti.models import CourseLink
from quizbank.outbox.sending import end_rest
from quizbank.site.costs import Cost, cost
from quizbank.site.http import page_of, whole_number

PAGE_SIZE = 50


def overview(request: SignedInRequest, course_id: int) -> HttpResponse:
    link = _link(request, course_id, Can.VIEW)
    course, key = link.course, str(link.pk)
    columns = link.columns.select_related("quiz", "homework").annotate(
        arrived=Count("scores__arrived_at"),
        waiting=Count("scores", filter=Q(scores__arrived_at=None)),
    )
    placed = {column.assignment for column in columns}
    context = {
        "course": course,
        "tab": "students",
        "link": link,
        "columns": sorted(columns, key=lambda column: column.pk),
        "unplaced": [each for each in assignments_of(course) if each not in placed],
        "roster_job": members.ROSTER.messages([key]).get(key),
        "listed": course.roster_lines.exclude(lms_id="").exclude(pk__in=link.dropped).count(),
        "dropped": course.memberships.students().filter(line__in=link.dropped).by_name(),
    }
    return render(request, "lti/course.html", context)


@cost(Cost.PAGE, post=Cost.SLOW)
def column(request: SignedInRequest, course_id: int, column_id: int) -> HttpResponse:
    link, now = _link(request, course_id, on_post(request, Can.ASSIST)), timezone.now()
    course, shown = link.course, get_object_or_404(link.columns, pk=column_id)
    if request.method == "POST":
        line_id = whole_number(request.POST["line"]) if "line" in request.POST else None
        count = scores.send_again(shown, now, line_id)
        messages.success(request, f"{count} score{pluralize(count, ' is,s are')} on the way.")
        return redirect(reverse("lti:column", args=[course_id, column_id], query=request.GET))
    search = ScoreSearchForm(course, request.GET)
    places = roster.in_section(on_record(course.memberships.all()), search.chosen("section"))
    if search.chosen("show"):
        places = places.filter(line__in=shown.scores.filter(arrived_at=None).values("line"))
    places = roster.matching(places, search.chosen("q")).select_related("line").by_name()
    page = page_of(request, places, PAGE_SIZE)
    earned = scores.LmsScorer(course, [shown.assignment], now).scores(
        [place.user_id for place in page]
    )
    lines = {place: getattr(place, "line", None) for place in page}
    sent = {
        each.line_id: each for each in shown.scores.filter(line__in=filter(None, lines.values()))
    }
    queued = scores.SCORES.messages([each.key for each in sent.values()])
    sendable = set(scores.lines_to_send(course).filter(place__in=list(lines)))
    rows = []
    for place, line in lines.items():
        score, own = earned[place.user_id][0], sent.get(line.pk) if line else None
        rows.append(
            {
                "place": place,
                "score": score,
                "is_listed": line in sendable,
                "sent": own,
                "is_stale": own and (own.marks, own.out_of) != (score.marks, score.out_of),
                "message": own and queued.get(own.key),
            }
        )
    context = {"course": course, "tab": "students", "link": link, "column": shown, "rows": rows}
    return render(request, "lti/column.html", context | {"search": search, "page": page})


@require_POST
def refresh(request: SignedInRequest, course_id: int) -> HttpResponse:
    link = _link(request, course_id, Can.ASSIST)
    members.ask_for_roster(link, timezone.now())
    end_rest(link.platform.destination)
    messages.success(request, f"{link.platform.name} is being asked. Reload in a few seconds.")
    return redirect("lti:course", course_id)


@require_POST
def unlink(request: SignedInRequest, course_id: int) -> HttpResponse:
    link = _link(request, course_id, Can.EDIT)
    linking.unlink(link)
    messages.success(request, f"This course is no longer linked to {link.platform.name}.")
    return redirect("courses:detail", course_id)


def _link(request: SignedInRequest, course_id: int, can: Can) -> CourseLink:
    course = taught_course(request.user, course_id, can)
    link = get_object_or_404(CourseLink.objects.select_related("platform"), course=course)
    link.course = course  # which knows what this person may do
    return link
