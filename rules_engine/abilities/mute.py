from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Mute(Ability):
    id = "mute"
    label = "Mute"
    verb = "muted"
    card = "{At_night} you {may} mute one player, who cannot vote the next {day}."

    def at_dawn(self, night: Night, order: Order) -> Effects:
        if night.outcomes[order] == "made":
            night.afflict(order.target, "muted")
        return ()
