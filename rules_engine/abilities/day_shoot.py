from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.effects import Effects, Kill
from rules_engine.game.state import Order
from rules_engine.game.step import Step
from rules_engine.rules.house_rules import HouseRules


class DayShoot(Ability):
    id = "day_shoot"
    label = "Shoot now"
    verb = "shot"
    timing = "day"
    kind = "killing"
    daily = True
    reasons: ClassVar = {
        "shot": "A shot rings out, and {seat} falls.",
        "died_shot": "{seat} was shot by {by}.",
    }
    card = (
        "{By_day} you {may} shoot one player, who dies at once whatever protects them{at_night}."
        " Nobody is told who fired. You have one shot a {day}."
    )

    def warning(self, house: HouseRules) -> str:
        return "Your target dies at once. You will not be named."

    def use(self, step: Step, order: Order) -> Effects:
        step.emit(events.Announced(PUBLIC, "shot", order.target))
        return [Kill(order.target, "shot", (order.seat,))]
