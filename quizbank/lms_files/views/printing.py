"""Drawing sets of papers, and showing them ready to print."""

from random import SystemRandom

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from quizbank.accounts.access import SignedInRequest
from quizbank.courses.access import on_post
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.lms_files import correcting
from quizbank.lms_files.forms import PapersForm
from quizbank.lms_files.models import PaperSet
from quizbank.lms_files.printing import draw_set, open_papers
from quizbank.quizzes.teaching.access import taught_quiz
from quizbank.quizzes.teaching.lines import outline
from quizbank.site.costs import Cost, cost
from quizbank.site.forms import refusal_on
from quizbank.site.http import page_of

SETS_A_PAGE = 20


@cost(Cost.PAGE, post=Cost.SLOW)
def paper_sets(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id, on_post(request, Can.EDIT, otherwise=Can.SEE_KEYS))
    form = PapersForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            paper_set = draw_set(quiz, form.cleaned_data["count"], SystemRandom())
            return redirect("lms_files:papers", paper_set.pk)
    page = page_of(request, quiz.paper_sets.defer("papers"), SETS_A_PAGE)
    context = outline(quiz) | {"tab": "print", "form": form, "page": page}
    return render(request, "lms_files/paper_sets.html", context)


@cost(Cost.SLOW)
def sheets(request: SignedInRequest, set_id: int, show: str) -> HttpResponse:
    """`show` is "papers", "key" or "solutions"."""
    sets = PaperSet.objects.filter(quiz__course__in=Course.objects.taught_by(request.user))
    paper_set = get_object_or_404(sets.select_related("quiz__course"), pk=set_id)
    papers, changes = open_papers(paper_set), []
    newer = correcting.successors(paper_set, papers)
    if show != "papers" and "as-drawn" not in request.GET:
        papers = correcting.corrected(papers, newer, paper_set.drawn_at)
        changes = correcting.changes(papers, newer)
    context = {
        "set": paper_set,
        "show": show,
        "papers": papers,
        "edited": sorted({each.version.title for each in newer.values()}),
        "changes": changes,
    }
    return render(request, f"lms_files/{show}.html", context)
