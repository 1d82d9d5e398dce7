from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Commute(Ability):
    id = "commute"
    label = "Leave town"
    verb = "left town"
    good_for = "shelter"
    stage = "block"
    kind = "other"
    steers = "hide"
    on_self = True
    card = "{At_night} you {may} leave town. No action can reach you {until_morning}."

    def act(self, night: Night, order: Order) -> Effects:
        night.detours.away.add(order.seat)
        return ()
