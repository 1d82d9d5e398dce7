from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Pardon(Ability):
    id = "pardon"
    label = "Pardon"
    verb = "pardoned"
    good_for = "spare"
    kind = "protective"
    protects = True
    card = (
        "{At_night} you {may} pardon one player. If the next {day}'s vote falls on them, the {day}"
        " ends and nobody dies."
    )

    def act(self, night: Night, order: Order) -> Effects:
        night.step.mark(order.target, "pardoned")
        return ()
