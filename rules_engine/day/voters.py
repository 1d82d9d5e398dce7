"""Who has a vote now, and how many votes there are to cast."""

from rules_engine.day.weights import Weights, shown_weights, surplus, true_weights
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import State


def is_deciding(state: State) -> bool:
    """Whether the open vote can eliminate someone."""
    return state.voting not in ("election", "preliminary", "duel")


def refuse_voter(state: State, seat: int) -> Refusal | None:
    alive = state.seats[seat].alive
    if not (alive or state.is_ghost(seat) or half_voice(state) == seat):
        return Refusal.DEAD
    if not state.phase.has_votes:
        return Refusal.NOT_DAY if state.phase.kind == "night" else Refusal.NO_VOTE_YET
    if alive and (seat, "muted") in state.marks:
        return Refusal.MUTED
    if alive and state.phase.kind == "round" and not state.role(seat).votes_in_rounds:
        return Refusal.NO_BALLOT
    return None


def half_voice(state: State) -> int | None:
    if not (state.house.half_voice and state.deaths):
        return None
    living, last = state.living, state.deaths[-1]
    level = sum(map(state.is_town, living)) == sum(bool(state.gang(seat)) for seat in living)
    # One vote from the grave is enough: last night's victim may have a name in blood.
    has_blood = state.house.name_in_blood and last in state.victims
    return last if level and not has_blood and not state.seats[last].disqualified else None


def voters(state: State) -> list[int]:
    return [seat for seat in range(len(state.seats)) if not refuse_voter(state, seat)]


def nominal_voters(state: State) -> list[int]:
    """Those who have a vote as far as everyone knows."""
    return [n for n, seat in enumerate(state.seats) if seat.alive or state.is_ghost(n)]


def electorate(state: State) -> int:
    house = state.house
    if (
        state.marks
        or house.ghosts_vote
        or house.half_voice
        or house.rounds
        or state.rules.has_vote_traits
    ):
        return _weigh(state, voters(state), true_weights(state))
    # Asked after every vote, so the usual day takes a short cut.
    return len(state.seats) - len(state.deaths) + (state.mayor is not None) + _in_blood(state)


def nominal_electorate(state: State) -> int:
    return _weigh(state, nominal_voters(state), shown_weights(state))


def _weigh(state: State, seats: list[int], weights: Weights) -> int:
    return len(seats) + surplus(weights, seats) + (state.mayor in seats) + _in_blood(state)


def _in_blood(state: State) -> int:
    return len(state.victims) if state.house.name_in_blood and is_deciding(state) else 0
