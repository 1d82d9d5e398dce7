"""How one phase gives way to the next, and to the end."""

from rules_engine.abilities import ABILITIES
from rules_engine.day.agenda import PUBLIC_CLOCK, open_first_vote
from rules_engine.day.lylo import is_lylo
from rules_engine.endings import find_ending, with_bystanders
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, only
from rules_engine.game.state import PHASE_CLOCK, Clock, Ending, Phase, State
from rules_engine.game.step import Step
from rules_engine.moments import is_one_vote, variants
from rules_engine.offers import decision_clock
from rules_engine.rules.house_rules import HouseRules

# The share of Night 1 that a decision such as the lover's gets, so that others can react to it.
FIRST_DECISION_SHARE = 0.25


def advance(step: Step) -> None:
    state, house = step.state, step.state.house
    if state.phase.number == 0:
        # Introductions decide nothing, and do not count towards a draw.
        state.last_death_phase = state.phases_begun
        begin(step, next_phase(house, state.phase))
        return
    quiet_phases = state.phases_begun - state.last_death_phase
    phases_a_day = 1 if house.rounds or house.nightless else 2
    if judge(step):
        return
    if quiet_phases >= phases_a_day * house.draw_after_days:
        finish(step, Ending("draw"))
    else:
        begin(step, next_phase(house, state.phase))


def judge(step: Step) -> bool:
    """End the game if it has been won, and say whether it is over."""
    if not step.state.ending and (ending := find_ending(step.state)):
        finish(step, ending)
    return bool(step.state.ending)


def first_phase(house: HouseRules) -> Phase:
    if house.rounds:
        return Phase("round", 1)
    if is_one_vote(house) or house.nightless or house.opening == "day":
        return Phase("day", 1)
    return Phase("night", 0 if house.opening == "night_zero" else 1)


def phases_so_far(state: State) -> list[Phase]:
    phases = [first_phase(state.house)]
    while phases[-1] != state.phase and len(phases) < state.phases_begun:
        phases.append(next_phase(state.house, phases[-1]))
    return phases


def next_phase(house: HouseRules, phase: Phase) -> Phase:
    if phase.kind == "round" or house.nightless:
        return Phase(phase.kind, phase.number + 1)
    number = phase.number + (phase.kind != first_phase(house).kind)
    return Phase("night" if phase.kind == "day" else "day", number)


def begin(step: Step, phase: Phase) -> None:
    state, house = step.state, step.state.house
    _clear(state)
    state.phase = phase
    state.phases_begun += 1
    step.emit(events.PhaseBegan(PUBLIC, phase))
    for variant in variants(house):
        variant.on_phase(step)
    if phase.has_votes:
        open_first_vote(step)
        if house.lylo_lock and not is_one_vote(house) and is_lylo(state):
            state.lylo = True
            step.emit(events.LyloAnnounced(PUBLIC))
    else:
        state.marks = ()
        step.set_clock(PHASE_CLOCK, house.hours(phase.kind, phase.number), PUBLIC_CLOCK)
    if phase.number == 1 and phase.has_orders:
        _ask_first_decisions(step, house.hours(phase.kind, 1) * FIRST_DECISION_SHARE)


def finish(step: Step, ending: Ending) -> None:
    state = step.state
    ending = with_bystanders(state, ending)
    _clear(state)
    state.marks, state.ending = (), ending
    if state.unseen:
        step.emit(events.CardShown(PUBLIC, state.unseen))
    step.emit(events.GameEnded(PUBLIC, ending))


def _clear(state: State) -> None:
    state.clocks, state.votes, state.orders = {}, [], []
    state.extended, state.tied, state.lylo = False, (), False
    state.voting, state.runoff, state.accused = "single", (), None
    state.ready = ()


def _ask_first_decisions(step: Step, hours: float) -> None:
    for seat in step.state.living:
        for power in step.state.seats[seat].powers:
            if ABILITIES[power.ability].timing == "first_night":
                clock = Clock(only(seat), seat, power.ability)
                step.set_clock(decision_clock(seat, power.ability), hours, clock)
