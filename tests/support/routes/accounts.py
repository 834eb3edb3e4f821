from django.urls import resolve

from quizbank.accounts.links import PROOF, SIGN_IN, reset_path
from quizbank.accounts.models import User
from tests.support.cast import PASSWORD
from tests.support.routes.route import (
    ADMINISTRATOR,
    ANYONE,
    NOBODY,
    OWNER,
    SIGNED_IN,
    action,
    fetch,
    page,
)


# fmt: off
def routes(s):
    newcomer = {"name": "New", "email": "new@example.org", "password": PASSWORD}
    known = {"email": s.forgetful.email}
    reset = resolve(reset_path(s.forgetful)).kwargs.values()
    by_link = resolve(SIGN_IN.path(s.forgetful)).kwargs.values()
    proof = resolve(PROOF.path(User.objects.get(pk=s.student.pk))).kwargs.values()
    return [
        fetch("healthz", ANYONE),
        page("accounts:sign-up", ANYONE, post=newcomer),
        page("accounts:sign-in", ANYONE, post={"username": known["email"], "password": PASSWORD}),
        action("accounts:sign-out", ANYONE, stores=False),
        page("accounts:setup", NOBODY, s.setup_link.token, post=newcomer),
        page("accounts:forgotten-password", ANYONE, post=known, stores=False),
        page("accounts:reset", ANYONE, *reset, post={"password": PASSWORD}, stores=False),
        page("accounts:confirm-sign-up", ANYONE, s.pending.token, post=newcomer),
        page("accounts:ask-for-link", ANYONE, post=known, stores=False),
        page("accounts:by-link", ANYONE, *by_link, post={}),
        action("accounts:ask-to-prove", SIGNED_IN, stores=False),
        page("accounts:prove", OWNER, *proof, post={}),
        fetch("accounts:oidc-start", NOBODY),  # this site has no provider
        fetch("accounts:oidc-callback", NOBODY),
        page("accounts:connect", NOBODY, post={"choice": "join"}),  # nor has anyone come from one
        action("accounts:disconnect", OWNER, s.identity),
        page("accounts:account", SIGNED_IN, post={"name": "Renamed"}),
        page("accounts:change-password", SIGNED_IN,
             post={"current_password": PASSWORD, "password": "eight blue kettles"}),
        action("own_data:download", SIGNED_IN, stores=False),
        page("own_data:delete-account", SIGNED_IN, post={"understood": "on", "password": PASSWORD}),
        page("accounts:people", ADMINISTRATOR),
        action("accounts:set-role", ADMINISTRATOR, s.outsider, post={"role": "instructor"}),
    ]
# fmt: on
