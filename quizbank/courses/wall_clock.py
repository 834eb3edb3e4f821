"""Times as an instructor types them: a date and an hour on the clocks of one time zone."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError

YEARS = range(2000, 2100)

_zone_names = cache(available_timezones)


def zone_named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name in _zone_names() else None


def wall_time(instant: datetime, zone: ZoneInfo) -> datetime:
    """What the zone's clocks show at this instant, to the minute."""
    return instant.astimezone(zone).replace(tzinfo=None, second=0, microsecond=0, fold=0)


def instant_of(wall: datetime, zone: ZoneInfo, stored: datetime | None = None) -> datetime:
    """The one instant at which the zone's clocks show `wall`.

    A time that is still as it was shown keeps its `stored` instant, even in a repeated hour.
    """
    if stored is not None and wall_time(stored, zone) == wall:
        return stored
    if wall.year not in YEARS:
        raise ValidationError(f"Give a year from {YEARS[0]} to {YEARS[-1]}.")
    first, second = (wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first == second:
        return first
    when = f"{wall:%H:%M} on {wall.day} {wall:%B %Y}"
    if first > second:
        raise ValidationError(
            f"There is no {when} in {zone.key}, because the clocks go forward. "
            "Choose a time before or after the change."
        )
    raise ValidationError(
        f"{when} comes twice in {zone.key}, because the clocks go back. "
        "Choose a time before or after the change."
    )
