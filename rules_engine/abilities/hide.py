from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Protect
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Hide(Ability):
    id = "hide"
    label = "Hide with"
    verb = "hid with"
    good_for = "hide"
    stage = "protect"
    kind = "protective"
    reasons: ClassVar = {"missed_hider": "{seat} was in hiding, so {by}'s attack missed."}
    card = (
        "{At_night} you {may} hide with one player, and attacks on you miss. If that player dies"
        " that {night}, so do you, unless a doctor or a jailkeeper protects you, or a bodyguard"
        " dies in your place."
    )

    def act(self, night: Night, order: Order) -> Effects:
        if order.target != order.seat:
            yield Protect(order.seat, (order.target,), "hide")
