"""Play waits for a dead player's last shot, and then goes on from where it had got to."""

from dataclasses import replace

from rules_engine.day import course as day
from rules_engine.day.agenda import give_time
from rules_engine.day.elimination import after_the_vote
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, only
from rules_engine.game.state import State, Wait
from rules_engine.game.step import Step
from rules_engine.phases import advance, judge


def settle(step: Step) -> None:
    """At the end of a step: ask for the shots that are owed, or go on if none is."""
    state = step.state
    while wait := state.wait:
        shooters = tuple(seat for seat in wait.shooters if _can_shoot(state, seat))
        if shooters:
            _ask(step, replace(wait, shooters=shooters))
            return
        _go_on(step, wait)


def lapse(step: Step, wait: Wait) -> None:
    """Nobody is drawn for a shot that did not come."""
    for seat in wait.shooters:
        step.trace("held_fire", seat)
    step.state.wait = replace(wait, shooters=())


def _can_shoot(state: State, seat: int) -> bool:
    held = state.seats[seat]
    return bool(state.living) and not (held.alive or held.modkilled)


def _ask(step: Step, wait: Wait) -> None:
    state = step.state
    state.wait = replace(wait, asked=wait.shooters)
    fresh = [seat for seat in wait.shooters if seat not in wait.asked]
    if not fresh:
        return
    if wait.then != "play":
        state.votes, state.tied, state.arena = [], (), ()
    if wait.then == "next_phase":
        state.orders = []
    step.emit(events.WaitBegan(PUBLIC, mid_phase=wait.then == "play", again=bool(wait.asked)))
    for seat in fresh:
        step.emit(events.LastShotAsked(only(seat), seat))
    give_time(step, state.house.last_shot_wait)


def _go_on(step: Step, wait: Wait) -> None:
    state = step.state
    state.wait = None
    if wait.asked:
        step.emit(events.WaitEnded(PUBLIC, mid_phase=wait.then == "play"))
    if wait.then == "dusk":
        after_the_vote(step)
    elif wait.then == "next_phase":
        advance(step)
    elif not judge(step):
        _resume_phase(step)


def _resume_phase(step: Step) -> None:
    state = step.state
    if state.tied:
        # The tie was in a count that no longer holds.
        state.tied = ()
        day.reach_deadline(step)
    elif state.phase.has_votes:
        day.check_hammer(step)
