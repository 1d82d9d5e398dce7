from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class CheckRole(Investigation):
    id = "check_role"
    label = "Check role"
    verb = "checked the role of"
    blank = "vanilla"
    card = (
        "{At_night} you {may} check one player, and learn their role without its side. Everyone"
        " who has no power reads as Vanilla."
    )

    def look(self, night: Night, order: Order) -> Finding:
        return night.state.rules.known_as(night.state.seats[order.target].role)

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target}'s role is {str(finding).replace('_', ' ').title()}."
