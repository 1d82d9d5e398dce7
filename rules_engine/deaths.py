"""Death, by night or by day, and all that follows from it."""

from collections.abc import Container, Iterable
from dataclasses import replace

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.backups import step_in
from rules_engine.day.arena import leave_arena
from rules_engine.day.voters import refuse_voter
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.effects import (
    Kill,
)
from rules_engine.game.state import State
from rules_engine.game.step import Step
from rules_engine.moments import variants


def bury(step: Step, deaths: Iterable[Kill], spared: Container[int] = ()) -> None:
    """Kill these seats in order, then the lovers they leave behind."""
    state = step.state
    queue = list(deaths)
    dead: list[int] = []
    for death in queue:
        if state.seats[death.seat].alive and death.seat not in spared:
            flip, now = _flip(step, death.seat), state.phases_begun
            step.change(death.seat, alive=False, flip=flip, cause=death.cause, died_in=now)
            step.trace(f"died_{death.cause}", death.seat, *death.by)
            dead.append(death.seat)
            queue += [Kill(lover, "grief", (death.seat,)) for lover in state.partners(death.seat)]
            if not state.house.cult_outlives_leader:
                queue += _followers(state, death.seat)
    state.deaths += tuple(dead)
    state.last_death_phase = state.phases_begun
    _vacate(step, dead)

    # From here on in seat order, since the order of deaths tells their cause.
    dead.sort()
    by_day = state.phase.kind == "day"
    grieving = [seat for seat in dead if by_day and state.seats[seat].cause == "grief"]
    # By day grief is plain to see, and is told after its cause.
    for seat in sorted(dead, key=grieving.__contains__):
        step.emit(events.Died(PUBLIC, seat, state.seats[seat].flip, of_grief=seat in grieving))
    for seat in dead:
        for power in state.seats[seat].powers:
            ABILITIES[power.ability].on_death(step, seat)
    _owe_last_shots(step, dead)
    if state.arena:
        leave_arena(step, dead)
    for seat in dead:
        if state.seats[seat].role in state.rules.with_heirs:
            _appoint_successor(step, seat)
        if state.rules.has_backups:
            step_in(step, seat)
    for variant in variants(state.house):
        variant.on_deaths(step, dead)


def _owe_last_shots(step: Step, dead: list[int]) -> None:
    state = step.state
    for seat in dead:
        if state.role(seat).last_shot and state.works(seat, "last_shot"):
            step.owe_last_shot(seat)
    if state.wait:
        state.wait = replace(state.wait, dead=(*state.wait.dead, *dead))


def _followers(state: State, leader: int) -> list[Kill]:
    """A gang's recruits, once the last of its recruiters is dead."""
    gang, recruit = state.gang(leader), state.role(leader).recruits_as
    members = state.members(gang) if gang and recruit else []
    if any(state.role(member).recruits_as for member in members):
        return []
    return [Kill(n, "leaderless", (leader,)) for n in members if state.seats[n].role == recruit]


def _vacate(step: Step, dead: list[int]) -> None:
    """Drop what these seats held. Orders and decisions are still pending only in a round."""
    state = step.state
    state.votes = [
        (voter, target)
        for voter, target in state.votes
        # A death can also take a vote from someone else.
        if voter not in dead and target not in dead and not refuse_voter(state, voter)
    ]
    state.orders = [
        order
        for order in state.orders
        if (order.seat not in dead and order.carrier not in dead)
        or (order.ability != GANG_KILL and state.house.dying_act)
    ]
    for name in sorted(state.clocks):
        if state.clocks[name].seat in dead:
            step.stop_clock(name)


def _flip(step: Step, seat: int) -> str | None:
    state = step.state
    for ruling in state.rulings:
        if (ruling.kind, ruling.seat) == ("flip", seat):
            step.fulfil(ruling)
            return ruling.flip or None
    house, role, role_id = state.house, state.role(seat), state.seats[seat].role
    cleaned = state.seats[seat].under("cleaned")
    if role.flipless or (cleaned and cleaned[-1].since == state.phases_begun):
        return None
    mask = role.flips_as
    for variant in variants(house):
        if variant.flips_role(state.rules, mask or role_id):
            return mask or state.identity(seat)
    if house.flip == "side":
        return "mafia" if (state.rules.gangs[mask] if mask else state.gang(seat)) else "not_mafia"
    return (mask or state.identity(seat)) if house.flip == "role" else None


def _appoint_successor(step: Step, dead: int) -> None:
    state = step.state
    vacant = state.seats[dead].role
    heirs = [seat for seat in state.living if state.role(seat).succeeds == vacant]
    if heirs and not any(seat.alive and seat.role == vacant for seat in state.seats):
        step.change_role(step.draw("successor", heirs, dead), vacant)
