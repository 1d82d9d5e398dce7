"""How one phase gives way to the next, and to the end."""

from functools import lru_cache

from rules_engine.abilities import ABILITIES
from rules_engine.day.agenda import PUBLIC_CLOCK, open_first_vote
from rules_engine.day.lylo import is_lylo
from rules_engine.endings import find_ending, with_bystanders
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, only
from rules_engine.game.state import PHASE_CLOCK, Clock, Ending, Phase, State
from rules_engine.game.turn import Turn
from rules_engine.offers import decision_clock
from rules_engine.rules.house_rules import HouseRules

# The share of Night 1 that a decision such as the lover's gets, so that others can react to it.
FIRST_DECISION_SHARE = 0.25

# Building one costs more than finding it.
_phase = lru_cache(maxsize=256)(Phase)


def advance(turn: Turn) -> None:
    state, house = turn.state, turn.state.house
    if state.phase.number == 0:
        # Introductions decide nothing, and do not count towards a draw.
        state.last_death_phase = state.phases_begun
        begin(turn, _following(house, state.phase))
        return
    quiet_phases = state.phases_begun - state.last_death_phase
    phases_a_day = 1 if house.rounds or house.nightless else 2
    if ending := find_ending(state):
        finish(turn, ending)
    elif quiet_phases >= phases_a_day * house.draw_after_days:
        finish(turn, Ending("draw"))
    else:
        begin(turn, _following(house, state.phase))


def first_phase(house: HouseRules) -> Phase:
    if house.rounds:
        return _phase("round", 1)
    if house.duel or house.nightless or house.opening == "day":
        return _phase("day", 1)
    return _phase("night", 0 if house.opening == "night_zero" else 1)


def phases_so_far(state: State) -> list[Phase]:
    phases = [first_phase(state.house)]
    while phases[-1] != state.phase and len(phases) < state.phases_begun:
        phases.append(_following(state.house, phases[-1]))
    return phases


def _following(house: HouseRules, phase: Phase) -> Phase:
    if phase.kind == "round" or house.nightless:
        return _phase(phase.kind, phase.number + 1)
    number = phase.number + (phase.kind != first_phase(house).kind)
    return _phase("night" if phase.kind == "day" else "day", number)


def begin(turn: Turn, phase: Phase) -> None:
    state, house = turn.state, turn.state.house
    _clear(state)
    state.phase = phase
    state.phases_begun += 1
    turn.emit(events.PhaseBegan(PUBLIC, phase))
    if phase.has_votes:
        open_first_vote(turn)
        if house.lylo_lock and not house.duel and is_lylo(state):
            state.lylo = True
            turn.emit(events.LyloAnnounced(PUBLIC))
    else:
        state.marks, state.victims = (), ()
        turn.set_clock(PHASE_CLOCK, house.hours(phase.kind, phase.number), PUBLIC_CLOCK)
    if phase.number == 1 and phase.has_orders:
        _ask_first_decisions(turn, house.hours(phase.kind, 1) * FIRST_DECISION_SHARE)


def finish(turn: Turn, ending: Ending) -> None:
    state = turn.state
    ending = with_bystanders(state, ending)
    _clear(state)
    state.marks, state.victims, state.ending = (), (), ending
    if state.unseen:
        turn.emit(events.CardShown(PUBLIC, state.unseen))
    turn.emit(events.GameEnded(PUBLIC, ending))


def _clear(state: State) -> None:
    state.clocks, state.votes, state.orders = {}, [], []
    state.extended, state.tied, state.lylo = False, (), False
    state.voting, state.runoff, state.accused = "single", (), None
    state.blood, state.ready = (), ()


def _ask_first_decisions(turn: Turn, hours: float) -> None:
    if all(ABILITIES[held].timing != "first_night" for held in turn.state.rules.abilities):
        return
    for seat in turn.state.living:
        for power in turn.state.role(seat).powers:
            if ABILITIES[power.ability].timing == "first_night":
                clock = Clock(only(seat), seat, power.ability)
                turn.set_clock(decision_clock(seat, power.ability), hours, clock)
