from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from quizbank.manual.pages import files, page_named
from quizbank.site.throttle import throttle


@login_not_required
@throttle(per_minute=1200)
def contents(request: HttpRequest) -> HttpResponse:
    return render(request, "manual/contents.html")


@login_not_required
@throttle(per_minute=1200)
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in files():
        raise Http404
    return render(request, "manual/page.html", {"page": page_named(name)})
