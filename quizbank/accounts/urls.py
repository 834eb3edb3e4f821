from django.urls import path

from quizbank.accounts.views import passwords, people, signing_in

app_name = "accounts"
urlpatterns = [
    path("", people.account, name="account"),
    path("sign-up/", signing_in.sign_up, name="sign-up"),
    path("sign-in/", signing_in.sign_in, name="sign-in"),
    path("sign-out/", signing_in.sign_out, name="sign-out"),
    path("setup/<slug:token>/", signing_in.setup, name="setup"),
    path("password/", passwords.change, name="change-password"),
    path("password/forgotten/", passwords.forgotten, name="forgotten-password"),
    path("password/reset/<slug:uidb64>/<slug:token>/", passwords.Reset.as_view(), name="reset"),
    path("people/", people.people, name="people"),
    path("people/<int:user_id>/role/", people.set_role, name="set-role"),
]
