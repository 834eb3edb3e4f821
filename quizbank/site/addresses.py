"""The client's address and the site's own, with or without a proxy in between."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    """Our proxy writes the last X-Forwarded-For entry; the client may have written the others."""
    if settings.SITE_URL:
        forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
        try:
            return str(ip_address(forwarded.strip()))
        except ValueError:
            pass  # the request did not come through the proxy
    return request.META.get("REMOTE_ADDR")


def absolute_url(request: HttpRequest, path: str) -> str:
    """A link to send to someone. The Host header is used only on a loopback site."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
