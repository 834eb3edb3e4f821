"""Accounts of people who arrive from a provider or an LMS.

An identity is an issuer and a subject. An address never finds an account: whoever runs an issuer
can put any address in a token.
"""

import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from quizbank.accounts.forms import EmailField
from quizbank.accounts.models import NO_ADDRESS, Identity, User
from quizbank.accounts.proving import prove_address
from quizbank.site.refusal import Refused

LONGEST_SUBJECT = 255


@dataclass(frozen=True, slots=True)
class Arrival:
    """Someone as a checked token describes them."""

    issuer: str
    subject: str
    provider: str  # its name on pages
    name: str
    email: str
    vouched: bool  # the issuer knows that the address is theirs

    @classmethod
    def of(cls, claims: dict[str, Any], provider: str, *, vouched: bool) -> "Arrival":
        subject = claims.get("sub")
        if not is_subject(subject):
            raise Refused(f"{provider} did not say who you are.")
        email = email_in(claims)
        name = name_in(claims) or email.partition("@")[0][:100] or "Unnamed"
        return cls(claims["iss"], str(subject), provider, name, email, vouched and bool(email))


def is_subject(value: object) -> bool:
    return isinstance(value, str) and value.isprintable() and 0 < len(value) <= LONGEST_SUBJECT


def one_line(value: object, longest: int) -> str:
    """Of a claim, which may be of any type and hold anything."""
    words = " ".join(value.split()) if isinstance(value, str) else ""
    return "".join(c for c in words if c.isprintable() or c in "\u200c\u200d")[:longest]


def name_in(claims: dict[str, Any]) -> str:
    parts = (one_line(claims.get(part), 50) for part in ("given_name", "family_name"))
    return one_line(claims.get("name"), 100) or one_line(" ".join(parts), 100)


def email_in(claims: dict[str, Any]) -> str:
    try:
        return EmailField().clean(one_line(claims.get("email"), 1000))
    except ValidationError:
        return ""


def known_account(arrival: Arrival, now: datetime) -> User | None:
    found = User.objects.filter(
        identities__issuer=arrival.issuer, identities__subject=arrival.subject
    )
    if (user := found.first()) and not user.email_proved:
        _take_its_word(arrival, user, now)
    return user


def address_is_taken(arrival: Arrival) -> bool:
    return User.objects.filter(email=arrival.email).exists()


def new_account(arrival: Arrival, now: datetime) -> User:
    """With no password. If the address is another account's, or none came, it has none."""
    has_address = bool(arrival.email) and not address_is_taken(arrival)
    try:
        with transaction.atomic():
            user = User.objects.create(
                name=arrival.name,
                email=arrival.email if has_address else secrets.token_hex(6) + NO_ADDRESS,
                email_proved=has_address and arrival.vouched,
                password=make_password(None),
                joined_at=now,
            )
            user.identities.create(**_key(arrival), provider=arrival.provider, joined_at=now)
    except IntegrityError:  # two tabs at once
        if known := known_account(arrival, now):
            return known
        raise Refused("An account with that address has just been made. Try again.") from None
    return user


@transaction.atomic
def join(arrival: Arrival, user: User, now: datetime) -> None:
    """Call this only for someone who is signed in to the account."""
    joining = {"user": user, "provider": arrival.provider, "joined_at": now}
    identity, _ = Identity.objects.get_or_create(**_key(arrival), defaults=joining)
    if identity.user_id != user.pk:
        raise Refused(f"That {arrival.provider} sign-in already opens another account.")
    _take_its_word(arrival, user, now)


@transaction.atomic
def disconnect(user: User, identity_id: int) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if not user.has_usable_password() and not user.identities.exclude(pk=identity_id).exists():
        raise Refused("That is your only way to sign in. Set a password first.")
    user.identities.filter(pk=identity_id).delete()


def _key(arrival: Arrival) -> dict[str, str]:
    return {"issuer": arrival.issuer, "subject": arrival.subject}


def _take_its_word(arrival: Arrival, user: User, now: datetime) -> None:
    if arrival.vouched and arrival.email == user.email:
        prove_address(user, now)
