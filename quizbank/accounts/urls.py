from django.urls import path

from quizbank.accounts.views import identities, links, passwords, people, signing_in, signing_up

app_name = "accounts"
urlpatterns = [
    path("", people.account, name="account"),
    path("sign-up/", signing_up.sign_up, name="sign-up"),
    path("sign-up/<slug:token>/", signing_up.confirm, name="confirm-sign-up"),
    path("sign-in/", signing_in.sign_in, name="sign-in"),
    path("sign-out/", signing_in.sign_out, name="sign-out"),
    path("setup/<slug:token>/", signing_in.setup, name="setup"),
    path("password/", passwords.change, name="change-password"),
    path("password/forgotten/", links.forgotten, name="forgotten-password"),
    path("password/reset/<slug:uidb64>/<slug:token>/", passwords.Reset.as_view(), name="reset"),
    path("link/", links.ask_to_sign_in, name="ask-for-link"),
    path("link/<slug:uidb64>/<slug:token>/", links.sign_in, name="by-link"),
    path("prove/", links.ask_to_prove, name="ask-to-prove"),
    path("prove/<slug:uidb64>/<slug:token>/", links.prove, name="prove"),
    path("oidc/start/", identities.oidc_start, name="oidc-start"),
    path("oidc/callback/", identities.oidc_callback, name="oidc-callback"),
    path("connect/", identities.connect, name="connect"),
    path("disconnect/<int:identity_id>/", identities.disconnect, name="disconnect"),
    path("people/", people.people, name="people"),
    path("people/<int:user_id>/role/", people.set_role, name="set-role"),
]
