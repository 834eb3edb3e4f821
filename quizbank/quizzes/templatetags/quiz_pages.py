from datetime import timedelta

from django import template

register = template.Library()


@register.filter
def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


@register.filter
def span(length: timedelta) -> str:
    """A length of time, whatever its sign."""
    length = abs(length)
    return f"{length.days} days" if length.days > 1 else duration(int(length.total_seconds()))


@register.filter
def when_released(setting: str) -> str:
    return {
        "end": "as soon as you finish",
        "close": "once the quiz has closed and everyone has finished",
        "held": "when your instructor releases them",
    }[setting or "held"]
