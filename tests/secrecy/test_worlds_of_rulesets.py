"""Whoever may not know a game's secrets cannot tell two worlds apart, under any ruleset."""

import pytest

from rules_engine import rulesets
from tests.secrecy.comparing import require_alike, tours
from tests.secrecy.worlds import STORIES

pytestmark = [pytest.mark.django_db, pytest.mark.thorough]


def test_every_ruleset_has_a_story():
    assert set(rulesets()) <= set(STORIES), "Add one to STORIES in tests/secrecy/worlds.py."


# Modern has a file of its own.
@pytest.mark.parametrize("story", [story for story in STORIES if story != "modern"])
def test_two_worlds_look_the_same(story):
    require_alike(*tours(story))
