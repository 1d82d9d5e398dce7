from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Block, Effects, Protect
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
        some = "one" if rules.options.protection == "one" else "every"
        return (
            "{At_night} you {may} lock one player up. They survive "
            + some
            + " attack that {night}, and whatever they try fails."
        )

    def act(self, night: Night, order: Order) -> Effects:
        yield Block(order.target)
        yield Protect(order.target, (order.seat,))
