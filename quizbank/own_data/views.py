"""Downloading one's own data, and deleting one's account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest, password_tries
from quizbank.accounts.models import User
from quizbank.gradebook.record import marks_needed
from quizbank.own_data import erasure
from quizbank.own_data.download import own_data
from quizbank.own_data.forms import DeleteAccountForm
from quizbank.site.costs import Cost, cost
from quizbank.site.downloads import BUSY, download, has_room
from quizbank.site.forms import refusal_on
from quizbank.site.throttle import RateLimit, too_many

_downloads = RateLimit(per_minute=3)


@cost(Cost.SLOW)
@require_POST
def download_own(request: SignedInRequest) -> HttpResponseBase:
    if not has_room():
        return too_many(request, BUSY)
    if not _downloads.allows(request.user.pk):
        return too_many(request, "You have just downloaded your data.")
    now = timezone.now()
    return download(own_data(request.user, now), "my Quizbank data", "json", now)


@cost(Cost.PAGE, post=Cost.SLOW)
def delete_account(request: SignedInRequest) -> HttpResponse:
    user = request.user
    courses = erasure.courses_of(user)
    form = DeleteAccountForm(user, request.POST or None, has_courses_to_close=bool(courses.closed))
    if form.is_bound and not password_tries.allows(user.pk):
        return too_many(request, "You have tried many passwords.")
    if form.is_valid():
        with refusal_on(form):
            erasure.erase(user, timezone.now(), close_courses="close_courses" in form.cleaned_data)
            logout(request)
            messages.success(request, "Your account is deleted, with all your answers.")
            return redirect("practice:front")
    others = User.objects.administrators().exclude(pk=user.pk)
    context = {
        "form": form,
        "courses": courses,
        "marks_needed": marks_needed(user, timezone.now()).items(),
        "answers": user.answers.current().exclude(typed="").count(),
        "attempts": user.attempts.count(),
        "last_administrator": user.is_administrator and not others.exists(),
    }
    return render(request, "own_data/delete_account.html", context)
