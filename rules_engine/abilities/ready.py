from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import only
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order, State
from rules_engine.game.step import Step
from rules_engine.rules.house_rules import HouseRules


class Ready(Ability):
    id = "ready"
    label = "Ready"
    verb = "is ready"
    timing = "house"
    picks = 0

    def warning(self, house: HouseRules) -> str:
        return "Once everyone is ready, the orders that stand are carried out at once."

    def granted(self, state: State, seat: int) -> bool:
        if state.house.night_ends != "ready" or state.phase.kind == "day" or seat in state.ready:
            return False
        return state.seats[seat].alive or (state.phase.kind == "round" and state.is_ghost(seat))

    def use(self, step: Step, order: Order) -> Effects:
        step.state.ready = tuple(sorted((*step.state.ready, order.seat)))
        # Private, since whoever is slow to be ready looks like someone with a choice to make.
        step.emit(events.Readied(only(order.seat), order.seat))
        return ()
