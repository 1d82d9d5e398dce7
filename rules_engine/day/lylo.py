"""When a day is announced as LyLo."""

from rules_engine.day.weights import card_weights, surplus
from rules_engine.endings import enemy_sides
from rules_engine.game.state import State


def is_lylo(state: State) -> bool:
    """By heads, or by open vote weights. A hidden one is left out, or this would show it."""
    if state.house.endings == "host" or state.house.eliminations > 1:
        return False
    sides = enemy_sides(state)
    # Two enemies can still kill each other, so no one vote is sure to lose the game.
    if len(sides) != 1:
        return False
    living, enemy = state.living, sides[0]
    lead = len(living) - 2 * len(enemy)
    if lead == 1 or not (weights := card_weights(state)):
        return lead == 1
    # One stray vote then gives the enemy a majority.
    return lead + surplus(weights, living) - 2 * surplus(weights, enemy) <= 1
