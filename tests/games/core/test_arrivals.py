"""A move is judged by when it reached the server, and a deadline waits for those before it."""

from contextlib import contextmanager
from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from games.core import arrivals, shared_numbers
from games.core.deadlines import sweep
from games.core.refusals import RefusedError
from games.play.clock import clock
from tests.support.cast import Cast, user

pytestmark = pytest.mark.both_databases

SECOND = timedelta(seconds=1)


@pytest.fixture(autouse=True)
def now(time_machine):
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)
    return time_machine


@pytest.fixture(autouse=True)
def _board_hangs_up_promptly(monkeypatch):
    """Or its connection would keep the test database from being dropped."""
    monkeypatch.setattr(shared_numbers, "IDLE_SECONDS", 0.1)


@contextmanager
def on_its_way(cast, name):
    """Yields the time at which it arrived."""
    with arrivals.waiting(cast.game.slug, user(name).pk, timezone.now()):
        yield timezone.now()


def leave(cast, left, name="phase"):
    assert cast.game.deadlines.filter(clock=name).update(due_at=timezone.now() + left)


def test_a_vote_that_arrived_in_time_counts_however_long_it_waited(day, now):
    leave(day, 7 * SECOND)
    with on_its_way(day, "Cat") as arrived_at:
        now.shift(10 * SECOND)
        sweep()
        with arrivals.judged_at(arrived_at):
            post = day.say("Cat", "/vote Ann").post
    sweep()
    assert (day.phase, day.dead, post.created_at) == ("Night 1", ["Ann"], arrived_at)


def test_a_late_vote_lets_an_earlier_one_go_first_and_is_then_refused(day, now):
    leave(day, SECOND)
    early = on_its_way(day, "Cat")
    arrived_at = early.__enter__()
    now.shift(2 * SECOND)

    def meanwhile(_):
        with arrivals.judged_at(arrived_at):
            day.vote("Ann", "Cat")
        early.__exit__(None, None, None)

    with mock.patch("time.sleep", meanwhile), pytest.raises(RefusedError, match="Too late"):
        day.vote("Bob", "Dan")
    assert day.dead == ["Ann"]


def test_a_move_that_never_comes_is_not_waited_for_without_end(day, now):
    leave(day, SECOND)
    with on_its_way(day, "Cat"):
        for _ in range(3):
            now.shift(arrivals.PATIENCE / 3)
            sweep()
        assert day.phase == "Day 1"
        now.shift(SECOND)
        sweep()
    assert day.phase == "Night 1"


def test_no_stranger_other_game_or_late_move_holds_a_deadline(day, now):
    leave(day, SECOND)
    with on_its_way(day, "Zed"), on_its_way(Cast(), "Cat"):
        now.shift(SECOND)
        with on_its_way(day, "Dan"):
            sweep()
    assert day.phase == "Night 1"


def test_a_secret_clock_keeps_only_its_own_seat_waiting(classic, now):
    leave(classic, SECOND, classic.game.deadlines.exclude(clock="phase").get().clock)
    with on_its_way(classic, "Bob"), mock.patch("time.sleep", side_effect=InterruptedError):
        now.shift(2 * SECOND)
        classic.act("Bob", "gang_kill", "Gus")
        assert not classic.state.lovers
        with pytest.raises(InterruptedError):
            classic.act("Cat", "love", "Fay")
    sweep()
    assert classic.state.lovers


def test_an_overtaken_post_is_not_dated_before_the_one_above_it(day, now):
    arrived_at = timezone.now()
    now.shift(3 * SECOND)
    above = day.say("Dan", "Quick").post
    now.shift(3 * SECOND)
    day.say("Ann", "Its time is a secret", "mafia")
    with arrivals.judged_at(arrived_at):
        assert day.say("Cat", "Slow").post.created_at == above.created_at


def test_a_late_vote_extends_the_day_even_if_it_is_stored_after_the_deadline(db, now):
    cast = Cast(late_vote_minutes=5)
    leave(cast, SECOND)
    with on_its_way(cast, "Cat") as arrived_at, arrivals.judged_at(arrived_at):
        now.shift(5 * SECOND)
        cast.vote("Ann", "Cat")
    sweep()
    assert cast.phase == "Day 1"


def test_a_pause_that_arrived_in_time_keeps_the_seconds_that_were_left(day, now):
    leave(day, 7 * SECOND)
    with on_its_way(day, "Gwen") as arrived_at, arrivals.judged_at(arrived_at):
        now.shift(10 * SECOND)
        clock.pause(day.move("Gwen"))
    clock.resume(day.move("Gwen"))
    assert day.due_at - timezone.now() == 7 * SECOND
