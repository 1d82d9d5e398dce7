"""Real threads on PostgreSQL, whose row locks are what these rely on."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from games.actions import posting, signups
from games.actions.deadlines import sweep
from games.actions.refusals import RefusedError
from games.models import LogEntry, Vote
from games.views import rooms
from tests.support.cast import Cast

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


def at_once(*jobs):
    gun = Barrier(len(jobs))

    def run(job):
        gun.wait()
        try:
            with suppress(RefusedError):
                job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(run, jobs))


def voting(cast, name, target, key=""):
    return partial(posting.post, cast.move(name, key), "thread", f"/vote {target}")


def test_many_sweeps_fire_a_deadline_once():
    cast = Cast()
    cast.let_pass(hours=49)
    at_once(*[sweep] * 6)
    assert cast.phase == "Night 1"
    assert LogEntry.objects.filter(command__type="Expire").count() == 1


def test_a_hammer_against_the_deadline_ends_the_day_once():
    cast = Cast()
    cast.vote("Ann", "Bob", "Cat", "Dan", "Eve")
    hammer = voting(cast, "Fay", "Ann")
    cast.let_pass(hours=48, milliseconds=-20)
    at_once(hammer, sweep, sweep)
    assert (cast.phase, cast.dead) == ("Night 1", ["Ann"])


def test_a_whole_table_voting_at_once_stops_at_the_hammer():
    cast = Cast()
    at_once(*(voting(cast, name, "Ivy") for name in cast.names))
    assert (cast.dead, Vote.objects.count()) == (["Ivy"], 5)
    assert [post.number for post in cast.posts()] == list(range(1, 8))


def test_a_double_click_posts_once():
    cast = Cast()
    at_once(*[partial(posting.post, cast.move("Ann", "key"), "thread", "Hello")] * 4)
    assert len(cast.posts()) == 2


def test_the_last_seat_goes_to_one_player():
    cast = Cast(start=False)
    for name in cast.names[:-1]:
        signups.join(cast.move(name))
    at_once(*(partial(signups.join, cast.move(name)) for name in ("Xan", "Yui", "Zed")))
    assert cast.game.signups.count() == 9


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
