from typing import Any

from django import template
from django.conf import settings

register = template.Library()


@register.inclusion_tag("accounts/provider_button.html")
def provider_button(going_to: str) -> dict[str, Any]:
    return {"provider": settings.OIDC and settings.OIDC.name, "next": going_to}
