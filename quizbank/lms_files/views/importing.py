"""Importing Moodle XML as drafts."""

from django.http import HttpResponse
from django.shortcuts import render

from quizbank.accounts.access import SignedInRequest, require_instructor
from quizbank.lms_files.forms import ImportForm
from quizbank.lms_files.incoming.files import MAX_BYTES, read_moodle
from quizbank.lms_files.incoming.storing import ids_in_use, store
from quizbank.site.costs import Cost, cost
from quizbank.site.forms import refusal_on
from quizbank.site.throttle import RateLimit, too_many

_imports = RateLimit(per_minute=20)


@cost(Cost.PAGE, post=Cost.SLOW)
def from_moodle(request: SignedInRequest) -> HttpResponse:
    require_instructor(request.user)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        if not _imports.allows(request.user.pk):
            return too_many(request, "You have imported many files.")
        taken = ids_in_use(request.user)
        data = form.cleaned_data["file"].read(MAX_BYTES + 1)
        with refusal_on(form, "file"):
            reading = read_moodle(data, form.cleaned_data["topic"].slug, taken)
            new, earlier = store(reading, request.user)
            context = {"new": new, "earlier": earlier, "skipped": reading.skipped}
            return render(request, "lms_files/imported.html", context)
    return render(request, "lms_files/import.html", {"form": form})
