"""Who may make an account: QUIZBANK_SIGN_UP says, and an invitation outranks it."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., Any])


def invites(lookup: Callable[..., str]) -> Callable[[View], View]:
    """Mark the view that an invitation's link opens.

    `lookup` takes the link's arguments, and gives the address invited, or "" if the link is dead.
    """

    def mark(view: View) -> View:
        vars(view)["invited_address"] = lookup
        return view

    return mark


def invited_address(path: str) -> str:
    """Of the invitation to which someone is going on, if they are."""
    try:
        found = resolve(path.partition("?")[0])
    except Resolver404:
        return ""
    lookup = getattr(found.func, "invited_address", None)
    return lookup(**found.kwargs) if lookup else ""


def who_may_sign_up() -> str:
    """In a sentence, or nothing if anyone may."""
    domains = settings.SIGN_UP_DOMAINS
    if domains is None:
        return ""
    if not domains:
        return "Sign-up here is by invitation, with the address that was invited."
    listed = " or ".join(f"@{domain}" for domain in domains)
    return f"Sign-up here needs an invitation, or an address that ends in {listed}."


def may_sign_up(email: str, going_to: str) -> bool:
    domains = settings.SIGN_UP_DOMAINS
    if domains is None or email.rpartition("@")[2] in domains:
        return True
    return bool(email) and email == invited_address(going_to)
