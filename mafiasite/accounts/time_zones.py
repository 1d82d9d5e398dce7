"""The time zones that a user can choose from."""

from functools import cache
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError

_REGIONS = (
    "Africa/",
    "America/",
    "Antarctica/",
    "Arctic/",
    "Asia/",
    "Atlantic/",
    "Australia/",
    "Europe/",
    "Indian/",
    "Pacific/",
)


@cache
def time_zone_names() -> tuple[str, ...]:
    return ("UTC", *sorted(name for name in available_timezones() if name.startswith(_REGIONS)))


def time_zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ").replace("/", " / ")) for name in time_zone_names()]


def validate_time_zone(name: str) -> None:
    if name not in time_zone_names():
        raise ValidationError("Choose a time zone from the list.")
