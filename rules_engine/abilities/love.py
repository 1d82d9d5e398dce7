from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import only
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.game.step import Step
from rules_engine.rules.house_rules import HouseRules


class Love(Ability):
    id = "love"
    label = "Choose your lover"
    verb = "fell in love with"
    good_for = "help"
    timing = "first_night"
    card = (
        "Early in {Night} 1 you choose a partner, and the two of you get a private chat. From then"
        " on you win only as the last two alive, and if one dies so does the other."
    )

    def warning(self, house: HouseRules) -> str:
        return "Your partner is told at once, and you cannot choose again."

    def use(self, step: Step, order: Order) -> Effects:
        pair = (min(order.seat, order.target), max(order.seat, order.target))
        if pair not in step.state.lovers:
            step.state.lovers = tuple(sorted((*step.state.lovers, pair)))
        step.state.couples = tuple(dealt for dealt in step.state.couples if dealt != pair)
        step.emit(events.FellInLove(only(*pair), order.seat, order.target))
        return ()
