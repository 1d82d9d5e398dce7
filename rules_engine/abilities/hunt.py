from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Hunt(Ability):
    id = "hunt"
    label = "Shoot"
    verb = "shot at"
    stage = "attack"
    kind = "killing"
    essential = True
    card = "{At_night} you {may} shoot one player. Your shot can hurt only a member of a gang."

    def act(self, night: Night, order: Order) -> Effects:
        if night.state.gang(order.target):
            yield night.attack_of(order)
        else:
            night.step.trace("harmless", order.target, order.seat)
