"""Real threads on PostgreSQL, whose row locks are what these rely on."""

from datetime import timedelta
from functools import partial
from unittest import mock

import pytest
from django.db.models import F
from django.utils import timezone

from games.core.deadlines import sweep
from games.core.refusals import RepeatedError
from games.models import Heartbeat, LogEntry, SubmittedAction, Vote
from games.pages.thread import rooms
from games.play.orders import orders
from games.play.signups import signups
from games.play.thread import posting, vote_button
from tests.support.cast import MODERN, NAMES, TOWN, Cast
from tests.support.races import at_once

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


def voting(cast, name, target, key=""):
    return partial(posting.post, cast.move(name, key), "thread", f"/vote {target}")


def logged(kind):
    return LogEntry.objects.filter(command__type=kind).count()


def test_many_sweeps_fire_a_deadline_once():
    cast = Cast()
    cast.let_pass(hours=49)
    at_once(*[sweep] * 6)
    assert (cast.phase, logged("Expire")) == ("Night 1", 1)


@pytest.mark.parametrize("milliseconds_left", [0, 20, 60])
def test_a_hammer_against_the_deadline_ends_the_day_once(milliseconds_left):
    cast = Cast()
    cast.vote("Ann", "Bob", "Cat", "Dan", "Eve")
    hammer = voting(cast, "Fay", "Ann")
    cast.game.deadlines.update(due_at=timezone.now() + timedelta(milliseconds=milliseconds_left))
    refusal, *_ = at_once(hammer, sweep, sweep)
    assert (cast.phase, cast.dead, cast.game.phases.count()) == ("Night 1", ["Ann"], 2)
    assert (Vote.objects.count(), logged("Expire")) == ((4, 1) if refusal else (5, 0))


def test_thirteen_votes_at_once_all_count_and_then_stop_at_the_hammer():
    cast = Cast([*MODERN, *[TOWN] * 4], names=[*NAMES, "Jon", "Kim", "Lee", "Max"])
    ring = dict(zip(cast.names, [*cast.names[1:], "Ann"], strict=True))
    assert not any(at_once(*(voting(cast, *vote) for vote in ring.items())))
    assert cast.votes == ring
    assert [post.number for post in cast.posts()] == list(range(1, 15))

    assert not any(at_once(*(partial(cast.say, name, "/unvote") for name in cast.names)))
    refusals = at_once(*(voting(cast, name, "Ivy") for name in cast.names))
    assert (cast.dead, cast.game.phases.count(), Vote.objects.count()) == (["Ivy"], 2, 13 + 13 + 7)
    assert ["Too late" in str(refusal) for refusal in refusals if refusal] == [True] * 6


def test_a_double_click_posts_votes_and_orders_once():
    cast = Cast()

    def clicked(action, name, *args):
        refusals = at_once(*[partial(action, cast.move(name, action.__name__), *args)] * 4)
        assert [type(refusal) for refusal in refusals if refusal] == [RepeatedError] * 3

    clicked(posting.post, "Ann", "thread", "Hello")
    clicked(vote_button.vote, "Bob", "8")
    assert (len(cast.posts()), Vote.objects.count()) == (3, 1)
    cast.reach_deadline()
    clicked(orders.act, "Ann", "gang_kill", [7])
    assert SubmittedAction.objects.count() == 1


def test_the_last_seat_goes_to_one_player():
    cast = Cast(start=False)
    for name in cast.names[:-1]:
        signups.join(cast.move(name))
    refusals = at_once(*(partial(signups.join, cast.move(name)) for name in ("Xan", "Yui", "Zed")))
    assert (cast.game.signups.count(), refusals.count(None)) == (9, 1)


def test_sweeps_and_moves_that_all_meet_an_outage_give_it_back_once():
    cast = Cast()
    sweep()
    cast.let_pass(hours=49)
    due_at = cast.due_at
    Heartbeat.objects.update(swept_at=F("swept_at") - timedelta(hours=2))
    assert not any(at_once(sweep, sweep, voting(cast, "Ann", "Bob"), voting(cast, "Bob", "Ann")))
    assert (cast.phase, logged("Outage"), len(cast.votes)) == ("Day 1", 1, 2)
    assert timedelta(hours=2) <= cast.due_at - due_at < timedelta(hours=3)


def test_sweeps_and_moves_that_all_meet_a_fault_pause_the_game_once():
    cast = Cast()
    cast.let_pass(hours=49)
    with mock.patch("rules_engine.step", side_effect=RuntimeError):
        at_once(sweep, sweep, voting(cast, "Ann", "Bob"), voting(cast, "Bob", "Ann"))
    assert logged("Halt") == [post.name for post in cast.posts()].count("The game is paused") == 1


def test_a_page_shows_one_moment_even_if_a_move_commits_while_it_is_read(monkeypatch):
    cast = Cast()
    cast.vote("Ann", "Cat", "Dan", "Eve", "Fay")
    open_rooms = rooms.open_rooms

    def after_anns_death(viewer):
        assert "mafia" in viewer.rooms
        at_once(voting_after)
        return open_rooms(viewer)

    def voting_after():
        cast.vote("Ann", "Gus")
        cast.say("Bob", "Not for the dead", "mafia")

    monkeypatch.setattr(rooms, "open_rooms", after_anns_death)
    page = cast.text("Ann", "rooms/mafia/")
    assert "Not for the dead" not in page
    assert cast.dead == ["Ann"]
