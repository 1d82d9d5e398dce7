from collections.abc import Sequence

from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Notify
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Befriend(Ability):
    id = "befriend"
    label = "Call on"
    verb = "called on"
    good_for = "help"
    kind = "other"
    card = "{At_night} you {may} call on one player, who is told your name and your side."

    def act(self, night: Night, order: Order) -> Effects:
        side = night.state.rules.sides[night.state.side(order.seat)]
        yield Notify(order.target, self.id, (side.name,), order.seat)

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target} called on you, and is confirmed as {finding[0]}."
