"""Deadlines at a time of day, the picker, and more time for late votes."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from games.core import timers
from games.core.deadlines import sweep
from games.core.fixed_times import FixedTime
from games.core.lock import writing
from games.models import Heartbeat
from games.play.clock import clock, schedule
from games.play.start.rematch import rematch
from games.play.thread import vote_button
from mafiasite.accounts.models import User
from tests.support.cast import Cast, plain, user

BERLIN = ZoneInfo("Europe/Berlin")
HOUR, MINUTE = timedelta(hours=1), timedelta(minutes=1)


@pytest.fixture(autouse=True)
def now(time_machine):
    """Two days before Berlin's clocks go forward, at 20:00 there."""
    time_machine.move_to(datetime(2027, 3, 26, 19, tzinfo=UTC), tick=False)
    return time_machine


def go_to(now, moment):
    """With no outage on the way."""
    now.move_to(moment.astimezone(UTC), tick=False)
    Heartbeat.objects.update(swept_at=moment)
    sweep()


def in_berlin(cast):
    return f"{cast.due_at.astimezone(BERLIN):%d %H:%M:%S}"


def at_eight(**options):
    cast = Cast(start=False, **options)
    User.objects.filter(pk=user("Gwen").pk).update(time_zone=BERLIN.key)
    schedule.fix_times(cast.move("Gwen"), time(20), time(20))
    cast.fill()
    cast.start()
    return cast


@pytest.mark.parametrize(
    "zone", ["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Antarctica/Troll"]
)
@pytest.mark.parametrize("at", [time(0), time(1, 30), time(2, 15), time(20), time(23, 30)])
def test_a_year_of_daily_deadlines_neither_skips_nor_repeats_a_day(zone, at):
    fixed, first = FixedTime(at, ZoneInfo(zone)), datetime(2027, 1, 1, tzinfo=UTC).date()
    due = fixed.on(first)
    for day in range(1, 366):
        due = fixed.ends(due + timedelta(seconds=2), 24 * HOUR)
        assert due == fixed.on(first + timedelta(days=day))


@pytest.mark.parametrize(
    ("day", "expected"), [((2027, 3, 28), "03:30 CEST"), ((2027, 10, 31), "02:30 CEST")]
)
def test_a_skipped_time_falls_an_hour_on_and_a_repeated_one_at_its_first_coming(day, expected):
    due = FixedTime(time(2, 30), BERLIN).on(datetime(*day, tzinfo=UTC).date())
    assert f"{due.astimezone(BERLIN):%H:%M %Z}" == expected


def test_deadlines_keep_their_time_through_a_clock_change_a_hammer_a_pause_and_an_outage(db, now):
    cast = at_eight()
    assert (in_berlin(cast), cast.due_at - timezone.now()) == ("28 20:00:00", 47 * HOUR)
    assert "Days end at 20:00, Europe/Berlin time." in cast.text(None, "rules/")
    go_to(now, cast.due_at - 6 * HOUR)
    cast.vote("Ivy", "Ann", "Bob", "Cat", "Dan", "Eve")
    assert (cast.phase, in_berlin(cast)) == ("Night 1", "29 20:00:00")

    for gap, expected in [(20 * MINUTE, "29 20:20:00"), (5 * HOUR, "30 20:00:00")]:
        clock.pause(cast.move("Gwen"))
        go_to(now, timezone.now() + gap)
        clock.resume(cast.move("Gwen"))
        assert in_berlin(cast) == expected
    for gap, expected in [(7 * HOUR, "31 20:00:00"), (10 * MINUTE, "31 20:10:00")]:
        now.shift(gap)
        sweep()
        assert in_berlin(cast) == expected
    go_to(now, cast.due_at)
    assert (cast.phase, in_berlin(cast)) == ("Day 2", "02 20:00:00")

    clock.extend(cast.move("Gwen"), 3)
    now.shift(2 * HOUR)
    sweep()
    assert in_berlin(cast) == "03 01:00:00", "a deadline set by hand only gets its time back"


def test_a_rematch_keeps_the_fixed_times(db):
    cast = at_eight()
    clock.call_draw(cast.move("Gwen"))
    cast.id = rematch(cast.move("Gwen")).pk
    cast.fill()
    cast.start()
    assert cast.due_at.astimezone(BERLIN).time() == time(20)


def test_a_day_of_two_votes_ends_its_last_at_the_fixed_time(db, now):
    cast = at_eight(two_votes=True)
    go_to(now, cast.due_at + timedelta(seconds=3))
    assert (cast.game.voting, in_berlin(cast)) == ("final", "28 20:00:00")


def test_a_host_sees_who_would_be_asleep_and_overrides_single_phases(db, now):
    cast = Cast(start=False)
    cast.fill()
    User.objects.filter(username__in=["Ann", "Bob"]).update(time_zone="Asia/Tokyo")
    page = cast.text("Gwen", "host/clock/")
    assert "18:00 · 2 of 9 asleep" in page
    assert "03:00 · 7 of 9 asleep" in page
    assert "Tokyo" not in page

    def send(**fields):
        return plain(cast.send("Gwen", "host/clock/", **fields))

    tried = send(form="length", phase_name="day 2", length="53 h", check="yes")
    assert "Day 2 Thu 1 Apr, 00:00 UTC after 53 hours 7 of 9" in tried
    assert cast.game.options == {}
    send(form="length", phase_name="day 2", length="3 days")
    cast.start()
    send(form="length", phase_name="night 1", length="10 h")
    send(form="length", phase_name="day", length="30 h")
    assert "already begun" in send(form="length", phase_name="day 1", length="1 h")
    assert "That time has passed" in send(form="move", date="2027-03-26", time="18:00")
    assert "within the next 30" in send(form="move", date="9999-12-31", time="23:30")
    send(form="move", date="2027-03-27", time="09:30")
    lengths = []
    for _ in range(5):
        lengths.append((cast.due_at - timezone.now()) / HOUR)
        go_to(now, cast.due_at)
    assert lengths == [14.5, 10, 54, 24, 30]
    assert "Night 1 will last 10 hours." in cast.text(None)
    assert cast.get("Ann", "host/clock/").status_code == 404


def test_a_time_that_the_clocks_skip_is_refused_for_a_single_deadline(day):
    User.objects.filter(username="Gwen").update(time_zone=BERLIN.key)
    page = day.send("Gwen", "host/clock/", form="move", date="2027-03-28", time="02:30")
    assert "The clocks go forward that day, and skip 02:30." in plain(page)


def test_late_votes_extend_a_deadline_up_to_the_cap(db, now):
    cast = Cast(late_vote_minutes=10, late_extension_minutes=4, late_cap_minutes=6)
    due_at, added = cast.due_at, []
    for before, text in [
        (11, "/vote Ann"),
        (10, "Hm"),
        (10, "/vote Bob"),
        (1, "/unvote"),
        (0, "/vote Ann"),
    ]:
        go_to(now, due_at - before * MINUTE)
        cast.say("Cat", text)
        added.append((cast.due_at - due_at) / MINUTE)
    assert added == [0, 0, 4, 6, 6]
    assert "put back by 2 minutes. That is the last extension." in cast.text(None)
    go_to(now, cast.due_at)
    assert cast.dead == ["Ann"]


@pytest.mark.parametrize("house", [{"secret_ballots": True}, {"two_votes": True}])
def test_a_secret_vote_never_moves_a_deadline(db, now, house):
    cast = Cast(late_vote_minutes=10, **house)
    if "two_votes" in house:
        go_to(now, cast.due_at)
    due_at, posts = cast.due_at, cast.posts()
    go_to(now, due_at - MINUTE)
    vote_button.vote(cast.move("Cat"), "0", confirmed=True)
    assert (cast.votes, cast.due_at, cast.posts()) == ({"Cat": "Ann"}, due_at, posts)


def test_a_timer_fires_once_and_loses_no_time_to_a_pause_or_an_outage(
    day, now, monkeypatch, django_assert_num_queries
):
    fired = []
    monkeypatch.setitem(timers._HANDLERS, "egg", lambda locked, subject: fired.append(subject))
    with writing(day.move("Gwen")) as locked:
        timers.start(locked, "egg", HOUR, "soft")
        timers.start(locked, "egg", 60 * HOUR, "gone", ends_with_phase=True)
    clock.pause(day.move("Gwen"))
    go_to(now, timezone.now() + 5 * HOUR)
    clock.resume(day.move("Gwen"))
    now.shift(5 * HOUR)
    sweep()
    go_to(now, timezone.now() + 59 * MINUTE)
    with django_assert_num_queries(3):  # Two of them are the heartbeat's.
        sweep()
    assert fired == []
    go_to(now, timezone.now() + MINUTE)
    day.reach_deadline()
    go_to(now, timezone.now() + 60 * HOUR)
    assert fired == ["soft"]
