from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import only
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order, State
from rules_engine.game.step import Step

SLEEP = "sleep"


class Sleep(Ability):
    """What a player with no order left sends, so that an early dawn shows nobody's role."""

    id = SLEEP
    label = "Sleep"
    verb = "sleeps"
    timing = "house"
    picks = 0
    comes_last = True

    def granted(self, state: State, seat: int) -> bool:
        waits = state.house.night_ends == "everyone" and state.phase.kind != "day"
        return waits and state.seats[seat].alive

    def use(self, step: Step, order: Order) -> Effects:
        if order.seat not in step.state.ready:
            step.state.ready = tuple(sorted((*step.state.ready, order.seat)))
            step.emit(events.Readied(only(order.seat), order.seat))
        return ()
