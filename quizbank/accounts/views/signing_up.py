"""Signing up: at once on a site with no mail server, and otherwise through a mailed link."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from quizbank.accounts import admission, signing_up
from quizbank.accounts.forms import EMAIL_TAKEN, SignUpForm
from quizbank.accounts.models import PendingSignUp, User
from quizbank.accounts.views.signing_in import CLASSROOM, go_on, let_in, next_path
from quizbank.outbox.mail import mail_server_is_failing
from quizbank.site.addresses import absolute_url, client_address
from quizbank.site.costs import Cost, cost
from quizbank.site.http import error_page, set_private_cookie
from quizbank.site.throttle import RateLimit, throttle, too_many

BEGUN_HERE = "signing_up"  # a cookie

# Accounts are kept for ever, so one address gets an exam hall's worth, and then only a trickle.
new_accounts = RateLimit(per_minute=5, at_once=2500)


@cost(Cost.PAGE, post=Cost.PASSWORD)
@login_not_required
@throttle(per_minute=CLASSROOM)
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and request.method != "POST":
        return go_on(request)
    going_to = next_path(request)
    invited = admission.invited_address(going_to)
    context = {"next": going_to, "rule": admission.who_may_sign_up()}
    if settings.SIGN_UP_DOMAINS == [] and not invited:
        status = 403 if request.method == "POST" else 200
        return render(request, "accounts/sign_up_closed.html", context, status=status)
    suggested = {field: request.GET.get(field) for field in ("name", "email")}  # by an invitation
    form = SignUpForm(request.POST or None, initial=suggested)
    if form.is_valid() and not admission.may_sign_up(form.cleaned_data["email"], going_to):
        form.add_error("email", context["rule"])
    if form.is_valid():
        if not new_accounts.allows(client_address(request)):
            return too_many(request, "Many accounts have been made from your network.")
        user = form.unsaved_user()
        if (user.email == invited or not settings.EMAIL_ENABLED) and _saved(user):
            return let_in(request, user)
        if settings.EMAIL_ENABLED:
            return _ask_for_proof(request, user, going_to)
        form.add_error("email", EMAIL_TAKEN)
    return render(request, "accounts/sign_up.html", context | {"form": form})


@cost(Cost.PAGE, post=Cost.PASSWORD)
@login_not_required
@throttle(per_minute=CLASSROOM)
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """In another browser the password is chosen afresh: a stranger may have typed the first."""
    pending = signing_up.waiting(timezone.now()).filter(token=token).first()
    if pending is None or User.objects.filter(email=pending.email).exists():
        return _dead_link(request)
    if constant_time_compare(request.COOKIES.get(BEGUN_HERE, ""), _mark_of(pending)):
        user = User(email=pending.email, name=pending.name, password=pending.password)
    else:
        form = SignUpForm(
            request.POST or None, initial={"name": pending.name, "email": pending.email}
        )
        form.fields["email"].disabled = True
        if not form.is_valid():
            return render(request, "accounts/confirm_sign_up.html", {"form": form})
        user = form.unsaved_user()
    user.email_proved = True
    if not _saved(user):
        return _dead_link(request)
    PendingSignUp.objects.filter(email=user.email).delete()
    return let_in(request, user, pending.going_to)


def _saved(user: User) -> bool:
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        return False
    return True


def _ask_for_proof(request: HttpRequest, user: User, going_to: str) -> HttpResponse:
    pending = signing_up.begin(user, going_to, absolute_url(request, "/")[:-1], timezone.now())
    context = {
        "email": user.email,
        "next": going_to,
        "most": signing_up.MOST_A_DAY,
        "delayed": mail_server_is_failing(),
    }
    response = render(request, "accounts/sign_up_sent.html", context)
    seconds = int(signing_up.LIFETIME.total_seconds())
    set_private_cookie(
        response, BEGUN_HERE, _mark_of(pending), reverse("accounts:sign-up"), seconds
    )
    return response


def _mark_of(pending: PendingSignUp) -> str:
    return salted_hmac(BEGUN_HERE, pending.token, algorithm="sha256").hexdigest()


def _dead_link(request: HttpRequest) -> HttpResponse:
    advice = "It works once, within a day. If you have used it, sign in. Otherwise sign up again."
    return error_page(request, "This link no longer works", advice, 404)
