"""The end of a day or a round, once the vote has fallen."""

from rules_engine.abilities import ABILITIES
from rules_engine.deaths import bury
from rules_engine.endings import find_ending
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import Ending, State
from rules_engine.game.step import Death, Step
from rules_engine.night.course import end_night, lapse_all
from rules_engine.phases import advance, finish


def eliminate(step: Step, seat: int | None) -> None:
    state = step.state
    lapse_all(step)
    step.emit(events.Eliminated(PUBLIC, seat))
    if seat is not None:
        if (seat, "pardoned") in state.marks:
            step.emit(events.Spared(PUBLIC, seat))
        elif _wins_at_once(state, seat):
            finish(step, Ending("alone", (seat,)))
            return
        else:
            deaths = [Death(seat, "vote")]
            for power in state.role(seat).powers:
                deaths += ABILITIES[power.ability].on_elimination(step, seat)
            bury(step, deaths)
    if state.house.autokill_days and not find_ending(state):
        _remove_the_silent(step)
    if state.phase.has_orders and not find_ending(state):
        end_night(step)
    else:
        advance(step)


def _wins_at_once(state: State, seat: int) -> bool:
    role = state.role(seat)
    return role.wins_if_eliminated or state.rules.sides[role.side].win == "eliminated_alone"


def _remove_the_silent(step: Step) -> None:
    state = step.state
    since = state.phase.number - state.house.autokill_days
    if silent := [seat for seat in state.living if state.seats[seat].spoke_on <= since]:
        for seat in silent:
            step.emit(events.Autokilled(PUBLIC, seat))
        bury(step, [Death(seat, "silence") for seat in silent])
