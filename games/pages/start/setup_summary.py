"""What a host is shown of a setup before choosing it."""

from typing import Any

from rules_engine import Dealer
from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.words import duration


def role_counts(dealer: Dealer) -> list[tuple[str, str, str]]:
    """Each role that can be dealt: how many, its name, and its side's kind."""
    rules, found = dealer.rules, []
    for role_id, role in rules.roles.items():
        counts = [line_up.count(role_id) for line_up in dealer.line_ups]
        low, high = min(counts), max(counts)
        if high:
            how_many = str(low) if low == high else f"{low} to {high}"
            found.append((how_many, role.name, rules.sides[role.side].kind))
    return sorted(found, key=lambda row: ({"town": 0, "gang": 1}.get(row[2], 2), row[1]))


def pace(house: HouseRules) -> str:
    if house.rounds:
        return f"rounds of {duration(house.day_hours)}"
    return f"days of {duration(house.day_hours)} and nights of {duration(house.night_hours)}"


def line_ups_by_size(dealers: list[Dealer]) -> list[tuple[int, list[tuple[str, str, str]]]]:
    """Empty unless they are a series."""
    return [(dealer.seats, role_counts(dealer)) for dealer in dealers] if len(dealers) > 1 else []


def preview_context(dealers: list[Dealer]) -> dict[str, Any]:
    dealer = dealers[-1]
    return {
        "series": line_ups_by_size(dealers),
        "dealer": dealer,
        "pace": pace(dealer.rules.options),
        "role_counts": role_counts(dealer),
    }
