import json

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.lti.models import Platform, ToolKey
from quizbank.own_data.download import own_data
from tests.support.cast import signed_in
from tests.support.issuer import CLIENT_ID
from tests.support.lms import ASHA, TERESA, TOOL


@pytest.fixture
def paste(unregistered_lms, administrator):
    """The LMS opens the address that the administrator has pasted into it."""
    address = signed_in(administrator).get("/lti/platforms/").context["invitation"]
    asked = {"openid_configuration": f"{unregistered_lms.url}/configuration"}
    return lambda ending="/": Client().get(
        address[:-1] + ending, asked | {"registration_token": "permit"}
    )


def test_pasting_one_address_registers_an_lms_once(unregistered_lms, paste, administrator):
    lms = unregistered_lms
    assert Client().get("/lti/keys/").json() == {"keys": []}
    assert "is registered" in paste().text
    asked = json.loads(lms.calls[-1].body)
    assert asked["redirect_uris"] == ["http://testserver/lti/launch/"]
    assert asked[TOOL]["messages"][1]["target_link_uri"] == "http://testserver/lti/choose/"
    assert (paste().status_code, len(lms.calls)) == (403, 2)
    assert lms.launch(lms.opening(TERESA)).status_code == 200

    [public] = Client().get("/lti/keys/").json()["keys"]
    assert sorted(public) == ["alg", "e", "kid", "kty", "n", "use"]
    shown = signed_in(administrator).get("/lti/platforms/").text
    shown += b"".join(own_data(administrator, timezone.now())).decode()
    assert ToolKey.objects.get().pem.splitlines()[5] not in shown


def test_nothing_is_fetched_without_an_administrators_say_so(unregistered_lms, paste):
    assert paste("x/").status_code == 403
    User.objects.update(role="student")
    assert (paste().status_code, unregistered_lms.calls) == (403, [])


@pytest.mark.parametrize(
    "lie", [{"issuer": "https://another.example"}, {"jwks_uri": "http://lms.example/keys"}]
)
def test_an_lms_cannot_pose_as_another_or_use_plain_http(unregistered_lms, paste, lie):
    honest = unregistered_lms.on_configuration(None)
    unregistered_lms.on_configuration = lambda _: honest | lie
    assert (paste().status_code, Platform.objects.count()) == (403, 0)


def test_the_command_adds_a_deployment_and_explains_a_fault(lms):
    urls = [f"--{name}-url={lms.url}/{name}" for name in ("auth", "token", "keys")]
    arguments = [lms.url, f"--client-id={CLIENT_ID}", "--deployment=d2", *urls]
    call_command("add_lti_platform", *arguments)
    assert Platform.objects.get().deployments == ["d1", "d2"]
    with pytest.raises(CommandError, match="Access token URL: This must start with https"):
        call_command("add_lti_platform", *arguments, "--token-url=http://lms.example/token")


def test_removing_an_lms_stops_its_launches_and_keeps_the_class(lms, linked, administrator):
    lms.launch(lms.opening(ASHA))
    form = lms.form(browser := Client(), lms.opening(ASHA))
    signed_in(administrator).post(f"/lti/platforms/{Platform.objects.get().pk}/remove/")
    assert browser.post("/lti/launch/", form).status_code == 403
    assert linked.roster_lines.get(place__user__name="Asha Rao").roll_number == "007"
