"""Signing in, and proving an address, by a mailed link."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts import links
from quizbank.accounts.access import SignedInRequest
from quizbank.accounts.forms import AddressForm
from quizbank.accounts.proving import prove_address
from quizbank.accounts.views.signing_in import CLASSROOM, let_in, next_path
from quizbank.outbox.mail import mail_server_is_failing
from quizbank.site.addresses import absolute_url
from quizbank.site.http import error_page
from quizbank.site.throttle import throttle


@login_not_required
@throttle(per_minute=300)
def forgotten(request: HttpRequest) -> HttpResponse:
    return _ask(request, links.RESET, "accounts/forgotten_password.html")


@login_not_required
@throttle(per_minute=300)
def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    return _ask(request, links.SIGN_IN, "accounts/ask_for_link.html")


@login_not_required
@throttle(per_minute=CLASSROOM)
def sign_in(request: HttpRequest, uidb64: str, token: str) -> HttpResponse:
    """Only a POST uses the link up, since mail scanners open links too."""
    user = links.SIGN_IN.owner(uidb64, token)
    if user is None:
        advice = "It works once, within a day, and not after you sign in. Ask for another."
        return error_page(request, "This link no longer works", advice, 404)
    if request.method == "POST":
        return let_in(request, user)
    return render(request, "accounts/by_link.html", {"email": user.email})


@require_POST
def ask_to_prove(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if not settings.EMAIL_ENABLED or user.email_proved or not user.has_address:
        return redirect("accounts:account")
    return _mail(request, links.PROOF, user.email, own=True)


def prove(request: SignedInRequest, uidb64: str, token: str) -> HttpResponse:
    """It needs the account's sign-in, or a click would prove a stranger's claim to the address."""
    if links.PROOF.owner(uidb64, token) != request.user:
        advice = "It works for a day, in the account that asked for it. Ask again under Account."
        return error_page(request, "This link does not work here", advice, 404)
    if request.method != "POST":
        return render(request, "accounts/prove.html")
    prove_address(request.user, timezone.now())
    messages.success(request, "Your address is proved.")
    return redirect("accounts:account")


def _ask(request: HttpRequest, link: links.MailedLink, page: str) -> HttpResponse:
    if not settings.EMAIL_ENABLED:
        return render(request, "accounts/ask_administrator.html")
    form = AddressForm(request.POST or None)
    if form.is_valid():
        return _mail(request, link, form.cleaned_data["email"])
    return render(request, page, {"form": form, "next": next_path(request)})


def _mail(
    request: HttpRequest, link: links.MailedLink, email: str, *, own: bool = False
) -> HttpResponse:
    site_url = absolute_url(request, "/")[:-1]
    link.mail(email, site_url=site_url, now=timezone.now(), going_to=next_path(request))
    minutes = links.MAIL_INTERVAL.seconds // 60
    context = {"email": email, "own": own, "minutes": minutes, "delayed": mail_server_is_failing()}
    return render(request, "accounts/link_sent.html", context)
