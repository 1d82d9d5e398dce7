"""The end of a day or a round, once the vote has fallen."""

from rules_engine.deaths import bury
from rules_engine.endings import find_ending
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import Ending
from rules_engine.game.turn import Death, Turn
from rules_engine.night.course import end_night, lapse_all
from rules_engine.phases import advance, finish


def eliminate(turn: Turn, seat: int | None) -> None:
    state = turn.state
    lapse_all(turn)
    turn.emit(events.Eliminated(PUBLIC, seat))
    if seat is not None:
        if (seat, "pardoned") in state.marks:
            turn.emit(events.Spared(PUBLIC, seat))
        elif state.role(seat).wins_if_eliminated:
            finish(turn, Ending("alone", (seat,)))
            return
        else:
            bury(turn, [Death(seat, "vote")])
    if state.house.autokill_days and not find_ending(state):
        _remove_the_silent(turn)
    if state.phase.has_orders and not find_ending(state):
        end_night(turn)
    else:
        advance(turn)


def _remove_the_silent(turn: Turn) -> None:
    state = turn.state
    since = state.phase.number - state.house.autokill_days
    if silent := [seat for seat in state.living if state.seats[seat].spoke_on <= since]:
        for seat in silent:
            turn.emit(events.Autokilled(PUBLIC, seat))
        bury(turn, [Death(seat, "silence") for seat in silent])
