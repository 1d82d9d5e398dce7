from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from games.core.deadlines import sweep
from games.core.refusals import RefusedError
from games.core.sweeper import sweep_unless_celery_does
from games.models import Game, Heartbeat, LogEntry
from games.play.clock import clock
from games.play.thread import posting
from tests.support.cast import CLASSIC, Cast, plain

pytestmark = pytest.mark.both_databases

HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def now(time_machine):
    """Time stands still, except where a test moves it."""
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)
    return time_machine


def test_a_deadline_fires_once_and_not_early(day):
    day.let_pass(hours=48, seconds=-1)
    sweep()
    assert day.phase == "Day 1"
    day.let_pass(seconds=1)
    sweep()
    sweep()
    assert day.phase == "Night 1"
    assert LogEntry.objects.filter(command__type="Expire").count() == 1


def test_phase_lengths_and_a_single_override(db):
    cast = Cast(day_hours=36, night_hours=12, extra_hours={"day 2": 24})
    lengths = []
    for _ in range(4):
        lengths.append((cast.due_at - timezone.now()) / HOUR)
        cast.reach_deadline()
    assert lengths == [36, 12, 60, 12]


def test_a_late_vote_is_refused_with_its_text_even_when_the_sweep_lags(day):
    day.let_pass(hours=48, seconds=1)
    response = day.send("Cat", text="Just in time? /vote Ann")
    assert "Too late" in plain(response)
    assert "Just in time? /vote Ann</textarea>" in response.content.decode()
    assert (day.phase, day.dead) == ("Night 1", [])


def test_a_vote_meant_for_yesterday_does_not_land_today(day):
    yesterday = day.move("Cat")
    day.reach_deadline()
    day.act("Ann", "gang_kill", "Ivy")
    day.reach_deadline()
    with pytest.raises(RefusedError, match="it is now Day 2"):
        posting.post(yesterday, "thread", "/vote Ann")


def test_a_missed_kill_falls_on_a_random_townsperson(night):
    night.reach_deadline()
    assert len(night.dead) == 1
    assert night.dead[0] not in ("Ann", "Bob")


def test_a_missed_lovers_pick_is_drawn_at_a_quarter_of_the_night(classic):
    classic.let_pass(hours=12)
    sweep()
    assert (classic.phase, len(classic.state.lovers)) == ("Night 1", 1)


def test_a_classic_night_ends_an_hour_after_the_last_order(classic):
    classic.act("Cat", "love", "Fay")
    classic.act("Bob", "gang_kill", "Gus")
    classic.act("Dan", "inspect")
    for name in ("Eve", "Fay", "Gus"):
        classic.act(name, "sleep")
    classic.let_pass(hours=2)
    sweep()
    assert classic.phase == "Night 1", "it waits for the don"
    classic.act("Ann", "gang_kill", "Gus")
    assert "All orders are in" in classic.text("Gwen", "host/")
    classic.let_pass(hours=1)
    sweep()
    assert classic.phase == "Day 1"


def test_a_pause_freezes_the_clock_and_the_thread_but_not_private_rooms(day, now):
    clock.pause(day.move("Gwen"))
    now.shift(100 * HOUR)
    sweep()
    for attempt in (lambda: day.say("Cat", "Hello"), lambda: day.act("Eve", "reveal")):
        with pytest.raises(RefusedError, match="paused"):
            attempt()
    day.say("Ann", "Still here", "mafia")
    clock.resume(day.move("Gwen"))
    assert (day.phase, day.due_at - timezone.now()) == ("Day 1", 48 * HOUR)


@pytest.mark.parametrize("first", [lambda cast: sweep(), lambda cast: cast.vote("Ann", "Cat")])
def test_an_outage_is_given_back_once_before_anything_settles(day, now, first):
    sweep()
    now.shift(60 * HOUR)
    first(day)
    sweep()
    assert (day.phase, day.due_at - timezone.now()) == ("Day 1", 48 * HOUR)
    assert day.text(None).count("The site was down for 60 hours") == 1


def test_a_short_gap_is_play_time(day, now):
    sweep()
    due_at = day.due_at
    now.shift(timedelta(minutes=4))
    sweep()
    assert day.due_at == due_at


def test_an_outage_during_a_pause_is_not_given_back_twice(day, now):
    sweep()
    clock.pause(day.move("Gwen"))
    now.shift(10 * HOUR)
    clock.resume(day.move("Gwen"))
    assert day.due_at - timezone.now() == 48 * HOUR


def test_an_unreadable_game_is_paused_and_the_others_go_on(day):
    other = Cast()
    Game.objects.filter(pk=day.id).update(state={"format": 99})
    day.let_pass(hours=49)
    other.reach_deadline()
    assert day.game.paused_at
    assert other.phase == "Night 1"


def test_a_resolution_that_raises_loses_nothing_and_says_so(night):
    night.act("Ann", "gang_kill", "Ivy")
    with mock.patch("rules_engine.step", side_effect=RuntimeError):
        night.reach_deadline()
    assert "could not resolve this phase" in night.text(None)
    clock.resume(night.move("Gwen"))
    sweep()
    assert night.dead == ["Ivy"]


def test_the_web_process_sweeps_only_while_celery_is_silent(db, now, settings):
    settings.REDIS_URL = "redis://unused"
    sweep(via="celery")
    sweep_unless_celery_does()
    assert Heartbeat.objects.get().via == "celery"
    now.shift(timedelta(seconds=11))
    sweep_unless_celery_does()
    assert Heartbeat.objects.get().via == "web"


def test_a_fast_game_does_not_wait_a_day_on_a_tie(db):
    cast = Cast(CLASSIC, "classic", opening="day", day_hours=0.25, tie_extension_hours=24)
    cast.vote("Ann", "Dan")
    cast.vote("Dan", "Ann")
    cast.reach_deadline()
    assert cast.due_at - timezone.now() == timedelta(minutes=15)
    assert "extends the day once, by 15 minutes" in cast.text(None, "rules/")
