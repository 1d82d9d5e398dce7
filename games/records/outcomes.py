"""Which side won a finished game, and which of its seats are rated."""

from rules_engine import State
from rules_engine.game.state import Ending
from rules_engine.goals import own_goal

# No side's id can hold a space.
THIRD_PARTY = "third party"
_RATINGS = {"town": "town", "gang": "mafia"}


def rating_of(state: State, side: str) -> str:
    """The rating that a side plays for. Empty for a third party."""
    found = state.rules.sides.get(side)
    return _RATINGS.get(found.kind, "") if found else ""


def winner(state: State, ending: Ending) -> str:
    """Empty if nobody won, or if a host named winners from rival sides."""
    if ending.kind == "nobody" or not ending.winners:
        return ""
    if ending.side and rating_of(state, ending.side):
        return ending.side
    sides = {state.side(seat) for seat in ending.winners if _plays_for_side(state, seat)}
    if len(sides) > 1:
        return ""
    return sides.pop() if sides else THIRD_PARTY


def is_rated(state: State, seat: int) -> bool:
    """A side's chance says nothing of someone who joined it midway, or who had another goal."""
    dealt = state.rules.roles[state.seats[seat].dealt]
    return dealt.side == state.side(seat) and _plays_for_side(state, seat)


def _plays_for_side(state: State, seat: int) -> bool:
    other_goal = own_goal(state, seat) or state.wins_as_lover(seat)
    return bool(rating_of(state, state.side(seat))) and not other_goal
