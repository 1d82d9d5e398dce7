from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Swap(Ability):
    id = "swap"
    label = "Swap"
    verb = "swapped"
    good_for = "swap"
    stage = "block"
    kind = "other"
    steers = "swap"
    picks = 2
    pick_labels = ("Swap", "With")
    card = (
        "{At_night} you {may} swap two players. Whatever is aimed at one that {night} reaches the"
        " other, and nobody is told."
    )

    def act(self, night: Night, order: Order) -> Effects:
        night.detours.swaps.append(order)
        return ()
