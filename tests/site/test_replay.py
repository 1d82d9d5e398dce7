"""The copies that the `day` and `classic` fixtures hand out are the games that they stand for."""

import re
from datetime import UTC, datetime
from itertools import count

import pytest
from django.apps import apps
from django.test import override_settings
from time_machine import travel

from tests.secrecy.stage import undone
from tests.support.cast import CLASSIC, MODERN, Cast, user
from tests.support.replay import Recording, played_once, rows_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]
# Unusable passwords, the ids of deadlines and timers, and the number of the setup.
BY_CHANCE = re.compile(r"!\w{40}|\b[0-9a-f]{32}\b|test-\d+")


def every_row():
    tables = (model._meta.db_table for model in apps.get_models(include_auto_created=True))
    return {table: BY_CHANCE.sub("", repr(rows_of(table))) for table in tables}


@pytest.mark.parametrize("game", [(MODERN, "modern"), (CLASSIC, "classic")])
def test_a_copy_has_the_rows_of_a_game_played_now(time_machine, game):
    time_machine.move_to(datetime(2031, 3, 3, 12, 0, 1, tzinfo=UTC), tick=False)
    with undone():
        recording = Recording(lambda: Cast(*game))
    time_machine.shift(50)
    with undone():
        Cast(*game)
        played = every_row()
        assert not recording.fits()
    assert recording.fits()
    with undone():
        recording.replay()
        assert every_row() == played
    time_machine.shift(10)
    assert not recording.fits()


def test_a_test_that_has_changed_the_clock_the_settings_or_the_people_gets_no_copy():
    plays = count()
    number = played_once(plays.__next__)
    assert number() == 0
    with travel(datetime.now(UTC)):
        assert number() == 1
    with override_settings(MAIL_ENABLED=True):
        assert number() == 2
    user("Ann")
    assert number() == 3
