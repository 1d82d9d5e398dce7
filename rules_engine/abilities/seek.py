from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Seek(Investigation):
    id = "seek"
    label = "Look for the commissar"
    verb = "looked for the commissar in"
    essential = True
    card = "{At_night} you {may} also check one player, and learn whether they are the commissar."

    def look(self, night: Night, order: Order) -> Finding:
        found = night.state.rules.is_commissar(night.state.seats[order.target].role)
        return "commissar" if found else "not_commissar"

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target} is {'' if finding == 'commissar' else 'not '}the commissar."
