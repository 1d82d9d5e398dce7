"""The rereading pages of two games with one public history look the same to outsiders."""

import pytest
from django.utils import timezone

from tests.games import test_secrets as worlds
from tests.support.cast import Cast

PATHS = [
    *("find/", "find/?seat=0", "find/?seat=2&phase=night-1", "find/?q=hal", "find/?q=lie"),
    *(f"find/?room={key}&q=o" for key in ("mafia", "lovers-2-3", "host-1", "nowhere")),
    *("day/night-1/", "votes/", "votes/?at=2", "activity/", "notes/"),
    *(f"notes/?bookmark={key}:1" for key in ("thread", "mafia", "host-1", "nowhere")),
]


@pytest.fixture
def seen_by(db, time_machine, monkeypatch):
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(worlds, "PATHS", PATHS)
    return lambda name, world: worlds.seen_by(name, world, monkeypatch)


def with_notes(world):
    def noted():
        for cast in world():
            cast.send("Ann", "notes/", bookmark="thread:1", note="Mine")
            cast.send("Ann", "notes/", **{"seat-6-lean": "mafia", "seat-6-note": "Mine"})
            yield cast

    return noted


@pytest.mark.parametrize("name", [None, "Staff", "Gus", "Ivy"])
@pytest.mark.parametrize(
    ("one", "two"),
    [(worlds.modern_one, worlds.modern_two), (worlds.classic_one, worlds.classic_two)],
)
def test_two_worlds_look_the_same(seen_by, name, one, two):
    assert seen_by(name, with_notes(one)) == seen_by(name, two)


def test_the_two_worlds_do_differ_for_someone_who_knows(seen_by):
    assert seen_by("Gwen", worlds.modern_one) != seen_by("Gwen", worlds.modern_two)


@pytest.mark.parametrize("path", ["find/?room={}", "notes/?bookmark={}:1"])
def test_a_secret_room_answers_as_one_that_does_not_exist(db, path):
    cast = Cast()
    cast.say("Ann", "Secret", "mafia")
    secret, missing = (cast.get("Cat", path.format(key)) for key in ("mafia", "nowhere"))
    assert secret.status_code == missing.status_code == 404
    assert dict(secret.headers) == dict(missing.headers)
    assert worlds.masked(secret.content.decode()) == worlds.masked(missing.content.decode())
