"""The client's address and the site's own, with or without a proxy in between."""

from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    """Our proxy writes the last X-Forwarded-For entry; the client may have written the others.

    An IPv6 client stands for its whole /64, in which it can take any address.
    """
    address = _read(request.META.get("REMOTE_ADDR", ""))
    if address is None:
        return None
    if settings.SITE_URL and any(address in proxy for proxy in settings.TRUSTED_PROXIES):
        address = _read(request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]) or address
    return str(address if address.version == 4 else IPv6Address(int(address) >> 64 << 64))


def _read(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def absolute_url(request: HttpRequest, path: str) -> str:
    """A link to send to someone. The Host header is used only on a loopback site."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
