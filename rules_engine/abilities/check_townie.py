from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class CheckTownie(Investigation):
    id = "check_townie"
    label = "Check for vanilla town"
    verb = "looked for vanilla town in"
    blank = "vanilla_town"
    card = (
        "{At_night} you {may} check one player, and learn whether they are vanilla town. A town"
        " power role reads the same as an enemy."
    )

    def look(self, night: Night, order: Order) -> Finding:
        plain = night.state.role(order.target).vanilla and night.state.is_town(order.target)
        return "vanilla_town" if plain else "not_vanilla_town"

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target} is {str(finding).replace('_', ' ')}."
