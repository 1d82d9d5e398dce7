"""How one phase gives way to the next, and to the end."""

from dataclasses import replace

from rules_engine.abilities import ABILITIES
from rules_engine.day.agenda import PUBLIC_CLOCK, open_first_vote
from rules_engine.day.arena import open_last_nights_arena
from rules_engine.day.lylo import is_lylo
from rules_engine.endings import find_ending, with_bystanders
from rules_engine.game import events
from rules_engine.game.audience import HOSTS, PUBLIC, only
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import PHASE_CLOCK, Clock, Ending, Phase, State
from rules_engine.game.step import Step
from rules_engine.goals import with_own_goals
from rules_engine.moments import is_one_vote, variants
from rules_engine.offers import decision_clock
from rules_engine.rules.house_rules import HouseRules
from rules_engine.traits.upkeep import keep_up

# The share of Night 1 that a decision such as the lover's gets, so that others can react to it.
FIRST_DECISION_SHARE = 0.25


def advance(step: Step) -> None:
    state, house = step.state, step.state.house
    if state.wait:
        state.wait = replace(state.wait, then="next_phase")
        return
    if state.phase.number == 0:
        # Introductions decide nothing, and do not count towards a draw.
        state.last_death_phase = state.phases_begun
        _begin_next(step)
        return
    quiet_phases = state.phases_begun - state.last_death_phase
    phases_a_day = 1 if house.rounds or house.nightless else 2
    if judge(step):
        return
    overdue = quiet_phases - phases_a_day * house.draw_after_days
    # A host who decides the ending is told of the draw only once.
    is_drawn = overdue == 0 if house.endings == "host" else overdue >= 0
    if not (is_drawn and conclude(step, Ending("draw"))):
        _begin_next(step)


def _begin_next(step: Step) -> None:
    state = step.state
    phase = next_phase(state.house, state.phase)
    if state.skip_next:
        # What that phase would have wiped away goes all the same.
        state.phase, state.marks = phase, ()
        for variant in variants(state.house):
            variant.on_phase(step)
        state.skip_next, state.skipped = False, (*state.skipped, phase)
        step.emit(events.PhaseSkipped(PUBLIC, phase))
        phase = next_phase(state.house, phase)
    begin(step, phase)


def coming_phase(state: State) -> Phase:
    """For hosts, since players do not know of a skip beforehand."""
    phase = next_phase(state.house, state.phase)
    return next_phase(state.house, phase) if state.skip_next else phase


def judge(step: Step) -> bool:
    """End the game if it has been won, and say whether it is over."""
    state = step.state
    if state.wait:
        return False
    if not state.ending and (ending := find_ending(state)):
        return conclude(step, ending)
    state.told_ending = None
    return bool(state.ending)


def conclude(step: Step, ending: Ending) -> bool:
    """End the game so, or only tell a host who decides the ending. Says whether it is over."""
    state = step.state
    if state.house.endings == "automatic":
        finish(step, ending)
    elif (due := with_bystanders(state, ending)) != state.told_ending:
        state.told_ending = due
        step.emit(events.EndingDue(HOSTS, due))
    return bool(state.ending)


def is_decided(state: State) -> bool:
    """Whether the next judging will end the game."""
    return state.house.endings == "automatic" and bool(find_ending(state))


def due_ending(state: State) -> Ending | None:
    """How the game would end as it stands, were that not left to the host."""
    ending = None if state.ending or state.house.endings != "host" else find_ending(state)
    return ending and with_bystanders(state, ending)


def first_phase(house: HouseRules) -> Phase:
    if house.rounds:
        return Phase("round", 1)
    if is_one_vote(house) or house.nightless or house.opening == "day":
        return Phase("day", 1)
    return Phase("night", 0 if house.opening == "night_zero" else 1)


def phases_so_far(state: State) -> list[Phase]:
    phases = [first_phase(state.house)]
    while phases[-1] != state.phase and len(phases) < state.phases_begun + len(state.skipped):
        phases.append(next_phase(state.house, phases[-1]))
    return [phase for phase in phases if phase not in state.skipped]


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
    if state.rules.needs_upkeep:
        keep_up(step)
    if house.nightless:
        # No night has wiped yesterday's away.
        state.marks = ()
    if phase.has_votes:
        open_first_vote(step)
        if state.marks:
            open_last_nights_arena(step)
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
    ending = with_own_goals(state, with_bystanders(state, ending))
    for ruling in state.rulings:
        step.lapse(ruling, Refusal.ENDED_FIRST)
    _clear(state)
    state.marks, state.ending = (), ending
    if state.unseen:
        step.emit(events.CardShown(PUBLIC, state.unseen))
    step.emit(events.GameEnded(PUBLIC, ending))


def _clear(state: State) -> None:
    state.clocks, state.votes, state.orders = {}, [], []
    state.extended, state.tied, state.lylo = False, (), False
    state.voting, state.runoff, state.accused = "single", (), None
    state.ready, state.condemned, state.dusk = (), (), None
    state.arena, state.wait = (), None
    state.answers = ()


def _ask_first_decisions(step: Step, hours: float) -> None:
    for seat in step.state.living:
        for power in step.state.seats[seat].powers:
            if ABILITIES[power.ability].timing == "first_night":
                clock = Clock(only(seat), seat, power.ability)
                step.set_clock(decision_clock(seat, power.ability), hours, clock)
