"""A vote that a gladiator has limited to the players whom they named."""

from collections.abc import Iterable

from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import State
from rules_engine.game.step import Step
from rules_engine.game.votings import VOTINGS


def open_arena(step: Step, named: Iterable[int]) -> None:
    state = step.state
    seats = tuple(sorted({seat for seat in (*state.arena, *named) if state.seats[seat].alive}))
    if len(seats) < 2:
        return
    state.arena, state.runoff = seats, ()
    if arena(state):
        state.votes = [vote for vote in state.votes if vote[1] in seats]
    step.emit(events.ArenaOpened(PUBLIC, seats))


def open_last_nights_arena(step: Step) -> None:
    state = step.state
    open_arena(step, [seat for seat, mark in state.marks if mark == "challenged"])
    state.marks = tuple(pair for pair in state.marks if pair[1] != "challenged")


def leave_arena(step: Step, dead: list[int]) -> None:
    """With one left there is nothing to choose, so the vote opens again."""
    state = step.state
    left = tuple(seat for seat in state.arena if seat not in dead)
    state.arena = left if len(left) > 1 else ()
    if not state.arena and all(state.seats[seat].cause != "vote" for seat in dead):
        step.emit(events.ArenaClosed(PUBLIC))


def arena(state: State) -> tuple[int, ...]:
    """The only candidates of the open vote, if it is limited. An election never is."""
    about_elimination = VOTINGS[state.voting].eliminates or state.voting == "preliminary"
    return state.arena if about_elimination else ()
