from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.effects import Effects, Kill
from rules_engine.game.state import Order
from rules_engine.game.step import Step
from rules_engine.rules.house_rules import HouseRules


class Challenge(Ability):
    id = "challenge"
    label = "Challenge"
    verb = "challenged"
    timing = "day"
    kind = "killing"
    daily = True
    reasons: ClassVar = {
        "challenge": "{by} draws a gun on {seat}.",
        "died_challenge": "{seat} was on another side than {by}, and lost the challenge.",
        "died_backfire": "{seat} died for challenging an ally, {by}.",
    }
    card = (
        "{By_day} you {may} challenge one player in public. If they are on another side they die"
        " at once; if they are on yours, you do. You have one challenge a {day}."
    )

    def warning(self, house: HouseRules) -> str:
        return "Everyone will see it. An enemy dies at once; if you pick an ally, you die instead."

    def use(self, step: Step, order: Order) -> Effects:
        step.emit(events.Announced(PUBLIC, "challenge", order.target, (order.seat,)))
        if step.state.side(order.target) == step.state.side(order.seat):
            return [Kill(order.seat, "backfire", (order.target,))]
        return [Kill(order.target, "challenge", (order.seat,))]
