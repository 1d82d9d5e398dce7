from rules_engine.abilities.base import Ability
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Commute(Ability):
    id = "commute"
    label = "Leave town"
    verb = "left town"
    stage = "block"
    kind = "other"
    steers = "hide"
    on_self = True

    def describe(self, power: Power, rules: Ruleset) -> str:
        return "At night you may leave town. No action can reach you until morning."

    def act(self, night: Night, order: Order) -> None:
        night.detours.away.add(order.seat)
