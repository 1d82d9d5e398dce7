"""The end of a day or a round, once the vote has fallen."""

from dataclasses import replace

from rules_engine.abilities import ABILITIES
from rules_engine.day.agenda import give_time
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.effects import Effect, Kill
from rules_engine.game.state import Ending, State
from rules_engine.game.step import Step
from rules_engine.host.carrying_out import CHANGES, DEATHS, by_day, take_up
from rules_engine.host.checks import ITEM_KINDS
from rules_engine.moments import variants
from rules_engine.night.course import end_night, lapse_all
from rules_engine.phases import advance, conclude, is_decided
from rules_engine.resolver import apply


def end_day(step: Step, voted_out: tuple[int, ...]) -> None:
    state = step.state
    lapse_all(step)
    if state.dusk_hours:
        state.dusk, state.tied = voted_out, ()
        step.emit(events.DuskHeld(PUBLIC, state.dusk_hours))
        give_time(step, state.dusk_hours)
    else:
        carry_out_vote(step, voted_out)


def carry_out_vote(step: Step, voted_out: tuple[int, ...]) -> None:
    """With the rulings that wait for it. In a round, most of them wait for the orders too."""
    state = step.state
    eliminate_as_ruled(step, voted_out)
    if state.ending:
        return
    if state.rulings:
        _rule_at_dusk(step, (*DEATHS, "spare"))
    after_the_vote(step)


def eliminate_as_ruled(step: Step, voted_out: tuple[int, ...]) -> None:
    step.state.dusk = None
    if step.state.rulings:
        _rule_at_dusk(step, (*CHANGES, *ITEM_KINDS))
        voted_out += tuple(ruling.seat for ruling in take_up(step, ("eliminate",)))
    eliminate(step, *voted_out)


def after_the_vote(step: Step) -> None:
    state = step.state
    if state.wait:
        state.wait = replace(state.wait, then="dusk")
        return
    for variant in variants(state.house):
        if not is_decided(state):
            variant.on_dusk(step)
    if state.phase.has_orders and not is_decided(state):
        end_night(step)
    else:
        advance(step)


def _rule_at_dusk(step: Step, kinds: tuple[str, ...]) -> None:
    spared = _spared(step.state)
    for ruling in () if step.state.phase.has_orders else take_up(step, kinds):
        if ruling.kind in DEATHS and ruling.seat in spared:
            step.trace("saved", ruling.seat)
        elif ruling.kind != "spare":
            by_day(step, ruling, spared)


def _spared(state: State) -> list[int]:
    return [ruling.seat for ruling in state.rulings if ruling.kind == "spare"]


def eliminate(step: Step, *seats: int) -> None:
    """Carry out the vote, on all at once. The day goes on, and the game is not judged."""
    state, spared = step.state, _spared(step.state)
    # One may have died while dusk was held.
    living = [seat for seat in dict.fromkeys(seats) if state.seats[seat].alive]
    if not living:
        step.emit(events.Eliminated(PUBLIC, None))
    out = []
    for seat in living:
        step.emit(events.Eliminated(PUBLIC, seat))
        if seat in spared or (seat, "pardoned") in state.marks:
            step.emit(events.Spared(PUBLIC, seat))
        elif _wins_at_once(state, seat) and conclude(step, Ending("alone", (seat,))):
            return
        else:
            out.append(seat)
    effects: list[Effect] = [Kill(seat, "vote") for seat in out]
    for seat in out:
        for power in state.seats[seat].powers:
            effects += ABILITIES[power.ability].on_elimination(step, seat)
    apply(step, effects, spared=spared)


def _wins_at_once(state: State, seat: int) -> bool:
    by_role = state.role(seat).wins_if_eliminated and not state.has_moved(seat)
    return by_role or state.rules.sides[state.side(seat)].win == "eliminated_alone"
