"""A course's dashboard: what needs attention, the heat map, trends, and one student."""

from functools import partial
from typing import Any

from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from quizbank.accounts.access import SignedInRequest
from quizbank.courses import roster
from quizbank.courses.access import taught_course
from quizbank.courses.forms import SectionForm
from quizbank.courses.roles import Can
from quizbank.dashboards import statistics
from quizbank.dashboards.attention import attention
from quizbank.dashboards.cohort import Cohort, enrolled, periods_for
from quizbank.dashboards.heat_map import (
    LEVELS,
    HeatMap,
    HeatMapForm,
    TopicFigures,
    to_go_over,
    topic_rows,
)
from quizbank.dashboards.mistakes import commonest
from quizbank.dashboards.trends import History
from quizbank.gradebook.assignments import given_homework, given_quizzes
from quizbank.homework.listing import assigned_to
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.settling import settle_course
from quizbank.site.http import page_of, whole_number

STUDENTS_A_PAGE = 50
QUIZZES_A_PAGE = 30
MOST_MISTAKES = 8


def cohort_for(request: SignedInRequest, course_id: int, only: int | None = None) -> Cohort:
    course = taught_course(request.user, course_id, Can.VIEW)
    cohort = Cohort.load(course, request.user, request.GET, timezone.now(), only)
    if only is not None and not cohort.students:
        raise Http404
    return cohort


def show(request: SignedInRequest, name: str, cohort: Cohort, **context: Any) -> HttpResponse:
    shared = {"course": cohort.course, "tab": "dashboard", "section": name, "cohort": cohort}
    return render(request, f"dashboards/{name}.html", shared | context)


@require_GET
def summary(request: SignedInRequest, course_id: int) -> HttpResponse:
    cohort = cohort_for(request, course_id)
    if not len(cohort.chosen):
        return show(request, "summary", cohort)
    topics = topic_rows(cohort)
    whole = cohort.tally.summed(0)
    return show(
        request,
        "summary",
        cohort,
        topics=topics,
        untouched=_untouched(cohort, topics),
        levels=LEVELS,
        hardest=to_go_over(topics),
        fewest_to_judge=statistics.FEWEST_FOR_A_MEAN,
        attention=attention(cohort),
        mistakes=commonest(cohort.chosen, MOST_MISTAKES),
        answers=len(cohort.chosen),
        share=whole.right.sum() / len(cohort.chosen),
        answering=cohort.tally.answers.any(axis=1).sum(),
    )


@require_GET
def heat_map(request: SignedInRequest, course_id: int) -> HttpResponse:
    cohort = cohort_for(request, course_id)
    search = HeatMapForm(request.GET)
    if cohort.quiz_id:  # mastery has no part that belongs to one quiz
        del search.fields["measure"]
    among = None
    if words := search.chosen("q"):
        found = roster.matching(cohort.course.memberships.students(), words)
        among = set(found.values_list("user", flat=True))
    if wanted := search.chosen("show"):
        flagged = {each.student.id for each in getattr(attention(cohort), wanted)}
        among = flagged if among is None else among & flagged
    grid = HeatMap(cohort, of_mastery=not cohort.quiz_id and not search.chosen("measure"))
    sort = request.GET.get("sort", "name")
    order = grid.order(sort, among)
    page = page_of(request, order, STUDENTS_A_PAGE)
    columns = [("name", "Student"), ("overall", "Overall"), ("answers", "Answers")]
    columns += [(str(topic.pk), topic.title) for topic in grid.topics]
    orders = {sort.removeprefix("-"): "descending" if sort.startswith("-") else "ascending"}
    headings = [
        (title, f"-{key}" if key == sort else key, orders.get(key, "")) for key, title in columns
    ]
    return show(
        request,
        "heat_map",
        cohort,
        search=search,
        grid=grid,
        headings=headings,
        page=page,
        listed=[cohort.students[place].id for place in order],
        rows=grid.rows(list(page)),
    )


@require_GET
def trends(request: SignedInRequest, course_id: int) -> HttpResponse:
    cohort = cohort_for(request, course_id)
    if not len(cohort.chosen):
        return show(request, "trends", cohort)
    history = _history(cohort)
    wanted = whole_number(request.GET.get("topic"))
    topic = next((topic for topic in cohort.topics if topic.pk == wanted), None)
    link = cohort.answers_url
    return show(
        request,
        "trends",
        cohort,
        topic=topic,
        topics_averaged=history.topics_averaged,
        trend=history.in_topic(topic, link) if topic else history.overall(link),
        small=[
            history.in_topic(each, url=f"?{cohort.filters.query}&topic={each.pk}")
            for each in history.topics_shown
        ],
    )


@require_GET
def quizzes(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.VIEW)
    settle_course(course.pk, timezone.now())
    sections = SectionForm(course, request.GET)
    page = page_of(request, given_quizzes(course).order_by("-pk"), QUIZZES_A_PAGE)
    attempts = Attempt.objects.graded().filter(
        quiz__in=list(page), student__in=enrolled(course, sections.chosen("section"))
    )
    shares: dict[int, list[float]] = {quiz.pk: [] for quiz in page}
    alike = attempts.filter(number=1).values_list("quiz", "score", "out_of").annotate(Count("pk"))
    for quiz_id, score, out_of, count in alike:
        shares[quiz_id] += [float(score / out_of)] * count
    context = {
        "course": course,
        "tab": "dashboard",
        "section": "quizzes",
        "sections": sections,
        "page": page,
        "rows": [(quiz, len(shares[quiz.pk]), statistics.median(shares[quiz.pk])) for quiz in page],
    }
    return render(request, "dashboards/quizzes.html", context)


@require_GET
def one_student(request: SignedInRequest, course_id: int, user_id: int) -> HttpResponse:
    settle_course(taught_course(request.user, course_id, Can.VIEW).pk, timezone.now())
    cohort = cohort_for(request, course_id, only=user_id)
    attempts = Attempt.objects.graded().filter(student=user_id, quiz__course=course_id)
    attempts = attempts.defer("sheet").order_by("-ended_at", "-pk")
    topics, history = topic_rows(cohort, student=user_id), _history(cohort)
    return show(
        request,
        "one_student",
        cohort,
        student=cohort.students[0],
        topics=topics,
        homework=assigned_to(user_id, given_homework(cohort.course), timezone.now()),
        untouched=_untouched(cohort, topics),
        topics_averaged=history.topics_averaged,
        trend=history.overall(partial(cohort.answers_url, student=user_id)),
        mistakes=commonest(cohort.chosen, MOST_MISTAKES),
        page=page_of(request, attempts, QUIZZES_A_PAGE),
    )


def _untouched(cohort: Cohort, rows: list[TopicFigures]) -> list[str]:
    shown = {row.topic for row in rows}
    return [topic.title for topic in cohort.topics if topic not in shown]


def _history(cohort: Cohort) -> History:
    periods = periods_for(cohort.chosen, cohort.since, cohort.until)
    return History.of(cohort.visible, cohort.chosen, cohort.topics, periods, cohort.taught)
