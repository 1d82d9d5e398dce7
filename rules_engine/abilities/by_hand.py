from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class ByHand(Ability):
    id = "by_hand"
    label = "Use your power on"
    verb = "used their power on"
    kind = "other"
    text_limit = 500
    text_label = "What you do, for the host"
    reasons: ClassVar = {"by_hand": "The host resolves by hand what {by} did to {seat}."}

    def describe(self, power: Power, rules: Ruleset) -> str:
        return (
            "At night you may choose one player and tell the host what you do. The host decides"
            " what comes of it."
        )

    def act(self, night: Night, order: Order) -> None:
        night.turn.trace("by_hand", order.target, order.seat)
