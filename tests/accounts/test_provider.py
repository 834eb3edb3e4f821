"""OpenID Connect against a stand-in that can misbehave. tests/browser has a real provider."""

import json
import subprocess
import sys

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from quizbank.accounts import outbound
from quizbank.accounts.environment import Provider, provider
from quizbank.accounts.models import Identity, User
from quizbank.own_data.download import own_data
from quizbank.site.environment import SettingError
from tests.support.cast import PASSWORD, signed_in
from tests.support.issuer import BAD_TOKENS, CLIENT_ID, Issuer, query_of
from tests.support.rosters import put_on_roster

SECRET = "a client's secret"
ASHA = {"sub": "17", "name": "Asha Rao", "email": "Asha@Example.org", "email_verified": True}


class StandInProvider(Issuer):
    def on_well_known(self, _call):
        return {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/auth",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
        }

    def on_token(self, call):
        return {"access_token": "a", "token_type": "Bearer", "id_token": call.form["code"]}

    def callback(self, client, going_to="", **claims):
        """Starts a sign-in, and gives the address to which the person would be sent back."""
        asked = query_of(client.get("/account/oidc/start/", {"next": going_to}).url)
        code = self.token(ASHA | {"nonce": asked["nonce"]} | claims)
        return f"/account/oidc/callback/?state={asked['state']}&code={code}"

    def sign_in(self, client, going_to="", **claims):
        return client.get(self.callback(client, going_to, **claims))


@pytest.fixture
def idp(settings, db):
    with StandInProvider() as idp:
        settings.OIDC = Provider(idp.url, CLIENT_ID, SECRET, "Campus")
        yield idp


def who(client):
    return getattr(get_user(client), "email", None)


def test_an_identity_is_its_issuer_and_subject(idp, client):
    assert idp.sign_in(client, "/courses/").url == "/courses/"
    asha = User.objects.get()
    assert (asha.name, asha.email_proved, asha.has_usable_password()) == ("Asha Rao", True, False)
    idp.sign_in(phone := Client(), email="renamed@example.org")
    assert who(client) == who(phone) == "asha@example.org"
    assert SECRET not in b"".join(own_data(asha, timezone.now())).decode()


@pytest.mark.parametrize("fault", BAD_TOKENS)
def test_a_bad_token_signs_nobody_in(idp, client, fault, caplog):
    response = idp.sign_in(client, **BAD_TOKENS[fault])
    assert (response.status_code, who(client), User.objects.count()) == (403, None, 0)
    assert "Campus" in response.text
    assert SECRET not in caplog.text + response.text


def test_an_answer_works_once_and_only_in_the_browser_that_asked(idp, client):
    callback = idp.callback(client)
    assert "another browser" in Client().get(callback).text
    assert client.get(callback.replace("state=", "state=x")).status_code == 403
    assert client.get(callback).status_code == 302
    assert client.get(callback).status_code == 403


def test_an_address_alone_opens_no_account(idp, client, student):
    assert idp.sign_in(client, email=student.email).url == "/account/connect/"
    client.post("/account/connect/", {"choice": "join"})
    assert (who(client), Identity.objects.count()) == (None, 0)

    client.post("/account/sign-in/", {"username": student.email, "password": PASSWORD})
    client.post("/account/connect/", {"choice": "join"})
    idp.sign_in(phone := Client())
    student.refresh_from_db()
    assert (who(phone), student.email_proved) == (student.email, True)


def test_someone_whose_address_a_stranger_took_can_start_afresh(idp, client, outsider):
    idp.sign_in(client, email=outsider.email)
    client.post("/account/connect/", {"choice": "new"})
    assert get_user(client).name == "Asha Rao"
    assert not get_user(client).has_address


def test_a_signed_in_person_is_asked_before_another_address_is_joined(idp, student):
    client = signed_in(student)
    assert idp.sign_in(client).url == "/account/connect/"
    assert not Identity.objects.exists()
    idp.sign_in(client, email=student.email)
    assert Identity.objects.get().user == student


@pytest.mark.parametrize(
    ("claims", "proved"),
    [({"email_verified": None}, False), ({"email_verified": None, "xms_edov": True}, True)],
)
def test_only_an_address_that_is_vouched_for_is_proved(idp, client, claims, proved):
    idp.sign_in(client, **claims)
    assert User.objects.get().email_proved is proved


def test_the_sign_up_setting_holds_for_a_provider_too(idp, client, settings, course):
    settings.SIGN_UP_DOMAINS = ["example.org"]
    assert idp.sign_in(client, email_verified=False).status_code == 403
    settings.SIGN_UP_DOMAINS = []
    assert "by invitation" in idp.sign_in(client).text
    [line] = put_on_roster(course, [("asha@example.org", "")])
    assert idp.sign_in(client, line.link).url == line.link


def test_an_account_with_no_password_can_set_one_and_is_never_locked_out(idp, client):
    idp.sign_in(client)
    disconnect = f"/account/disconnect/{Identity.objects.get().pk}/"
    assert "only way to sign in" in client.post(disconnect, follow=True).text
    client.post("/account/password/", {"password": PASSWORD})
    client.post(disconnect)
    assert not Identity.objects.exists()
    assert User.objects.get().check_password(PASSWORD)


def test_an_account_with_no_password_can_be_downloaded_and_deleted(idp, client):
    idp.sign_in(client)
    assert json.loads(client.post("/account/data/").getvalue())["sign_ins"][0]["subject"] == "17"
    client.post("/account/delete/", {"understood": "on"})
    assert (User.objects.count(), Identity.objects.count()) == (0, 0)


def test_a_provider_that_hangs_is_waited_for_once(idp, client, monkeypatch):
    monkeypatch.setattr(outbound, "TIMEOUT", 0.2)
    idp.hangs = True
    for _ in range(3):
        assert "is not answering" in client.get("/account/oidc/start/").text
    assert len(idp.calls) <= 1
    idp.hangs, outbound._resting_until[idp.url] = False, 0
    monkeypatch.undo()
    assert idp.sign_in(client).status_code == 302


@pytest.mark.parametrize(
    "answer", ["<p>Hello", [], {"issuer": "https://elsewhere.example"}, (500, {}, ""), "redirect"]
)
def test_a_provider_that_talks_nonsense_is_refused(idp, client, answer):
    moved = (302, {"Location": f"{idp.url}/moved"}, "")
    idp.on_well_known = lambda _: moved if answer == "redirect" else answer
    assert client.get("/account/oidc/start/").status_code == 403
    assert len(idp.calls) == 1


def test_an_endless_answer_is_cut_off(idp, client):
    idp.on_well_known = lambda _: " " * (outbound.MOST_BYTES + 1)
    assert "is over 10 MB" in client.get("/account/oidc/start/").text


@pytest.mark.parametrize(
    ("issuer", "secret", "fault"),
    [
        ("http://id.example.org", "s", "Plain http"),
        ("http://127.0.0.1@id.example.org", "s", "Plain http"),
        ("id.example.org", "s", "must be like"),
        ("https://id.example.org", "", "also needs QUIZBANK_OIDC_CLIENT_SECRET"),
    ],
)
def test_mistaken_settings_are_explained(monkeypatch, issuer, secret, fault):
    for name, value in {"ISSUER": issuer, "CLIENT_ID": "c", "CLIENT_SECRET": secret}.items():
        monkeypatch.setenv(f"QUIZBANK_OIDC_{name}", value)
    with pytest.raises(SettingError, match=fault):
        provider()


@pytest.mark.own_site
def test_a_site_with_no_provider_or_lms_loads_none_of_their_libraries():
    program = (
        "import django, sys; django.setup(); import quizbank.urls, quizbank.wsgi;"
        "print({'authlib', 'joserfc', 'requests', 'cryptography'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
