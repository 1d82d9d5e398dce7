"""LyLo: a day on which voting out a town player loses, at once or by the next night's kill."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.endings import find_ending
from rules_engine.game.state import State
from rules_engine.line_ups import seated
from rules_engine.phases import first_phase
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.ruleset import Ruleset


def has_nights(house: HouseRules) -> bool:
    return True


def opens_with_a_kill(house: HouseRules) -> bool:
    return first_phase(house).kind == "night"


def in_lylo(state: State) -> bool:
    return not state.house.duel and _losing(state, 1 + has_nights(state.house)) is None


def worst_lylo(rules: Ruleset, line_up: Sequence[str]) -> int | None:
    """The day of LyLo if every vote and every night takes one town player."""
    house = rules.options
    if house.duel or house.drug_addict:
        return None
    state = _losing(seated(rules, line_up), opens_with_a_kill(house))
    day = 0
    while state is not None:
        day += 1
        state = _losing(state, 1 + has_nights(house))
    return day or None


def _losing(state: State, count: int) -> State | None:
    """The table after the town loses this many, one by one; None if that ends the game."""
    state = state.copy()
    town = [seat for seat in state.living if state.is_town(seat)]
    if len(town) < count:
        return None
    for seat in town[:count]:
        state.seats[seat] = replace(state.seats[seat], alive=False)
        state.deaths += (seat,)
        if find_ending(state):
            return None
    return state
