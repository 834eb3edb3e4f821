from typing import Any

from axes.utils import reset as unlock
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator
from django.contrib.auth.views import INTERNAL_RESET_SESSION_TOKEN, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.decorators import method_decorator

from quizbank.accounts import links
from quizbank.accounts.access import SignedInRequest, password_tries
from quizbank.accounts.forms import ChangePasswordForm, NewPasswordForm
from quizbank.accounts.guessing import remember_browser
from quizbank.accounts.models import User
from quizbank.accounts.proving import prove_address
from quizbank.accounts.views.signing_in import BACKEND, CLASSROOM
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


class _EitherToken(PasswordResetTokenGenerator):
    """One that was mailed, or one that an administrator printed."""

    def check_token(self, user: Any, token: str | None) -> bool:
        return links.RESET.check_token(user, token) or default_token_generator.check_token(
            user, token
        )


@method_decorator(throttle(per_minute=CLASSROOM), name="dispatch")
class Reset(PasswordResetConfirmView):
    form_class: Any = NewPasswordForm  # Django's own form asks for the password twice
    template_name = "accounts/reset.html"
    success_url = reverse_lazy(settings.LOGIN_REDIRECT_URL)
    token_generator = _EitherToken()
    post_reset_login = True
    post_reset_login_backend = BACKEND

    def form_valid(self, form: Any) -> HttpResponse:
        user, token = form.user, self.request.session[INTERNAL_RESET_SESSION_TOKEN]
        if not user.email_proved and links.RESET.check_token(user, token):
            user.identities.all().delete()  # they may be a stranger's, who took the address
            prove_address(user, timezone.now())
        return _changed(self.request, user, super().form_valid(form))


def _changed(request: HttpRequest, user: User, response: HttpResponse) -> HttpResponse:
    unlock(username=user.email)
    messages.success(request, "Your password is changed, and your other devices are signed out.")
    return remember_browser(response, user)
