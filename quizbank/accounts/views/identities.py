"""Arriving from a provider or an LMS, and joining such a sign-in to an account."""

from dataclasses import astuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts import admission, identities
from quizbank.accounts.access import SignedInRequest
from quizbank.accounts.identities import Arrival
from quizbank.accounts.models import User
from quizbank.accounts.views.signing_in import BACKEND, CLASSROOM, next_path
from quizbank.site.addresses import absolute_url
from quizbank.site.costs import Cost, cost
from quizbank.site.http import error_page, reporting_refusal, set_private_cookie
from quizbank.site.refusal import Refused
from quizbank.site.throttle import throttle

ARRIVAL = "arrival"  # a cookie, since signing in or out on the way may empty the session
ARRIVAL_SECONDS = 30 * 60


def welcome(
    request: HttpRequest, arrival: Arrival, going_to: str, *, may_sign_up: bool
) -> HttpResponse:
    """Sign them in, to a new account if need be, or ask about the one with their address."""
    now = timezone.now()
    user = identities.known_account(arrival, now)
    if user is None and identities.address_is_taken(arrival):
        return ask_to_join(arrival, going_to, may_sign_up=may_sign_up)
    if user is None and not may_sign_up:
        raise Refused(f"You have no account here yet. {admission.who_may_sign_up()}")
    login(request, user or identities.new_account(arrival, now), BACKEND)
    return redirect(going_to)


def ask_to_join(arrival: Arrival, going_to: str, *, may_sign_up: bool) -> HttpResponse:
    response = redirect("accounts:connect")
    held = signing.dumps([astuple(arrival), going_to, may_sign_up], salt=ARRIVAL)
    set_private_cookie(response, ARRIVAL, held, reverse("accounts:connect"), ARRIVAL_SECONDS)
    return response


@login_not_required
@throttle(per_minute=CLASSROOM)
def connect(request: HttpRequest) -> HttpResponse:
    try:
        held = request.COOKIES.get(ARRIVAL, "")
        fields, going_to, may_sign_up = signing.loads(held, salt=ARRIVAL, max_age=ARRIVAL_SECONDS)
    except signing.BadSignature:
        advice = "Nothing is waiting to be joined. Start again from where you came."
        return error_page(request, "This page is out of date", advice, 404)
    arrival, choice = Arrival(*fields), request.POST.get("choice")
    try:
        if choice == "join" and isinstance(request.user, User):
            _join(request, arrival, request.user)
        elif (
            choice == "new"
            and may_sign_up
            and not identities.known_account(arrival, timezone.now())
        ):
            login(request, identities.new_account(arrival, timezone.now()), BACKEND)
        else:
            context = {"arrival": arrival, "may_sign_up": may_sign_up, "next": request.path}
            return render(request, "accounts/connect.html", context)
    except Refused as refusal:
        return _refused(request, refusal)
    response = redirect(going_to)
    response.delete_cookie(ARRIVAL, path=request.path)
    return response


@require_POST
def disconnect(request: SignedInRequest, identity_id: int) -> HttpResponse:
    identity = get_object_or_404(request.user.identities, pk=identity_id)
    with reporting_refusal(request):
        identities.disconnect(request.user, identity.pk)
        messages.success(request, f"{identity.provider} no longer opens this account.")
    return redirect("accounts:account")


@cost(Cost.OUTSIDE)
@login_not_required
@throttle(per_minute=CLASSROOM)
@require_GET
def oidc_start(request: HttpRequest) -> HttpResponse:
    if settings.OIDC is None:
        return _no_provider(request)
    from quizbank.accounts import oidc

    callback = absolute_url(request, reverse("accounts:oidc-callback"))
    try:
        return redirect(oidc.start(request, settings.OIDC, callback, next_path(request)))
    except Refused as refusal:
        return _refused(request, refusal)


@cost(Cost.OUTSIDE)
@login_not_required
@throttle(per_minute=CLASSROOM)
@require_GET
def oidc_callback(request: HttpRequest) -> HttpResponse:
    if settings.OIDC is None:
        return _no_provider(request)
    from quizbank.accounts import oidc

    try:
        arrival, going_to = oidc.finish(request, settings.OIDC)
        going_to = going_to or reverse(settings.LOGIN_REDIRECT_URL)
        is_sure = arrival.vouched or arrival.email == admission.invited_address(going_to)
        may_sign_up = admission.may_sign_up(arrival.email if is_sure else "", going_to)
        user = request.user
        if not isinstance(user, User) or identities.known_account(arrival, timezone.now()):
            return welcome(request, arrival, going_to, may_sign_up=may_sign_up)
        if user.email != arrival.email:  # someone else may have been left signed in
            return ask_to_join(arrival, going_to, may_sign_up=may_sign_up)
        _join(request, arrival, user)
    except Refused as refusal:
        return _refused(request, refusal)
    return redirect(going_to)


def _join(request: HttpRequest, arrival: Arrival, user: User) -> None:
    identities.join(arrival, user, timezone.now())
    messages.success(request, f"{arrival.provider} now opens this account.")


def _refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    context = {"reason": str(refusal)}
    return render(request, "accounts/sign_in_refused.html", context, status=403)


def _no_provider(request: HttpRequest) -> HttpResponse:
    advice = "This site has no other way to sign in. Use your address and password."
    return error_page(request, "There is no such sign-in here", advice, 404)
