"""How one phase gives way to the next, and to the end."""

from rules_engine.abilities import ABILITIES
from rules_engine.endings import find_ending
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, only
from rules_engine.game.state import PHASE_CLOCK, Clock, Ending, Phase, State
from rules_engine.game.turn import Turn
from rules_engine.offers import decision_clock

# The share of Night 1 that a decision such as the lover's gets, so that others can react to it.
FIRST_DECISION_SHARE = 0.25


def advance(turn: Turn) -> None:
    state = turn.state
    quiet_phases = state.phases_begun - state.last_death_phase
    if ending := find_ending(state):
        finish(turn, ending)
    elif quiet_phases >= 2 * state.house.draw_after_days:
        finish(turn, Ending("draw"))
    else:
        number = state.phase.number + (state.phase.kind != state.house.opening)
        begin(turn, Phase("night" if state.phase.kind == "day" else "day", number))


def begin(turn: Turn, phase: Phase) -> None:
    state = turn.state
    _clear(state)
    state.phase = phase
    state.phases_begun += 1
    hours = state.house.hours(phase.kind, phase.number)
    turn.emit(events.PhaseBegan(PUBLIC, phase))
    turn.set_clock(PHASE_CLOCK, hours, Clock(PUBLIC))
    if phase.kind == "day" and state.house.lylo_lock and _is_lylo(state):
        state.lylo = True
        turn.emit(events.LyloAnnounced(PUBLIC))
    if phase == Phase("night", 1):
        _ask_first_decisions(turn, hours * FIRST_DECISION_SHARE)


def finish(turn: Turn, ending: Ending) -> None:
    _clear(turn.state)
    turn.state.ending = ending
    turn.emit(events.GameEnded(PUBLIC, ending))


def _clear(state: State) -> None:
    state.clocks, state.votes, state.orders = {}, [], []
    state.extended, state.tied, state.lylo = False, (), False


def _is_lylo(state: State) -> bool:
    living = state.living
    mafia = sum(bool(state.gang(seat)) for seat in living)
    return len(living) - mafia == mafia + 1


def _ask_first_decisions(turn: Turn, hours: float) -> None:
    for seat in turn.state.living:
        for power in turn.state.role(seat).powers:
            if ABILITIES[power.ability].timing == "first_night":
                clock = Clock(only(seat), seat, power.ability)
                turn.set_clock(decision_clock(seat, power.ability), hours, clock)
