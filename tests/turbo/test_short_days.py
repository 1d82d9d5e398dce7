from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.models import Game
from games.table import Table
from rules_engine import rule_fields
from rules_engine.library.rulesets import house_rules
from rules_engine.library.shipped import ruleset, rulesets
from rules_engine.rules.short_days import TURBO
from tests.support.cast import Cast, client_for

# Each is cut to a quarter of its phase where it is read.
FITS_ITSELF = {"grace_hours", "cap_lifts_hours"}


@pytest.mark.parametrize("name", rulesets())
def test_no_wait_outlasts_a_short_day(name):
    house = house_rules(ruleset(name).options, TURBO)
    minutes = {
        rule: getattr(house, rule) * (60 if rule.endswith("_hours") else 1)
        for rule in rule_fields().keys() - FITS_ITSELF - {"day_hours", "extra_hours"}
        if rule.endswith(("_hours", "_minutes"))
    }
    assert {rule: length for rule, length in minutes.items() if length > 6} == {}
    assert house.post_minimum == 0


def test_what_a_host_sets_stands_and_long_days_keep_their_rules():
    modern = ruleset("modern").options
    short = house_rules(modern, {"day_hours": 0.3, "post_minimum": 5})
    assert (short.post_minimum, short.offer_hours) == (5, 0.05)
    long = house_rules(modern, {"day_hours": 12})
    assert (long.post_minimum, long.offer_hours) == (20, 6)


@pytest.mark.django_db
def test_a_host_can_pick_the_preset():
    fields = {"title": "Quick", "setup": "cop9", "turbo": "on"}
    client_for("Gwen").post("/host/new/", fields | {"day_hours": "48 h", "night_hours": "3 min"})
    house = Table(Game.objects.get()).dealer.rules.options
    assert (house.day_hours, house.night_hours, house.post_minimum) == (0.3, 0.05, 0)


@pytest.mark.django_db
def test_only_a_game_of_short_days_loads_the_chat(day):
    assert b"/chat." not in day.get("Ann").content
    assert b"/chat." in Cast(**TURBO).get("Ann").content


@pytest.mark.django_db
def test_a_game_opened_before_the_upgrade_keeps_its_rules():
    long, short = Cast(), Cast(start=False, day_hours=0.5, offer_hours=2)
    before = long.game.options
    migration = import_module("games.migrations.0037_keep_rules_of_short_days")
    migration.keep_rules(apps, SimpleNamespace(connection=connection))
    # No released role had a last shot.
    chosen = {"day_hours": 0.5, "offer_hours": 2, "last_shot_hours": 0.08333}
    were = ruleset("modern").options.model_copy(update=chosen)
    assert Table(short.game).dealer.rules.options == were
    assert long.game.options == before
