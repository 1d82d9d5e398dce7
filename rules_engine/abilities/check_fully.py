from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class CheckFully(Investigation):
    id = "check_fully"
    label = "Investigate"
    verb = "investigated"
    card = "{At_night} you {may} investigate one player, and learn their true side and their role."

    def look(self, night: Night, order: Order) -> Finding:
        state = night.state
        side = state.rules.sides[state.side(order.target)]
        return (side.name, state.rules.known_as(state.seats[order.target].role))

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        side, role = finding[0], finding[1]
        return (
            f"{target}'s side is {side}, and their role is {str(role).replace('_', ' ').title()}."
        )
