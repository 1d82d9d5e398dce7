from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Strangle(Ability):
    id = "strangle"
    label = "Strangle"
    verb = "strangled"
    card = (
        "{At_night} you {may} strangle one player. The next day they can vote, but post only emoji."
    )

    def at_dawn(self, night: Night, order: Order) -> Effects:
        if night.outcomes[order] == "made":
            night.afflict(order.target, "strangled")
        return ()
