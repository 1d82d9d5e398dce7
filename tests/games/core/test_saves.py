import pytest

import rules_engine
from games import saves
from games.models import Game, SavedRules
from games.table import Table

pytestmark = pytest.mark.both_databases


def state_of(cast):
    return Table(Game.objects.get(pk=cast.id)).state


def test_votes_store_the_rules_no_second_time_and_a_new_process_reads_them(day):
    day.say("Cat", "/vote Ann")
    day.say("Dan", "/vote Ann")
    before = state_of(day)
    saves._rules.cache_clear()
    assert state_of(day) == before
    assert SavedRules.objects.count() == 1
    assert "rules" not in Game.objects.get().state["state"]


def test_a_save_that_holds_its_own_rules_is_played_on(day):
    before = state_of(day)
    Game.objects.update(state=rules_engine.save(before))
    SavedRules.objects.all().delete()
    assert state_of(day) == before
    day.say("Cat", "/vote Ann")
    saves._rules.cache_clear()
    assert (state_of(day).rules, len(state_of(day).votes)) == (before.rules, 1)
