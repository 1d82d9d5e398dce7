from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Divine(Investigation):
    id = "divine"
    label = "Look for a werewolf"
    verb = "looked for a werewolf in"
    blank = "not_werewolf"
    essential = True
    card = (
        "{At_night} you {may} look into one player, and learn whether they are a werewolf. You"
        " cannot tell any other gang from the town."
    )

    def look(self, night: Night, order: Order) -> Finding:
        return "werewolf" if night.state.side(order.target) == "werewolf" else "not_werewolf"

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target} is {'' if finding == 'werewolf' else 'not '}a werewolf."
