from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Block, Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Roleblock(Ability):
    id = "block"
    label = "Block"
    verb = "blocked"
    stage = "block"
    kind = "protective"

    def describe(self, power: Power, rules: Ruleset) -> str:
        text = "{At_night} you {may} block one player, and whatever they try that {night} fails."
        if rules.options.blocks == "together":
            text += " Only another block gets through."
        return text

    def act(self, night: Night, order: Order) -> Effects:
        yield Block(order.target)
