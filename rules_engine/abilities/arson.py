from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Kill
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Douse(Ability):
    id = "douse"
    label = "Douse"
    verb = "doused"
    good_for = "prime"
    kind = "other"
    card = "{At_night} you {may} douse one player in petrol. They are not told, and it never dries."

    def act(self, night: Night, order: Order) -> Effects:
        night.step.attach(order.target, "doused", order.seat)
        return ()


class Ignite(Ability):
    id = "ignite"
    label = "Ignite"
    verb = "struck a match"
    good_for = "set_off"
    stage = "attack"
    kind = "killing"
    on_self = True
    reasons: ClassVar = {
        "died_fire": "{seat} had been doused, and died in {by}'s fire.",
        "out_of_fire": "{seat} was out of town, and escaped {by}'s fire.",
    }
    card = (
        "{At_night} you {may} ignite. Everyone whom you doused {on} an earlier {night} dies,"
        " whatever protects them, unless they have left town."
    )

    def act(self, night: Night, order: Order) -> Effects:
        state = night.state
        for seat in state.living:
            doses = state.seats[seat].under("doused")
            if not any(d.by == order.seat and d.since < state.phases_begun for d in doses):
                continue
            if seat in night.detours.away:
                night.step.trace("out_of_fire", seat, order.seat)
            else:
                yield Kill(seat, "fire", (order.seat,))
