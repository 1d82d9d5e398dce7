"""Seeded games of every kind of setup, played to the end by the site's own actions."""

import random

import pytest

from games.core.refusals import RefusedError
from tests.games.random_play import seated, take_a_turn

pytestmark = pytest.mark.thorough

GAMES = [
    ("city-7", {"mayor": True, "tie": "runoff", "name_in_blood": True, "mouthpiece": True}),
    ("city-6", {"half_voice": True, "mafia_wins": "outnumber", "two_votes": False}),
    ("city-extra-hand-6", {}),
    ("city-addict-4", {}),
    ("city-duel", {}),
    ("ghosts-6", {}),
]
LONG_GAMES = [
    ("d6-standard", {"night_ends": "ready", "last_words": True}),
    ("classic-10", {}),
    ("tabletop-10", {"night_details": True}),
    ("city-three-way-10", {"commissar": "shoots"}),
]


@pytest.mark.parametrize(
    ("slug", "house_rules"),
    GAMES + LONG_GAMES,
    ids=[slug for slug, _ in GAMES + LONG_GAMES],
)
def test_a_game_can_be_played_to_its_end_and_every_page_loads(db, slug, house_rules):
    rng, cast = random.Random(slug), seated(slug, house_rules)
    while not cast.game.finished:
        turn = cast.game.turn
        for name in cast.names:
            if cast.game.turn == turn and not cast.game.finished:
                try:
                    take_a_turn(cast, name, rng)
                except RefusedError as refusal:
                    assert "already stands" in str(refusal)  # noqa: PT017
        name = rng.choice(cast.names)
        for who, path in ((name, ""), (name, "role/"), ("Gwen", "host/"), (None, "rules/")):
            assert cast.get(who, path).status_code == 200
        if cast.game.turn == turn and not cast.game.finished:
            cast.reach_deadline()
            assert not cast.game.paused_at
    assert cast.game.verdict in cast.text(None)
