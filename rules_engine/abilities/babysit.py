from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Protect
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Babysit(Ability):
    id = "babysit"
    label = "Babysit"
    verb = "babysat"
    stage = "protect"
    kind = "protective"
    protects = True
    card = (
        "{At_night} you {may} look after one player, who is then safe from attacks. If you die"
        " that {night}, so do they, unless a doctor or a jailkeeper protects them, or a bodyguard"
        " dies in their place."
    )

    def act(self, night: Night, order: Order) -> Effects:
        yield Protect(order.target, (order.seat,), "shelter")
