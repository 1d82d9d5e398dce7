from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Protect
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Guard(Ability):
    id = "guard"
    label = "Guard"
    verb = "guarded"
    stage = "guard"
    kind = "protective"
    protects = True

    def describe(self, power: Power, rules: Ruleset) -> str:
        shared = rules.may_have("hide", "babysit", "entertain")
        more = " You also take a death that a hider or a guest would share." if shared else ""
        if rules.options.protection == "one":
            more += " You can take only one blow."
        return (
            "{At_night} you {may} guard one player. If an attack would kill them,"
            f" it falls on you and they live.{more}"
        )

    def act(self, night: Night, order: Order) -> Effects:
        yield Protect(order.target, (order.seat,), "guard")
