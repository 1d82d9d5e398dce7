from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Protect
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Intercept(Ability):
    id = "intercept"
    label = "Stand in the way of"
    verb = "stood in the way of"
    stage = "guard"
    kind = "protective"
    card = (
        "{At_night} you {may} stand in one player's way. If an attack of theirs would kill someone"
        " that {night}, it falls on you instead."
    )

    def act(self, night: Night, order: Order) -> Effects:
        yield Protect(order.target, (order.seat,), "intercept")
