from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Shoot(Ability):
    id = "shoot"
    label = "Shoot"
    verb = "shot at"
    stage = "attack"
    kind = "killing"
    card = "{At_night} you {may} shoot one player, who dies unless something saves them."

    def act(self, night: Night, order: Order) -> Effects:
        yield night.attack_of(order)
