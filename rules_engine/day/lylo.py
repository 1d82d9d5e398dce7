"""When a day is announced as LyLo."""

from rules_engine.day.weights import shown_weights, surplus
from rules_engine.game.state import State


def is_lylo(state: State) -> bool:
    """By heads, or by open vote weights. A hidden one is left out, or this would show it."""
    gangs = state.rules.gangs
    heads = [gangs[seat.role] for seat in state.seats if seat.alive]
    lead = 2 * heads.count(None) - len(heads)
    if lead == 1 or not (any(heads) and (weights := shown_weights(state))):
        return lead == 1
    living = state.living
    mafia = [seat for seat in living if state.gang(seat)]
    # One stray vote then gives the mafia a majority.
    return lead + surplus(weights, living) - 2 * surplus(weights, mafia) <= 1
