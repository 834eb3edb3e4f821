"""A small LMS on loopback, written from the LTI 1.3 specifications. It checks what we sign."""

import json
import re
from html import escape, unescape
from urllib.parse import urlencode

import pytest
from django.core.management import call_command
from django.test import Client
from joserfc import jwt
from joserfc.jwk import KeySet

from quizbank.lti import services, tokens
from quizbank.lti.models import ToolKey
from tests.support.issuer import CLIENT_ID, Issuer, key, query_of

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DL = "https://purl.imsglobal.org/spec/lti-dl/claim/"
AGS = "https://purl.imsglobal.org/spec/lti-ags/"
NRPS = "https://purl.imsglobal.org/spec/lti-nrps/"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR = f"{ROLE}#Learner", f"{ROLE}#Instructor"
IN_A_FRAME = {"Sec-Fetch-Dest": "iframe"}


def person(name, *roles, **more):
    login = name.split()[0].lower()
    claims = {"sub": f"id-{login}", "name": name, "email": f"{login}@uni.example"}
    return claims | {CLAIM + "roles": list(roles)} | more


def member(who, **more):
    listed = {"user_id": who["sub"], "name": who["name"], "email": who["email"]}
    return listed | {"roles": who[CLAIM + "roles"], "status": "Active"} | more


TERESA = person("Teresa Teacher", INSTRUCTOR)
ASHA = person("Asha Rao", LEARNER, **{CLAIM + "lis": {"person_sourcedid": "007"}})
BO = person("Bo Li", LEARNER)


def hidden(page, name):
    return unescape(re.search(rf'name="{name}" value="([^"]*)"', page.text)[1])


class StandInLms(Issuer):
    host = "localhost"  # to a browser, another site than 127.0.0.1

    def __init__(self):
        super().__init__()
        self.members, self.columns = [], []
        self.scores = []  # (column, body)
        self.answers_scores_with = 200
        self.tool_keys = None
        self.placed = []  # the content items of the last deep link

    def register(self):
        ToolKey.objects.create(pk=1, pem=key("tool").as_pem(private=True).decode())  # saves time
        urls = [f"--{name}-url={self.url}/{name}" for name in ("auth", "token", "keys")]
        call_command(
            "add_lti_platform", self.url, f"--client-id={CLIENT_ID}", "--deployment=d1", *urls
        )
        self.tool_keys = KeySet.import_key_set(Client().get("/lti/keys/").json())

    def opening(self, who, target="", column="1"):
        return who | {
            CLAIM + "version": "1.3.0",
            CLAIM + "message_type": "LtiResourceLinkRequest",
            CLAIM + "deployment_id": "d1",
            CLAIM + "context": {"id": "c1", "title": "ML 101"},
            CLAIM + "resource_link": {"id": column},
            CLAIM + "custom": {"quizbank": target},
            NRPS + "claim/namesroleservice": {"context_memberships_url": f"{self.url}/members"},
            AGS + "claim/endpoint": {
                "scope": [AGS + "scope/score", AGS + "scope/lineitem.readonly"],
                "lineitems": f"{self.url}/columns",
                "lineitem": f"{self.url}/column/{column}?type=7",
            },
        }

    def choosing(self, who, **settings):
        settings = {"deep_link_return_url": f"{self.url}/placed", "data": "ours"} | settings
        return self.opening(who) | {
            CLAIM + "message_type": "LtiDeepLinkingRequest",
            DL + "deep_linking_settings": settings,
        }

    def form(self, client, claims):
        """Begins a launch, and gives what the LMS would have the browser post."""
        asked = query_of(client.post("/lti/login/", {"iss": self.url, "login_hint": "h"}).url)
        return {"state": asked["state"], "id_token": self.token({"nonce": asked["nonce"]} | claims)}

    def launch(self, claims, client=None):
        """The page on which it ends. Its `client` is the browser."""
        client = client or Client()
        return client.post("/lti/launch/", self.form(client, claims), follow=True)

    def signed_by_the_tool(self, token, audience):
        claims = jwt.decode(token, self.tool_keys, ["RS256"]).claims
        needed = {"iss": {"value": CLIENT_ID}, "aud": {"value": audience}, "exp": {}}
        jwt.JWTClaimsRegistry(**{k: v | {"essential": True} for k, v in needed.items()}).validate(
            claims
        )
        return claims

    def on_token(self, call):
        claims = self.signed_by_the_tool(call.form["client_assertion"], f"{self.url}/token")
        assert (claims["sub"], call.form["grant_type"]) == (CLIENT_ID, "client_credentials")
        return {"access_token": call.form["scope"], "expires_in": 3600}

    def on_members(self, call):
        """Two a page."""
        assert call.headers["Authorization"] == f"Bearer {NRPS}scope/contextmembership.readonly"
        start = int(call.query.get("from", 0))
        more = {"Link": f'<{self.url}/members?from={start + 2}>; rel="next"'}
        page = {"members": self.members[start : start + 2]}
        return 200, more if self.members[start + 2 :] else {}, page

    def on_columns(self, _call):
        return self.columns

    def on_column(self, call):
        assert call.headers["Authorization"] == f"Bearer {AGS}scope/score"
        assert call.headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json"
        assert (call.path.endswith("/scores"), call.query) == (True, {"type": "7"})
        if self.answers_scores_with == 200:
            self.scores.append((call.path.split("/")[2], json.loads(call.body)))
        return self.answers_scores_with, {}, ""

    def on_placed(self, call):
        claims = self.signed_by_the_tool(call.form["JWT"], self.url)
        assert (claims[DL + "data"], claims[CLAIM + "deployment_id"]) == ("ours", "d1")
        self.placed = claims[DL + "content_items"]
        return "<h1>Placed</h1>"

    def on_configuration(self, _call):
        return {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/auth",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "registration_endpoint": f"{self.url}/registration",
        }

    def on_registration(self, call):
        assert call.headers["Authorization"] == "Bearer permit"
        asked = json.loads(call.body)
        return asked | {"client_id": CLIENT_ID, TOOL: asked[TOOL] | {"deployment_id": "d1"}}

    def page_that_frames(self, site_url, path, claims):
        """The address of a page of this LMS that launches in a frame, for a real browser."""
        self.claims = claims
        asked = {"iss": self.url, "login_hint": "h", "target_link_uri": site_url + path}
        return f"{self.url}/frame?" + urlencode(
            {"src": f"{site_url}/lti/login/?{urlencode(asked)}"}
        )

    def on_frame(self, call):
        return f'<iframe src="{escape(call.query["src"])}" width="700" height="600"></iframe>'

    def on_auth(self, call):
        token = self.token({"nonce": call.query["nonce"]} | self.claims)
        return (
            f'<form method="post" action="{call.query["redirect_uri"]}">'
            f'<input name="state" value="{call.query["state"]}">'
            f'<input name="id_token" value="{token}"></form>'
            "<script>document.forms[0].submit()</script>"
        )


@pytest.fixture
def unregistered_lms(db):
    tokens._keys.clear()
    services._access.clear()
    with StandInLms() as lms:
        yield lms


@pytest.fixture
def lms(unregistered_lms):
    unregistered_lms.register()
    return unregistered_lms


@pytest.fixture
def linked(lms, course, instructor):
    """`course`, linked by its instructor, who is Teresa in the LMS."""
    instructor.identities.create(
        issuer=lms.url, subject=TERESA["sub"], joined_at=instructor.joined_at
    )
    page = lms.launch(lms.opening(TERESA))
    page.client.post(
        "/lti/choose/", {"ticket": hidden(page, "ticket"), "course": course.pk}, follow=True
    )
    return course
