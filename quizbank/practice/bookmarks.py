"""Keeping a question, with a private note."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.bank.catalogue import catalogue_for
from quizbank.practice.models import LONGEST_NOTE, Bookmark
from quizbank.site.http import from_htmx, page_of, plain_text

PAGE_SIZE = 30


@require_GET
def bookmarks(request: SignedInRequest) -> HttpResponse:
    context = {
        "page": page_of(request, request.user.bookmarks.order_by("-pk"), PAGE_SIZE),
        "offered": catalogue_for(request.user).entries,
        "longest": LONGEST_NOTE,
    }
    return render(request, "practice/bookmarks.html", context)


def bookmark_form(request: SignedInRequest, template_id: int) -> str:
    """The student's note on this question, or nothing if they have not kept it."""
    if (kept := request.user.bookmarks.filter(template__pk=template_id).first()) is None:
        return ""
    context = {"bookmark": kept, "longest": LONGEST_NOTE}
    return render_to_string("practice/bookmark.html", context, request)


@require_POST
def bookmark(request: SignedInRequest, template_id: int) -> HttpResponse:
    """Keep the question, and then save its `note`, or else `forget` it."""
    kept = request.user.bookmarks.filter(template__pk=template_id).first()
    note = request.POST.get("note", "").replace("\r\n", "\n").replace("\0", "").strip()
    if len(note) > LONGEST_NOTE:
        return plain_text(f"A note can have at most {LONGEST_NOTE:,} characters.", 400)
    if "forget" in request.POST:
        request.user.bookmarks.filter(template__pk=template_id).delete()
        kept = None
    elif entry := catalogue_for(request.user).entries.get(template_id):
        kept, _ = Bookmark.objects.update_or_create(
            {"title": entry.title}, student=request.user, template_id=template_id
        )
    elif kept is None:
        return plain_text("This question is not open for practice, so it cannot be kept.", 404)
    saved = "note" in request.POST
    if kept and saved:
        kept.note = note
        kept.save(update_fields=["note"])
    if not from_htmx(request):
        return redirect("practice:bookmarks")
    context = {
        "bookmark": kept,
        "note": note,
        "saved": saved,
        "swapped": True,
        "longest": LONGEST_NOTE,
    }
    return render(request, "practice/bookmark.html", context)
