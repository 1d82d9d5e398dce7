"""Votes that count as more or less than one, and players who take more or fewer to hammer."""

from rules_engine.game.state import State
from rules_engine.moments import variants

# Each living seat whose vote does not count once, with what it counts as.
Weights = tuple[tuple[int, int], ...]


def card_weights(state: State) -> Weights:
    """An open weight stays with its seat, since losing it would show a change of role."""
    if not (state.rules.has_vote_traits or state.open_weights):
        return ()
    held = (n for n in state.living if "votes" not in state.seats[n].lost)
    cards = ((n, state.rules.roles[state.seats[n].cast_as]) for n in held)
    weights = {n: role.votes for n, role in cards if role.votes_shown}
    weights |= _of_the_living(state, state.open_weights)
    return tuple(sorted(pair for pair in weights.items() if pair[1] != 1))


def _of_the_living(state: State, weights: Weights) -> dict[int, int]:
    return {seat: votes for seat, votes in weights if state.seats[seat].alive}


def shown_weights(state: State) -> Weights:
    if not variants(state.house):
        return card_weights(state)
    return _with_variants(state, dict(card_weights(state)))


def true_weights(state: State) -> Weights:
    if not (state.rules.has_vote_traits or state.secret_weights):
        return shown_weights(state)
    weights = {n: state.role(n).votes for n in state.living} | dict(card_weights(state))
    weights |= _of_the_living(state, (*state.open_weights, *state.secret_weights))
    return _with_variants(state, weights)


def _with_variants(state: State, weights: dict[int, int]) -> Weights:
    for variant in variants(state.house):
        for seat, extra in variant.extra_weights(state).items():
            weights[seat] = weights.get(seat, 1) + extra
    return tuple(sorted(pair for pair in weights.items() if pair[1] != 1))


def surplus(weights: Weights, seats: list[int] | tuple[int, ...]) -> int:
    """What these seats' votes add up to beyond one each."""
    return sum(weight - 1 for seat, weight in weights if seat in seats)


def extra_to_hammer(state: State, target: int | None) -> int:
    return 0 if target is None else state.role(target).extra_to_hammer
