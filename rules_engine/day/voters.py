"""Who has a vote now, and how many votes there are to cast."""

from rules_engine.day.weights import Weights, shown_weights, surplus, true_weights
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import State
from rules_engine.game.votings import VOTINGS
from rules_engine.moments import variants


def is_deciding(state: State) -> bool:
    """Whether the open vote can eliminate someone."""
    return VOTINGS[state.voting].eliminates


def refuse_voter(state: State, seat: int) -> Refusal | None:
    alive = state.seats[seat].alive
    if not (alive or _votes_when_dead(state, seat)):
        return Refusal.DEAD
    if not state.phase.has_votes:
        return Refusal.NOT_DAY if state.phase.kind == "night" else Refusal.NO_VOTE_YET
    if alive and (seat, "muted") in state.marks:
        return Refusal.MUTED
    if alive and state.phase.kind == "round" and not state.role(seat).votes_in_rounds:
        return Refusal.NO_BALLOT
    return None


def _votes_when_dead(state: State, seat: int) -> bool:
    return state.is_ghost(seat) or any(v.dead_may_vote(state, seat) for v in variants(state.house))


def extra_votes(state: State) -> dict[int, int | None]:
    """Votes that a variant gives outside the ballot. None is one that has not been cast."""
    return {n: on for v in variants(state.house) for n, on in v.extra_votes(state).items()}


def voters(state: State) -> list[int]:
    return [seat for seat in range(len(state.seats)) if not refuse_voter(state, seat)]


def nominal_voters(state: State) -> list[int]:
    """Those who have a vote as far as everyone knows."""
    return [n for n, seat in enumerate(state.seats) if seat.alive or state.is_ghost(n)]


def electorate(state: State) -> int:
    return _weigh(state, voters(state), true_weights(state))


def nominal_electorate(state: State) -> int:
    return _weigh(state, nominal_voters(state), shown_weights(state))


def _weigh(state: State, seats: list[int], weights: Weights) -> int:
    extra = len(extra_votes(state)) if is_deciding(state) else 0
    return len(seats) + surplus(weights, seats) + extra
