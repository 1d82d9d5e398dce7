from rules_engine.abilities.base import Ability
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Entertain(Ability):
    id = "entertain"
    label = "Invite"
    verb = "spent the night with"
    stage = "protect"
    kind = "protective"
    protects = True

    def describe(self, power: Power, rules: Ruleset) -> str:
        guard = ", or a bodyguard dies in their place" if rules.may_have("guard") else ""
        return (
            "At night you may invite one guest, who is then safe from attacks. If you die that"
            f" night, so does your guest, unless a doctor is with them{guard}."
        )

    def act(self, night: Night, order: Order) -> None:
        night.shelter(order.target, order.seat)
