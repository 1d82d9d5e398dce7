"""Games with one public history send the same mail, and fill an outsider's inbox alike."""

import re

import pytest
from django.db import transaction

from games.inbox.calendar import feed
from games.inbox.outbox import deliver
from games.inbox.reminders import remind
from tests.support.cast import NAMES, TOWN, Cast, client_for, user

TOKENS = re.compile(r"\b[A-Za-z0-9]{64}\b|\b[0-9a-f]{32}\b")


def modern_one():
    roles = ["mafia_goon", "mafia_role_cop", "doctor", "tracker", *[TOWN] * 5]
    cast = Cast(roles, night_ends="all_in")
    cast.say("Ann", "@Bob, what of @Gus?", "mafia")
    cast.say("Ann", "@Gus @Cat\n/vote Ivy")
    yield
    cast.reach_deadline()
    yield
    cast.act("Ann", "gang_kill", "Hal")
    cast.let_pass(hours=21)
    yield
    cast.act("Bob", "check_role", "Gus")
    cast.act("Cat", "heal", "Gus")
    cast.act("Dan", "track", "Gus")
    assert cast.game.deadlines.count() == 2, "The secret clock should be running"
    cast.let_pass(minutes=59)
    yield
    cast.reach_deadline()
    yield


def modern_two():
    roles = [TOWN, "tracker", "mafia_role_cop", TOWN, "doctor", "mafia_goon", *[TOWN] * 3]
    cast = Cast(roles, night_ends="all_in")
    cast.say("Ann", "@Gus @Cat\n/vote Ivy")
    yield
    cast.reach_deadline()
    cast.say("Cat", "@Fay: @Ivy or @Hal?", "mafia")
    yield
    cast.let_pass(hours=21)
    yield
    cast.let_pass(minutes=59)
    yield
    cast.act("Fay", "gang_kill", "Hal", by="Cat")
    cast.reach_deadline()
    yield


def classic_one():
    cast = Cast(["mafia_don", "mafia_goon", "lover", "inspector", *["innocent"] * 5], "classic")
    cast.act("Cat", "love", "Dan")
    cast.say("Cat", "@Dan, and not @Gus", "lovers-2-3")
    cast.act("Ann", "gang_kill", "Ivy")
    cast.let_pass(hours=5.9)
    yield
    cast.reach_deadline()
    yield


def classic_two():
    roles = ["innocent", "inspector", "innocent", "mafia_goon", "mafia_don", "lover"]
    cast = Cast([*roles, *["innocent"] * 3], "classic")
    cast.let_pass(hours=5.9)
    yield
    cast.act("Fay", "love", "Ann")
    cast.act("Eve", "gang_kill", "Ivy")
    cast.reach_deadline()
    yield


def told_in(world, office, outsiders=("Gus", "Ivy")):
    """At each moment: every mail to anyone, in order, every calendar and these inboxes."""
    told = []
    with transaction.atomic():
        for _ in world():
            remind()
            deliver()
            pages = [client_for(name).get(path) for name in outsiders for path in ("/", "/inbox/")]
            seen = [*office.raw, *(feed(user(name)) for name in NAMES), *(p.content for p in pages)]
            told.append([TOKENS.sub("", each.decode()) for each in seen])
            office.empty()
        transaction.set_rollback(True)
    return told


@pytest.mark.parametrize("worlds", [(modern_one, modern_two), (classic_one, classic_two)])
def test_two_worlds_tell_the_same(office, clock, worlds):
    one, two = (told_in(world, office) for world in worlds)
    assert "List-Unsubscribe" in one[0][0]
    assert one == two


def test_the_two_worlds_do_differ_for_someone_who_knows(office, clock):
    assert told_in(modern_one, office, ["Bob"]) != told_in(modern_two, office, ["Bob"])
