"""When a day is announced as LyLo."""

from rules_engine.day.weights import shown_weights, surplus
from rules_engine.game.state import State


def is_lylo(state: State) -> bool:
    """By heads, or by open vote weights. A hidden one is left out, or this would show it."""
    living, seats, gangs = state.living, state.seats, state.rules.gangs
    mafia = [seat for seat in living if gangs[seats[seat].role]]
    lead = len(living) - 2 * len(mafia)
    if lead == 1 or not (mafia and (weights := shown_weights(state))):
        return lead == 1
    # One stray vote then gives the mafia a majority.
    return lead + surplus(weights, living) - 2 * surplus(weights, mafia) <= 1
