from typing import Any

from axes.utils import reset as unlock
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.decorators import method_decorator

from quizbank.accounts.access import SignedInRequest, password_tries
from quizbank.accounts.forms import ChangePasswordForm, ForgottenPasswordForm, NewPasswordForm
from quizbank.accounts.guessing import remember_browser
from quizbank.accounts.models import User
from quizbank.accounts.resets import MAIL_INTERVAL, mail_reset_link
from quizbank.accounts.views.signing_in import BACKEND, CLASSROOM
from quizbank.outbox.mail import mail_server_is_failing
from quizbank.site.addresses import absolute_url
from quizbank.site.costs import Cost, cost
from quizbank.site.throttle import throttle, too_many


@cost(Cost.PAGE, post=Cost.PASSWORD)
def change(request: SignedInRequest) -> HttpResponse:
    form = ChangePasswordForm(request.user, request.POST or None)
    if form.is_bound and not password_tries.allows(request.user.pk):
        return too_many(request, "You have tried many passwords.")
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        return _changed(request, form.user, redirect("accounts:account"))
    return render(request, "accounts/change_password.html", {"form": form})


@login_not_required
@throttle(per_minute=300)
def forgotten(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_ENABLED:
        return render(request, "accounts/ask_administrator.html")
    form = ForgottenPasswordForm(request.POST or None)
    if form.is_valid():
        email = form.cleaned_data["email"]
        mail_reset_link(email, site_url=absolute_url(request, "/")[:-1], now=timezone.now())
        minutes = MAIL_INTERVAL.seconds // 60
        context = {"email": email, "minutes": minutes, "delayed": mail_server_is_failing()}
        return render(request, "accounts/reset_sent.html", context)
    return render(request, "accounts/forgotten_password.html", {"form": form})


@method_decorator(throttle(per_minute=CLASSROOM), name="dispatch")
class Reset(PasswordResetConfirmView):
    form_class: Any = NewPasswordForm  # Django's own form asks for the password twice
    template_name = "accounts/reset.html"
    success_url = reverse_lazy(settings.LOGIN_REDIRECT_URL)
    post_reset_login = True
    post_reset_login_backend = BACKEND

    def form_valid(self, form: Any) -> HttpResponse:
        return _changed(self.request, form.user, super().form_valid(form))


def _changed(request: HttpRequest, user: User, response: HttpResponse) -> HttpResponse:
    unlock(username=user.email)
    messages.success(request, "Your password is changed, and your other devices are signed out.")
    return remember_browser(response, user)
