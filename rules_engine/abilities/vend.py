from collections.abc import Sequence

from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Notify
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Vend(Ability):
    id = "vend"
    label = "Give fruit to"
    verb = "gave fruit to"
    kind = "other"
    card = (
        "{At_night} you {may} give one player a piece of fruit. It does nothing, and they are not"
        " told who sent it."
    )

    def act(self, night: Night, order: Order) -> Effects:
        yield Notify(order.target, self.id, "fruit")

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return "Someone left you a piece of fruit."
