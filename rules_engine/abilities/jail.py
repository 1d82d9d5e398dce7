from rules_engine.abilities.base import Ability
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Jail(Ability):
    id = "jail"
    label = "Jail"
    verb = "jailed"
    stage = "block"
    kind = "protective"
    protects = True

    def describe(self, power: Power, rules: Ruleset) -> str:
        return (
            "At night you may lock one player up. They survive every attack that night,"
            " and whatever they try fails."
        )

    def act(self, night: Night, order: Order) -> None:
        night.blocked.add(order.target)
        night.step.mark(order.target, "blocked")
        night.shield(order.target, order.seat)
