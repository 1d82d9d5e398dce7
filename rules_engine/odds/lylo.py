"""LyLo: a day on which voting out a town player loses, at once or by the next night's kill."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.endings import find_ending
from rules_engine.game.state import State
from rules_engine.line_ups import seated
from rules_engine.moments import is_one_vote, variants
from rules_engine.phases import first_phase
from rules_engine.rules.ruleset import Ruleset


def kills_at_night(rules: Ruleset) -> bool:
    killers = (side.killer or (side.kind == "gang" and side.kills) for side in rules.sides.values())
    return any(killers) and not rules.options.nightless


def opens_with_a_kill(rules: Ruleset) -> bool:
    return kills_at_night(rules) and first_phase(rules.options).kind == "night"


def in_lylo(state: State) -> bool:
    return not is_one_vote(state.house) and _losing(state, _daily_toll(state.rules)) is None


def worst_lylo(rules: Ruleset, line_up: Sequence[str]) -> int | None:
    """The day of LyLo if every vote and every night takes one town player."""
    house = rules.options
    if any(variant.one_vote or variant.needs_no_mafia for variant in variants(house)):
        return None
    state = _losing(seated(rules, line_up), opens_with_a_kill(rules))
    day = 0
    while state is not None:
        day += 1
        state = _losing(state, _daily_toll(rules))
    return day or None


def _daily_toll(rules: Ruleset) -> int:
    return rules.options.eliminations + kills_at_night(rules)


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
