"""A game deals as its setup was written, on either database."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.core.lock import Move
from games.core.refusals import RefusedError
from games.models import Game, Setup
from games.play.signups import signups
from games.play.start import hosting
from games.table import Table
from tests.support.cast import NAMES, user

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]

FILL = {"mafia_roleblocker": 1, "mafia_goon": 2, "vanilla_town": 6, "doctor": 7}
DEALT = ["doctor", "mafia_goon", "mafia_roleblocker", *["vanilla_town"] * 6]


def open_game():
    fill = ", ".join(f"{role} = {seats}" for role, seats in FILL.items())
    source = f'name = "Filled"\nruleset = "modern"\nfill = {{ {fill} }}'
    setup = Setup.objects.create(slug="filled", name="Filled", source=source, seats=9)
    return hosting.create_game(user("Gwen"), hosting.Plan("The Inn", setup))


def dealt(game):
    for name in NAMES:
        signups.join(Move.now(game, user(name)))
    hosting.start_game(Move.now(game, user("Gwen")))
    return sorted(seat.role for seat in Table(Game.objects.get()).state.seats)


def test_a_fill_deals_one_doctor():
    assert dealt(open_game()) == DEALT


def as_postgresql_backs_it_up(value):
    if not isinstance(value, dict):
        return value
    keys = sorted(value, key=lambda key: (len(key), key))
    return {key: as_postgresql_backs_it_up(value[key]) for key in keys}


@pytest.mark.parametrize("stored", [dict, as_postgresql_backs_it_up])
def test_a_game_that_stored_its_fill_as_an_object_deals_one_doctor_after_the_upgrade(stored):
    game = open_game()
    Game.objects.update(setup=stored(game.setup | {"fill": FILL}))
    editor = SimpleNamespace(connection=connection)
    import_module("games.migrations.0012_fill_as_pairs").keep_order(apps, editor)
    assert dealt(game) == DEALT


def test_a_new_game_cannot_take_a_stored_setup_whose_fill_never_deals_a_role():
    fill = "{ mafia_goon = 2, vanilla_town = 7, doctor = 1 }"
    source = f'name = "Idle"\nruleset = "modern"\nfill = {fill}'
    setup = Setup.objects.create(slug="idle", name="Idle", source=source, seats=9)
    with pytest.raises(RefusedError, match='never adds "doctor"'):
        hosting.create_game(user("Gwen"), hosting.Plan("The Inn", setup))
