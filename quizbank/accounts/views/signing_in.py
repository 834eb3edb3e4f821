"""Signing in and out, and creating the first administrator."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from quizbank.accounts import first_run
from quizbank.accounts.forms import SetupForm, SignInForm
from quizbank.accounts.guessing import remember_browser
from quizbank.accounts.models import User
from quizbank.site.costs import Cost, cost
from quizbank.site.http import error_page
from quizbank.site.throttle import throttle

BACKEND = "quizbank.accounts.sessions.PasswordBackend"
CLASSROOM = 1200  # 300 students at one address, each loading a form and sending it three times


def next_path(request: HttpRequest) -> str:
    """Where the person was going, if that is on this site."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    safe = wanted.startswith("/") and wanted.isprintable()
    return wanted if safe and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None) else ""


def go_on(request: HttpRequest, going_to: str = "") -> HttpResponse:
    return redirect(going_to or next_path(request) or settings.LOGIN_REDIRECT_URL)


def let_in(request: HttpRequest, user: User, going_to: str = "") -> HttpResponse:
    login(request, user, BACKEND)
    return remember_browser(go_on(request, going_to), user)


@cost(Cost.PAGE, post=Cost.PASSWORD)
@login_not_required
@throttle(per_minute=CLASSROOM)
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and request.method != "POST":
        return go_on(request)
    form = SignInForm(request, request.POST or None)
    if form.is_valid():
        return let_in(request, form.get_user())
    context = {"form": form, "next": next_path(request), "can_mail": settings.EMAIL_ENABLED}
    return render(request, "accounts/sign_in.html", context)


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    """The page that django-axes shows after too many wrong passwords."""
    seconds = settings.AXES_COOLOFF_TIME.seconds
    context = {"minutes": seconds // 60, "next": next_path(request)}
    context |= {"can_mail": settings.EMAIL_ENABLED, "email": request.POST.get("username", "")}
    response = render(request, "accounts/locked_out.html", context, status=429)
    response["Retry-After"] = seconds
    return response


@login_not_required
@throttle(per_minute=CLASSROOM)
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect(settings.LOGOUT_REDIRECT_URL)


@cost(Cost.PAGE, post=Cost.PASSWORD)
@login_not_required
@throttle(per_minute=60)
def setup(request: HttpRequest, token: str) -> HttpResponse:
    """Someone who signed up before opening the link keeps their account."""
    if not first_run.is_open(token):
        return _setup_closed(request)
    existing = request.user if isinstance(request.user, User) else None
    form = SetupForm(request.POST or None)
    if request.method == "POST" and (existing or form.is_valid()):
        user = existing or form.unsaved_user()
        if not first_run.claim(token, user):
            return _setup_closed(request)
        messages.success(request, "You are the administrator, and can teach courses too.")
        return let_in(request, user)
    return render(request, "accounts/setup.html", {"form": form, "next": request.path})


def _setup_closed(request: HttpRequest) -> HttpResponse:
    advice = "It works once, to create the first administrator. If that is done, sign in."
    return error_page(request, "This link is used or mistyped", advice, 404)
