from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Frame(Ability):
    id = "frame"
    label = "Frame"
    verb = "framed"
    good_for = "smear"
    kind = "other"
    rank = -1
    card = "{At_night} you {may} frame one player, who reads as mafia to a cop that {night}."

    def act(self, night: Night, order: Order) -> Effects:
        night.framed.add(order.target)
        return ()
