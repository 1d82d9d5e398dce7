"""Days that last minutes. A ruleset's waits and quotas are written for days that last days."""

from typing import Any

from rules_engine.rules.house_rules import HouseRules

SHORT_HOURS = 1

# A whole game in an hour or so. With days this short, `fitted` sees to the rest.
TURBO: dict[str, Any] = {"day_hours": 0.3, "night_hours": 0.1, "night_ends": "everyone"}

_WAITS = (
    *("tie_extension_hours", "tiebreak_hours", "last_words_hours", "last_shot_hours"),
    "offer_hours",
)


def has_short_days(house: HouseRules) -> bool:
    return house.day_hours <= SHORT_HOURS


def is_live(house: HouseRules) -> bool:
    """No phase is long enough to walk away from."""
    has_long_nights = house.night_hours > SHORT_HOURS and not (house.rounds or house.nightless)
    return has_short_days(house) and not has_long_nights


def within_reason(house: HouseRules, hours: float) -> float:
    """For a wait on the host, which is no house rule."""
    return house.at_most_a_day(hours) if is_live(house) else hours


def fitted(house: HouseRules) -> dict[str, Any]:
    """What the rules that nobody has set become, if the days are short."""
    if not has_short_days(house):
        return {}
    minutes = max(1, round(house.day_hours * 60 / 6))
    # Rounded, so that a form shows it and sends it back unchanged.
    wait = round(minutes / 60, 5)
    return {
        **{name: min(getattr(house, name), wait) for name in _WAITS},
        "late_extension_minutes": min(house.late_extension_minutes, 1),
        "late_cap_minutes": min(house.late_cap_minutes, minutes),
        "post_minimum": 0,
        "absence_hours": 0,
    }
