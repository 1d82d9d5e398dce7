"""Sleep on the site, and the games that began without it."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.core.deadlines import sweep
from tests.support.cast import CLASSIC, Cast, plain

pytestmark = pytest.mark.django_db


def test_the_night_waits_for_a_player_who_has_only_sleep_to_send(classic):
    classic.act("Cat", "love", "Fay")
    classic.act("Ann", "gang_kill", "Gus")
    classic.act("Dan", "inspect")
    for name in ("Bob", "Eve", "Gus"):
        classic.act(name, "sleep")
    assert "You are ready" in classic.text("Dan")
    assert "Go to sleep" in classic.text("Fay")
    assert "Not yet: Fay" in classic.text("Gwen", "host/").replace(" :", ":")
    classic.let_pass(hours=2)
    sweep()
    assert classic.phase == "Night 1"

    page = plain(classic.send("Fay", "act/", ability="sleep"))
    assert "You are ready" in page
    assert "Go to sleep" not in page
    classic.let_pass(hours=1)
    sweep()
    assert classic.phase == "Day 1"


def test_a_sleep_changes_no_other_players_page(classic):
    before = classic.text("Gus", "role/")
    classic.act("Fay", "sleep")
    assert classic.text("Gus", "role/") == before


@pytest.mark.parametrize(("chosen", "kept"), [({}, "all_in"), ({"night_ends": "ready"}, "ready")])
def test_a_game_in_sign_ups_keeps_the_rule_that_people_joined_under(chosen, kept):
    cast = Cast(CLASSIC, "classic", start=False, **chosen)
    editor = SimpleNamespace(connection=connection)
    import_module("games.migrations.0014_keep_early_nights").keep_rule(apps, editor)
    cast.fill()
    cast.start()
    assert cast.state.house.night_ends == kept
