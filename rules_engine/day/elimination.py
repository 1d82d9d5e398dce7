"""The end of a day or a round, once the vote has fallen."""

from rules_engine.abilities import ABILITIES
from rules_engine.endings import find_ending
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.effects import (
    Effect,
    Kill,
)
from rules_engine.game.state import Ending, State
from rules_engine.game.step import Step
from rules_engine.moments import variants
from rules_engine.night.course import end_night, lapse_all
from rules_engine.phases import advance, finish
from rules_engine.resolver import apply


def end_day(step: Step, voted_out: int | None) -> None:
    state = step.state
    lapse_all(step)
    eliminate(step, voted_out)
    if state.ending:
        return
    for variant in variants(state.house):
        if not find_ending(state):
            variant.on_dusk(step)
    if state.phase.has_orders and not find_ending(state):
        end_night(step)
    else:
        advance(step)


def eliminate(step: Step, seat: int | None) -> None:
    """Carry out the vote. The day goes on, and the game is not judged."""
    state = step.state
    step.emit(events.Eliminated(PUBLIC, seat))
    if seat is None:
        return
    if (seat, "pardoned") in state.marks:
        step.emit(events.Spared(PUBLIC, seat))
    elif _wins_at_once(state, seat):
        finish(step, Ending("alone", (seat,)))
    else:
        effects: list[Effect] = [Kill(seat, "vote")]
        for power in state.seats[seat].powers:
            effects += ABILITIES[power.ability].on_elimination(step, seat)
        apply(step, effects)


def _wins_at_once(state: State, seat: int) -> bool:
    role = state.role(seat)
    return role.wins_if_eliminated or state.rules.sides[role.side].win == "eliminated_alone"
