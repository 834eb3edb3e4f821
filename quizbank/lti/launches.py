"""The round trip to an LMS that begins each launch. Nothing is stored until its token passes.

The token comes back in a form from another site, with none of our cookies. So that step signs
nobody in: it leads to a page that does get them, and which checks that this browser began it.
"""

import json
import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from urllib.parse import urlencode

from django.core import signing
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from quizbank.lti.claims import Message, as_an_assistant, exact
from quizbank.lti.linking import only_assists
from quizbank.lti.models import Launch, Platform
from quizbank.site.refusal import Refused

ROUND_TRIP = timedelta(minutes=10)
LIFETIME = timedelta(hours=1)  # to sign in to an older account, or to choose a quiz

_STATE, _TICKET = "lti state", "lti ticket"


def platform_for(asked: Mapping[str, object]) -> Platform:
    issuer = exact(asked.get("iss"))
    found = Platform.objects.filter(issuer=issuer)
    if "client_id" in asked:
        found = found.filter(client_id=exact(asked["client_id"]))
    if len(platforms := list(found[:2])) != 1:
        raise Refused("This LMS is not registered here, or not under that client ID.")
    if not asked.get("login_hint"):
        raise Refused("The LMS did not say who is coming.")
    return platforms[0]


def begin(platform: Platform, asked: Mapping[str, object], launch_url: str) -> tuple[str, str]:
    """The address at the LMS to go to, and the launch's nonce."""
    nonce = secrets.token_hex(16)
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": signing.dumps([platform.pk, nonce], salt=_STATE).replace(":", "."),
        "nonce": nonce,
        **{hint: asked[hint] for hint in ("login_hint", "lti_message_hint") if hint in asked},
    }
    return platform.auth_url + ("&" if "?" in platform.auth_url else "?") + urlencode(query), nonce


def accept(state: str, token: str, now: datetime, *, framed: bool) -> Launch:
    """Raises Refused."""
    try:
        platform_id, nonce = signing.loads(state.replace(".", ":"), salt=_STATE, max_age=ROUND_TRIP)
        platform = Platform.objects.get(pk=platform_id)
    except (signing.BadSignature, Platform.DoesNotExist):
        raise Refused("Its state is not one that this site gave out lately.") from None
    from quizbank.lti import tokens

    claims = tokens.checked_claims(token, platform, nonce)
    launch = Launch(
        platform=platform, nonce=nonce, claims=json.dumps(claims), framed=framed, made_at=now
    )
    if only_assists(platform, Message.of(launch)):  # which also refuses one that names nobody
        launch.claims = json.dumps(as_an_assistant(claims))
    try:
        with transaction.atomic():
            launch.save()
    except IntegrityError:
        raise Refused("It has been used already.") from None
    return launch


def recent(now: datetime) -> QuerySet[Launch]:
    return Launch.objects.filter(made_at__gt=now - LIFETIME).select_related("platform")


def cookie(nonce: str) -> tuple[str, str]:
    """The name and value that mark the browser. Each launch has its own, so tabs do not clash."""
    return f"lti_{nonce[:12]}", salted_hmac("lti browser", nonce, algorithm="sha256").hexdigest()[
        :32
    ]


def ticket(launch: Launch) -> str:
    """What an instructor's forms carry in place of cookies. It never stands in an address."""
    return signing.dumps(launch.nonce, salt=_TICKET)


def with_ticket(given: str, now: datetime) -> Launch:
    try:
        return recent(now).get(nonce=signing.loads(given, salt=_TICKET))
    except (signing.BadSignature, Launch.DoesNotExist):
        raise Refused("This page is over an hour old.") from None


def forget_old() -> None:
    Launch.objects.filter(made_at__lte=timezone.now() - LIFETIME).delete()
