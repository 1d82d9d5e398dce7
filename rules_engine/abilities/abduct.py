from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Block, Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Abduct(Ability):
    id = "abduct"
    label = "Abduct"
    verb = "abducted"
    stage = "block"
    kind = "protective"
    protects = True
    also_bars = True

    def describe(self, power: Power, rules: Ruleset) -> str:
        text = (
            "{At_night} you {may} abduct one player. Whatever they try that {night} fails, and so"
            " does whatever others try on them, kills included."
        )
        if rules.options.blocks == "together":
            text += " A block of theirs still gets through."
        return text

    def act(self, night: Night, order: Order) -> Effects:
        night.detours.barred.setdefault(order.target, order.seat)
        yield Block(order.target)
