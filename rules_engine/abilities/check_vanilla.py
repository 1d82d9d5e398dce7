from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class CheckVanilla(Investigation):
    id = "check_vanilla"
    label = "Check for a power"
    verb = "looked for a power in"
    blank = "vanilla"
    card = (
        "{At_night} you {may} check one player, and learn whether they are vanilla: without a"
        " power or a modifier, whatever their side."
    )

    def look(self, night: Night, order: Order) -> Finding:
        return "vanilla" if night.state.role(order.target).vanilla else "not_vanilla"

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target} is {str(finding).replace('_', ' ')}."
