"""Dynamic registration: an LMS that is given a one-time address tells us the rest itself."""

from typing import Any
from urllib.parse import urlsplit

from quizbank.accounts import outbound
from quizbank.accounts.environment import is_secure_url
from quizbank.accounts.identities import one_line
from quizbank.lti import claims, tokens
from quizbank.lti.claims import exact, part
from quizbank.lti.forms import PlatformForm
from quizbank.lti.models import Platform
from quizbank.site.refusal import Refused

_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
_PLATFORM = "https://purl.imsglobal.org/spec/lti-platform-configuration"
_SCOPES = [claims.SCORE_SCOPE, claims.COLUMNS_SCOPE, claims.MEMBERS_SCOPE]


def register(configuration_url: str, token: str, ours: dict[str, str], once: str) -> Platform:
    """`ours` has this site's addresses. Raises Refused."""
    if not is_secure_url(configuration_url):
        raise Refused("The LMS gave no https address for its configuration.")
    theirs = _answer("GET", configuration_url, token)
    issuer = exact(theirs.get("issuer"))
    # Otherwise it could pose as another issuer, and open that one's accounts.
    if not is_secure_url(issuer) or outbound.origin(issuer) != outbound.origin(configuration_url):
        raise Refused("Its issuer is not the server that holds its configuration.")
    endpoint = exact(theirs.get("registration_endpoint"))
    if not is_secure_url(endpoint):
        raise Refused("The LMS gave no https address at which to register.")
    tokens.make_key()
    offered = claims.listed(theirs.get("scopes_supported")) or _SCOPES
    given = _answer("POST", endpoint, token, json=_request(ours, offered))
    product = one_line(part(theirs, _PLATFORM).get("product_family_code"), 100)
    form = PlatformForm(
        {
            "name": product.title(),
            "issuer": issuer,
            "client_id": given.get("client_id"),
            "deployments": exact(part(given, _TOOL).get("deployment_id")),
            "auth_url": theirs.get("authorization_endpoint"),
            "token_url": theirs.get("token_endpoint"),
            "keys_url": theirs.get("jwks_uri"),
            "audience": theirs.get("authorization_server"),
        },
        Platform(registered_with=once),
    )
    form.fields["deployments"].required = False  # some give one only when the tool is first placed
    if not form.is_valid():
        raise Refused(f"The LMS's answer cannot be used. {form.first_fault()}")
    return form.save()


def _answer(method: str, url: str, token: str, **body: Any) -> dict[str, Any]:
    headers = (
        {"Authorization": f"Bearer {token}"} if token.isascii() and exact(token, 10_000) else {}
    )
    response = outbound.call(method, url, headers=headers | {"Accept": "application/json"}, **body)
    try:
        answer = response.json()
    except ValueError:
        answer = None
    if not response.ok or not isinstance(answer, dict):
        raise Refused(f"The LMS did not answer as expected (code {response.status_code}).")
    return answer


def _request(ours: dict[str, str], offered: list[Any]) -> dict[str, Any]:
    choosing = {"type": claims.CHOOSING, "target_link_uri": ours["choose"], "label": "Quizbank"}
    return {
        "application_type": "web",
        "client_name": "Quizbank",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": ours["login"],
        "redirect_uris": [ours["launch"]],
        "jwks_uri": ours["keys"],
        "scope": " ".join(scope for scope in _SCOPES if scope in offered),
        _TOOL: {
            "domain": urlsplit(ours["launch"]).netloc,
            "target_link_uri": ours["launch"],
            "description": "Quizzes, homework and practice in machine learning",
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [
                {"type": claims.OPENING},
                choosing
                | {"placements": ["ContentArea", "assignment_selection", "link_selection"]},
            ],
            "https://canvas.instructure.com/lti/privacy_level": "public",
        },
    }
