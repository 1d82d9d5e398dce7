from rules_engine.abilities.base import Ability
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Swap(Ability):
    id = "swap"
    label = "Swap"
    verb = "swapped"
    stage = "block"
    kind = "other"
    steers = "swap"
    picks = 2
    pick_labels = ("Swap", "With")

    def describe(self, power: Power, rules: Ruleset) -> str:
        return (
            "At night you may swap two players. Whatever is aimed at one that night reaches the"
            " other, and nobody is told."
        )

    def act(self, night: Night, order: Order) -> None:
        night.detours.swaps.append(order)
