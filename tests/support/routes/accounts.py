from django.urls import resolve

from quizbank.accounts.resets import reset_path
from tests.support.cast import PASSWORD
from tests.support.routes.route import ADMINISTRATOR, ANYONE, NOBODY, SIGNED_IN, action, fetch, page


# fmt: off
def routes(s):
    newcomer = {"name": "New", "email": "new@example.org", "password": PASSWORD}
    known = {"email": s.forgetful.email}
    reset = resolve(reset_path(s.forgetful)).kwargs.values()
    return [
        fetch("healthz", ANYONE),
        page("accounts:sign-up", ANYONE, post=newcomer),
        page("accounts:sign-in", ANYONE, post={"username": known["email"], "password": PASSWORD}),
        action("accounts:sign-out", ANYONE, stores=False),
        page("accounts:setup", NOBODY, s.setup_link.token, post=newcomer),
        page("accounts:forgotten-password", ANYONE, post=known, stores=False),
        page("accounts:reset", ANYONE, *reset, post={"password": PASSWORD}, stores=False),
        page("accounts:account", SIGNED_IN, post={"name": "Renamed"}),
        page("accounts:change-password", SIGNED_IN,
             post={"current_password": PASSWORD, "password": "eight blue kettles"}),
        action("own_data:download", SIGNED_IN, stores=False),
        page("own_data:delete-account", SIGNED_IN, post={"understood": "on", "password": PASSWORD}),
        page("accounts:people", ADMINISTRATOR),
        action("accounts:set-role", ADMINISTRATOR, s.outsider, post={"role": "instructor"}),
    ]
# fmt: on
