"""Signing in with an OpenID Connect provider, by Authlib: the code flow, with PKCE and a nonce.

Import this where it is used, so that a site with no provider never loads Authlib.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import MismatchingStateError
from authlib.integrations.django_client import DjangoIntegration, DjangoOAuth2App
from authlib.integrations.requests_client import OAuth2Session
from django.http import HttpRequest
from joserfc.errors import JoseError

from quizbank.accounts import outbound
from quizbank.accounts.environment import Provider
from quizbank.accounts.identities import Arrival, one_line
from quizbank.site.refusal import Refused

LEEWAY = 30  # seconds by which two clocks may differ

log = logging.getLogger(__name__)


class _Session(OAuth2Session):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        outbound.guard(self)


class _Client(DjangoOAuth2App):
    client_cls = _Session


@lru_cache(maxsize=1)
def _client(provider: Provider) -> _Client:
    """It keeps the provider's addresses and keys, and fetches the keys again for a new one."""
    return _Client(
        DjangoIntegration("provider"),
        "provider",
        client_id=provider.client_id,
        client_secret=provider.client_secret,
        server_metadata_url=provider.issuer.rstrip("/") + "/.well-known/openid-configuration",
        client_kwargs={"scope": "openid email profile", "code_challenge_method": "S256"},
    )


def start(request: HttpRequest, provider: Provider, callback_url: str, going_to: str) -> str:
    """The address at which the person signs in."""
    client = _client(provider)
    with _explained(provider):
        asked = client.create_authorization_url(callback_url)
    client.save_authorize_data(request, redirect_uri=callback_url, going_to=going_to, **asked)
    return asked["url"]


def finish(request: HttpRequest, provider: Provider) -> tuple[Arrival, str]:
    """Who came back, and where they were going. Raises Refused."""
    client = _client(provider)
    asked = client.framework.get_state_data(request.session, request.GET.get("state"))
    audience = {"aud": {"essential": True, "values": [provider.client_id]}}
    with _explained(provider):
        token = client.authorize_access_token(request, claims_options=audience, leeway=LEEWAY)
        if "id_token" not in token:
            raise Refused(f"{provider.name} did not say who you are.")
        claims = dict(token["userinfo"])
        if "email" not in claims and "userinfo_endpoint" in client.server_metadata:
            claims = {**client.userinfo(token=token), "iss": claims["iss"]}
    # The second is Microsoft's: without it, its `email` is whatever a tenant has typed.
    vouched = any(claims.get(claim) in (True, "true") for claim in ("email_verified", "xms_edov"))
    return Arrival.of(claims, provider.name, vouched=vouched), asked["going_to"]


@contextmanager
def _explained(provider: Provider) -> Iterator[None]:
    try:
        yield
    except MismatchingStateError:
        raise Refused(
            "This sign-in is used, is over an hour old, or was begun in another browser."
        ) from None
    except (AuthlibBaseError, JoseError) as error:
        if error.error == "access_denied":
            raise Refused(f"The sign-in was cancelled or refused at {provider.name}.") from None
        # A description can come from the address bar, so only the log gets it.
        said = one_line(f"{error.error}: {error.description}", 300)
        log.warning("A sign-in was refused. %s", said.replace(provider.client_secret, "…"))
        code = "".join(c for c in one_line(error.error, 30) if c.isalpha() or c == "_")
        raise Refused(f"The answer from {provider.name} could not be accepted ({code}).") from None
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RuntimeError) as error:
        log.warning("The provider's answer could not be read: %s", type(error).__name__)
        raise Refused(f"The answer from {provider.name} could not be read.") from None
