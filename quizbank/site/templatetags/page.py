"""Tags and filters that every page has without loading them."""

import re
from datetime import UTC, datetime
from fractions import Fraction
from functools import cache, lru_cache

from django import template
from django.templatetags import static as static_files
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from quizbank.site.paths import path_to
from quizbank.site.slots import filled

register = template.Library()
register.simple_tag(path_to, name="url")  # in place of Django's own, which is slower
static = register.simple_tag(cache(static_files.static), name="static")


@register.filter
def moment(value: datetime | None) -> str:
    """A time in UTC, which site.js rewrites in the reader's own time zone."""
    if value is None:
        return ""
    utc = value.astimezone(UTC)
    shown = f"{utc.day} {utc:%b %Y, %H:%M} UTC"
    return format_html('<time datetime="{}">{}</time>', utc.isoformat(timespec="seconds"), shown)


@register.filter
def minus(text: object) -> str:
    """True minus signs before numbers."""
    return re.sub(r"-(?=\d)", "−", str(text))


@register.filter
@lru_cache(maxsize=1024)
def marks(value: Fraction | float) -> str:
    """At most two decimals, with a true minus sign."""
    return minus(f"{float(value):z.2f}".rstrip("0").rstrip("."))


@register.filter
def percent(share: Fraction | float) -> str:
    return minus(f"{float(share):z.0%}")


@register.simple_tag(name="icon")
@cache
def icon_of(name: str) -> str:
    """One of static/icons.svg. It only decorates, so put words beside it."""
    icon = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(icon, static("icons.svg"), name)


@register.simple_tag
def nav_link(label: str, current: str, name: str, view: str, *args: object, icon: str = "") -> str:
    """A link in a row of tabs, marked as the present one when `current` equals `name`."""
    link = (
        '<a href="{}" aria-current="page">{}{}</a>' if current == name else '<a href="{}">{}{}</a>'
    )
    return format_html(link, path_to(view, *args), label, icon and icon_of(icon))


@register.filter
def with_code(text: str) -> SafeString:
    """Plain text, with what stands in `backticks` set as code."""
    return SafeString(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, **arguments: object) -> SafeString:
    return filled(name, context.get("request"), **arguments)
