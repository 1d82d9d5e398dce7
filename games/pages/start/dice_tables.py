"""How a semi-open setup is dealt, for the players who must reason from it."""

from collections import Counter
from typing import Any

from rules_engine import Dealer
from rules_engine.text.rolls import roll_headings, roll_name, roll_rows, roll_rule
from rules_engine.text.words import counted, listed


def dice_tables(dealer: Dealer) -> dict[str, Any] | None:
    """From the setup alone, so it tells nothing of how the dice fell."""
    setup, sides = dealer.setup, dealer.rules.sides
    if not setup.rolls:
        return None

    def badge(typed: str) -> tuple[str, str]:
        role = dealer.role(typed)
        return role.name, {"gang": "mafia", "town": "town"}.get(sides[role.side].kind, "")

    always = Counter(dealer.role(typed).name for typed in setup.roles)
    filling = [(dealer.role(typed), seats) for typed, seats in setup.fill.items() if seats]
    return {
        "always": listed(f"{count} {name}" for name, count in always.items()),
        "tables": [
            (roll_name(roll), roll_rule(roll), roll_headings(roll), roll_rows(roll, badge))
            for roll in setup.rolls
        ],
        "fill": listed(
            f"{role.name} fills the {sides[role.side].name} up to {counted(seats, 'seat')}"
            for role, seats in filling
        ),
    }
