from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.deadlines import sweep
from games.core.refusals import RefusedError
from games.models import Game, Heartbeat
from games.play.attacks import windows
from games.play.clock import clock
from games.play.rulings.undo import undo
from rules_engine.variants.thread_attacks import is_open
from tests.support.cast import TOWN, Cast, plain
from tests.support.mash import later

pytestmark = pytest.mark.django_db
ROLES = ["mafia_goon", "mafia_goon", "hunter", *[TOWN] * 6]


def planned(confirms=False):
    """Every day has a window from its second hour to its fourth."""
    cast = Cast(ROLES, start=False, opening="day", attack_chance=100, kill_mandatory=False)
    assert "Nobody can shoot until" in cast.text("Gwen", "host/")
    fields = {"do": "add", "add-day": 0, "add-after": "2 h", "add-length": "2 h"}
    assert "Every day, 2 hours into it" in plain(cast.send("Gwen", "host/attacks/", **fields))
    Game.objects.filter(pk=cast.id).update(confirms_roles=confirms)
    cast.fill()
    cast.start()
    sweep()
    return cast


def opens_in(cast, minutes):
    return changes_in(cast, minutes, to=True)


def changes_in(cast, minutes, to=False):
    later(cast, minutes=minutes - 1)
    before = is_open(cast.state)
    later(cast, minutes=2)
    return (before, is_open(cast.state)) == (not to, to)


@pytest.mark.both_databases
def test_a_window_opens_and_closes_by_itself_each_day():
    cast = planned()
    for _ in range(2):
        assert "The next window opens" in cast.text("Dan")
        assert opens_in(cast, 120)
        assert cast.posts()[-1].source == "A window for attacks opens."
        assert changes_in(cast, 119)
        cast.reach_deadline()
        cast.reach_deadline()
        sweep()


def test_the_wait_for_roles_to_be_confirmed_does_not_count():
    cast = planned(confirms=True)
    later(cast, hours=3)
    clock.resume(cast.move("Gwen"))
    sweep()
    assert opens_in(cast, 120)


def test_a_pause_moves_a_window_back_and_an_extension_does_not():
    cast = planned()
    later(cast, hours=3)
    clock.pause(cast.move("Gwen"))
    later(cast, hours=5)
    assert "paused" in plain(cast.send("Dan", "shoot/", target=0, confirmed="yes"))
    clock.resume(cast.move("Gwen"))
    clock.extend(cast.move("Gwen"), 6)
    assert changes_in(cast, 60)


def test_an_outage_moves_a_window_back():
    cast = planned()
    later(cast, hours=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tests.support.mash.sweep", lambda: None)
        later(cast, hours=5)
    Heartbeat.objects.update(swept_at=timezone.now() - timedelta(hours=5))
    sweep()
    assert opens_in(cast, 60)


def test_the_wait_for_a_last_shot_does_not_use_up_a_window():
    cast = planned()
    later(cast, hours=3)
    cast.say("Dan", "/shoot Cat")
    later(cast, hours=5)
    cast.act("Cat", "last_shot", "Dan")
    sweep()
    assert changes_in(cast, 60)


def test_a_reopened_day_goes_on_with_the_rest_of_its_window():
    cast = planned()
    later(cast, hours=3)
    clock.end_phase(cast.move("Gwen"))
    later(cast, hours=5)
    undo(cast.move("Gwen"), 10)
    sweep()
    assert changes_in(cast, 60)


def test_a_host_lengthens_an_open_window_and_removes_it():
    cast = planned()
    later(cast, hours=3)
    windows.open_now(cast.move("Gwen"), 3)
    later(cast, hours=2)
    assert is_open(cast.state)
    cast.send("Gwen", "host/attacks/", remove=windows.windows_of(cast.game)[-1].key)
    assert not is_open(cast.state)
    with pytest.raises(RefusedError, match="That has passed"):
        windows.add(cast.move("Gwen"), 1, 1, 1)
    with pytest.raises(RefusedError, match="host"):
        windows.open_now(cast.move("Dan"), 1)


@pytest.mark.both_databases
def test_a_window_that_is_closed_early_stays_shut_for_that_day_only():
    cast = planned()
    windows.add(cast.move("Gwen"), 1, 3, 2)
    windows.add(cast.move("Gwen"), 1, 6, 1)
    later(cast, minutes=150)
    assert "Close it now" in cast.text("Gwen", "host/attacks/")
    assert "The window is closed" in plain(cast.send("Gwen", "host/attacks/", do="close"))
    assert "No window is open" in plain(cast.send("Gwen", "host/attacks/", do="close"))
    with pytest.raises(RefusedError, match="No window"):
        cast.say("Dan", "/shoot Ann")
    cast.reach_deadline()
    undo(cast.move("Gwen"), 12)
    sweep()
    assert opens_in(cast, 210)
    cast.reach_deadline()
    cast.reach_deadline()
    sweep()
    assert opens_in(cast, 120)


def test_the_last_window_closes_though_it_was_removed_while_play_waited():
    cast = planned()
    later(cast, minutes=150)
    cast.say("Dan", "/shoot Cat")
    windows.remove(cast.move("Gwen"), windows.windows_of(cast.game)[0].key)
    cast.reach_deadline()
    with pytest.raises(RefusedError, match="No window"):
        cast.say("Eve", "/shoot Ann")
