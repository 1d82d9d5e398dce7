"""Seeded games played out once, for the property tests to share."""

import json
import random
from functools import cache

import pytest

from rules_engine import (
    Act,
    Spoke,
    Vote,
    rulesets,
    setups,
)
from rules_engine.abilities import ABILITIES, GANG_KILL
from tests.engine.random_play import mixed_game, play_out, shipped_game, varied_game
from tests.engine.random_setups import library_game

# Every setup with a file of its own, and one or two sizes from each series.
SERIES = [
    "tabletop-9",
    "tabletop-17",
    "city-3",
    "city-9",
    "city-slow-8",
    "city-addict-4",
    "city-duel",
    "city-extra-hand-7",
    "city-three-way-10",
    "city-maniac-10",
    "ghosts-6",
    "ghosts-10",
]
GAMES = [
    *(id_ for id_ in setups() if id_.startswith(("classic", "d6"))),
    *SERIES,
    *(f"{id_}/{n}" for id_ in ("city-addict-4", "ghosts-6") for n in range(4)),
    *range(70),
    *(f"library/{n}" for n in range(14)),
]
each_game = pytest.mark.parametrize("game", GAMES)
# A game is asked about these and its own, since the rest of the library would be refused alike.
_OF_RULESETS = {id_ for book in rulesets().values() for id_ in book.abilities}
_OF_RULESETS |= {
    GANG_KILL,
    *(id_ for id_, ability in ABILITIES.items() if ability.timing == "house"),
}


def opening_of(game):
    if "/" in str(game):
        setup_id, number = game.split("/")
        if setup_id == "library":
            return library_game(int(number))
        return varied_game(setup_id, int(number))
    return mixed_game(game) if isinstance(game, int) else shipped_game(game)


@cache
def played(game):
    opening = opening_of(game)
    return opening, list(play_out(opening.state, random.Random(game)))


def some_moves(game, count):
    moves = played(game)[1]
    return random.Random(game).sample(moves, min(count, len(moves)))


def all_events(game):
    opening, moves = played(game)
    return opening.events + [event for move in moves for event in move.events]


def as_stored(value):
    """Through JSON, with the keys in PostgreSQL's order for jsonb: the shortest first."""

    def reorder(pairs):
        return dict(sorted(pairs, key=lambda pair: (len(pair[0]), pair[0])))

    return json.loads(json.dumps(value), object_pairs_hook=reorder)


def conceivable_commands(state, seat):
    seats = range(-1, len(state.seats) + 1)
    yield Spoke(seat)
    yield from (Vote(seat, target) for target in [*seats, None])
    for ability in [*sorted(_OF_RULESETS | state.rules.abilities), "swap", "use_gun", "fly"]:
        yield Act(seat, ability)
        yield Act(seat, ability, (0, 1))
        yield from (Act(seat, ability, (target,)) for target in seats)
    for carrier in seats:
        if carrier != seat:
            yield from (Act(seat, GANG_KILL, (target,), carrier) for target in state.living[:3])
