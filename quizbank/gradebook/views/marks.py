"""The Gradebook tab, its weights, and a student's own marks."""

from collections.abc import Sequence
from functools import lru_cache

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.safestring import SafeString
from django.views.decorators.http import require_GET

from quizbank.accounts.access import SignedInRequest
from quizbank.courses import roster
from quizbank.courses.access import taught_course
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.gradebook.forms import GradebookForm, WeightsForm
from quizbank.gradebook.record import on_record
from quizbank.gradebook.scores import Score
from quizbank.gradebook.totals import Column, Gradebook, Total
from quizbank.quizzes.settling import settle_course, settle_student
from quizbank.site.http import page_of
from quizbank.site.templatetags.page import marks

PAGE_SIZE = 50

_shown = lru_cache(maxsize=4096)(marks)


@require_GET
def gradebook(request: SignedInRequest, course_id: int) -> HttpResponse:
    course, now = taught_course(request.user, course_id, Can.VIEW), timezone.now()
    ungraded = settle_course(course.pk, now)
    search, book = GradebookForm(course, request.GET), Gradebook(course, now)
    section = search.chosen("section")
    places = roster.in_section(on_record(roster.places_on_roster(course)), section)
    found = roster.matching(places, search.chosen("q"))
    listed = list(found.by_name().values_list("user", flat=True))
    if sort := search.chosen("sort"):
        totals = {pk: book.total(scores).percent for pk, scores in book.scores(listed).items()}
        way = -1 if sort.startswith("-") else 1
        listed.sort(key=lambda pk: (totals[pk] is None, way * (totals[pk] or 0)))
    page = page_of(request, listed, PAGE_SIZE)
    shown = {place.user_id: place for place in places.filter(user__in=list(page)).by_name()}
    rows = []
    for pk, scores in book.scores([pk for pk in page if pk in shown]).items():
        total = book.total(scores)
        rows.append((shown[pk], total, _cells(book, scores, total)))
    context = {
        "course": course,
        "tab": "gradebook",
        "search": search,
        "section": section,
        "book": book,
        "ungraded": ungraded,
        "not_joined": roster.not_joined(course, section).count(),
        "present": found.students().values_list("user", flat=True),
        "page": page,
        "rows": rows,
    }
    return render(request, "gradebook/gradebook.html", context)


def _cells(book: Gradebook, scores: Sequence[Score], total: Total) -> SafeString:
    """Written here, since a template takes ten times as long. They hold nobody's text."""
    pairs = enumerate(zip(scores, book.columns, strict=True))
    return SafeString(
        "".join(_cell(score, column, at in total.dropped) for at, (score, column) in pairs)
    )


def _cell(score: Score, column: Column, is_dropped: bool) -> str:
    text = "0" if score.is_missed else "–"
    if score.marks is not None:
        text = _shown(float(score.marks))
        if score.attempt and score.out_of != column.out_of:  # the quiz has been edited since
            text += f" / {_shown(score.on_offer)}"
    notes = ", ".join(_notes(score, is_dropped))
    return f"<td>{text}<small>{notes}</small></td>" if notes else f"<td>{text}</td>"


def _notes(score: Score, is_dropped: bool) -> list[str]:
    notes = {
        "missed": score.is_missed,
        "so far": score.marks is not None and not score.counts,
        "late": score.late,
        "dropped": is_dropped,
    }
    return [note for note, holds in notes.items() if holds]


def weights(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    form = WeightsForm(course, request.POST or None)
    if form.is_valid():
        form.save()
        messages.success(request, "The weights are saved.")
        return redirect("gradebook:gradebook", course.pk)
    context = {"course": course, "tab": "gradebook", "form": form}
    return render(request, "gradebook/weights.html", context)


@require_GET
def own_marks(request: SignedInRequest, course_id: int) -> HttpResponse:
    """A score that is not released is left out, of the total too."""
    student, now = request.user, timezone.now()
    course = get_object_or_404(Course.objects.taken_by(student), pk=course_id)
    settle_student(student, now)
    book = Gradebook(course, now)
    scores = [
        score if score.released else Score(None, column.out_of, counts=False, released=False)
        for score, column in zip(book.scores([student.pk])[student.pk], book.columns, strict=True)
    ]
    total = book.total(scores)
    rows = [
        (column, score, _notes(score, at in total.dropped))
        for at, (column, score) in enumerate(zip(book.columns, scores, strict=True))
        if column.assignment.published or score.marks is not None
    ]
    groups = list(zip(book.groups, total.by_group, strict=True))
    context = {"course": course, "rows": rows, "total": total, "groups": groups}
    return render(request, "gradebook/own.html", context)
