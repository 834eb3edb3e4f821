"""The operator's settings for who may sign up, and for signing in with a provider."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from quizbank.site.environment import SettingError, text

_DOMAIN = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)+")


@dataclass(frozen=True, slots=True)
class Provider:
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    name: str


def sign_up_domains() -> list[str] | None:
    """None lets anyone sign up, and an empty list nobody."""
    setting = text("QUIZBANK_SIGN_UP").lower()
    if setting in ("", "open"):
        return None
    if setting == "closed":
        return []
    domains = [each.removeprefix("@") for each in re.findall(r"[^\s,;]+", setting)]
    if not domains or not all(map(_DOMAIN.fullmatch, domains)):
        raise SettingError(
            "QUIZBANK_SIGN_UP must be open, closed, or domains such as uni.edu,students.uni.edu."
        )
    return domains


def provider() -> Provider | None:
    needed = [f"QUIZBANK_OIDC_{name}" for name in ("ISSUER", "CLIENT_ID", "CLIENT_SECRET")]
    missing = [name for name in needed if not text(name)]
    if missing == needed:
        return None
    if missing:
        raise SettingError(f"Signing in with a provider also needs {' and '.join(missing)}.")
    issuer, client_id, secret = map(text, needed)
    if not is_secure_url(issuer):
        raise SettingError(
            "QUIZBANK_OIDC_ISSUER must be like https://accounts.google.com. "
            "Plain http is allowed on this machine's own address only."
        )
    name = text("QUIZBANK_OIDC_NAME") or urlsplit(issuer).netloc
    return Provider(issuer, client_id, secret, name)


def is_secure_url(url: str) -> bool:
    """HTTPS, or plain HTTP that does not leave the machine, with nothing that hides its host."""
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.port == 0 or re.search(r"[^\w.:\[\]-]", parts.netloc):
            return False
        if parts.scheme == "http":
            return parts.hostname == "localhost" or ip_address(parts.hostname).is_loopback
    except ValueError:
        return False
    return parts.scheme == "https" and url.isprintable()
