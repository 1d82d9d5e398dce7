from rules_engine.abilities.base import Ability
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Empower(Ability):
    id = "empower"
    label = "Empower"
    verb = "empowered"
    stage = "block"
    kind = "other"
    steers = "empower"

    def describe(self, power: Power, rules: Ruleset) -> str:
        return "At night you may empower one player, whom no block can then stop that night."

    def act(self, night: Night, order: Order) -> None:
        night.detours.empowered.setdefault(order.target, order.seat)
