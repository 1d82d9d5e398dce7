from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.game.step import Step
from rules_engine.rules.house_rules import HouseRules


class Reveal(Ability):
    id = "reveal"
    label = "Reveal yourself"
    verb = "revealed themselves"
    timing = "day"
    picks = 0
    card = "{By_day} you {may} have the game confirm your side to everyone."

    def warning(self, house: HouseRules) -> str:
        return "Everyone will be told which side you are on."

    def use(self, step: Step, order: Order) -> Effects:
        side = step.state.side(order.seat)
        step.change(order.seat, shown_side=side)
        step.emit(events.SideShown(PUBLIC, order.seat, side))
        return ()
