"""Checking an LMS's signed tokens, and signing ours."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from joserfc import jwt
from joserfc.errors import InvalidKeyIdError, JoseError
from joserfc.jwk import KeySet, RSAKey
from joserfc.jws import JWSRegistry

from quizbank.accounts import outbound
from quizbank.lti.claims import CHOOSING, LTI, OPENING, VERSION, exact
from quizbank.lti.models import Platform, ToolKey
from quizbank.site.refusal import Refused

LEEWAY = 30  # seconds by which two clocks may differ
LIFETIME = 300  # of what we sign
KEYS_KEPT = 3600
BETWEEN_LOOKS = 10  # for a key that we lack, so that forged tokens cannot make us flood the LMS

_REGISTRY = JWSRegistry(algorithms=["RS256", "RS384", "RS512"], strict_check_header=False)


@dataclass(slots=True)
class _Keys:
    keys: KeySet
    until: float
    may_look_at: float = 0


_keys: dict[str, _Keys] = {}


def checked_claims(token: str, platform: Platform, nonce: str) -> dict[str, Any]:
    """Raises Refused, with the first thing that is wrong."""
    claims, now = _decoded(token, platform), time.time()
    audience = claims["aud"] if isinstance(claims.get("aud"), list) else [claims.get("aud")]
    party = claims.get("azp", audience[0] if len(audience) == 1 else None)
    expires, issued = claims.get("exp"), claims.get("iat")
    deployment = exact(claims.get(LTI + "deployment_id"), 255)
    if claims.get("iss") != platform.issuer:
        raise Refused("Its issuer is not the LMS that began the launch.")
    if platform.client_id not in audience or party != platform.client_id:
        raise Refused("Its audience is another tool: the client ID does not match.")
    if not isinstance(expires, int | float) or not expires > now - LEEWAY:
        raise Refused("It has expired.")
    if not isinstance(issued, int | float) or issued > now + LIFETIME:
        raise Refused("It is dated in the future. One of the two servers' clocks is wrong.")
    if claims.get("nonce") != nonce:
        raise Refused("Its nonce belongs to another launch.")
    if deployment not in platform.deployments:
        raise Refused(f"Its deployment, “{deployment}”, is not registered here.")
    if claims.get(LTI + "version") != VERSION:
        raise Refused("It is not of LTI version 1.3.")
    if claims.get(LTI + "message_type") not in (OPENING, CHOOSING):
        raise Refused("It is a kind of message that Quizbank does not take.")
    return claims


def _decoded(token: str, platform: Platform) -> dict[str, Any]:
    url, now = platform.keys_url, time.monotonic()
    held = _keys.get(url)
    if held is None or held.until < now:
        held = _keys[url] = _Keys(_fetch_keys(url), now + KEYS_KEPT)
    try:
        with suppress(InvalidKeyIdError):
            return dict(jwt.decode(token, held.keys, registry=_REGISTRY).claims)
        if held.may_look_at < now:  # the LMS may have changed its key
            held.may_look_at = now + BETWEEN_LOOKS
            held.keys = _fetch_keys(url)
        return dict(jwt.decode(token, held.keys, registry=_REGISTRY).claims)
    except (JoseError, ValueError, TypeError):
        raise Refused("It is not signed with one of the LMS's keys.") from None


def _fetch_keys(url: str) -> KeySet:
    try:
        return KeySet.import_key_set(outbound.call("GET", url).json())
    except (JoseError, ValueError, TypeError, KeyError, AttributeError):
        raise Refused(f"The LMS's keys could not be read at {url}.") from None


def make_key() -> None:
    """Call this on registering an LMS. A site that never does has no key."""
    if not ToolKey.objects.exists():
        pem = RSAKey.generate_key(2048).as_pem(private=True).decode()
        ToolKey.objects.get_or_create(pk=1, defaults={"pem": pem})


def public_key(stored: ToolKey) -> dict[str, Any]:
    return dict(_loaded(stored.pem).as_dict(private=False))


def signed(claims: dict[str, Any]) -> str:
    key, now = _loaded(ToolKey.objects.get().pem), int(time.time())
    fresh = {"iat": now - 5, "exp": now + LIFETIME, "jti": secrets.token_hex(16)}
    return jwt.encode({"alg": "RS256", "kid": key.kid}, fresh | claims, key)


@lru_cache(maxsize=1)
def _loaded(pem: str) -> RSAKey:
    key = RSAKey.import_key(pem, {"alg": "RS256", "use": "sig"})
    key.ensure_kid()
    return key
