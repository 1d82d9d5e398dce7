"""The library's roles through the site's own forms."""

import pytest
from django.test import Client

from games.table import Table
from tests.support.cast import TOWN, Cast, plain

pytestmark = pytest.mark.both_databases

ROLES = ["mafia_goon", "bus_driver", "messenger", "commuter", "mason", "mason"]
ROLES += ["neighborizer", "free_text", "2_vote"]


def test_two_targets_texts_and_chats_work_from_the_forms(db):
    game = Cast(ROLES, opening="night")

    def send(name, ability, *target, **more):
        return plain(game.send(name, "act/", ability=ability, target=target, **more))

    assert "Choose a player first" in send("Bob", "swap", "3", "")
    assert "a different player each time" in send("Bob", "swap", "4", "4")
    assert "Standing order: Eve and Hal" in send("Bob", "swap", "4", "7")
    assert "needs some words" in send("Cat", "message", "4", text=" ")
    assert "cannot choose yourself. You wrote: Keep me" in send(
        "Cat", "message", "2", text="Keep me"
    )
    assert "saying “<b>Trust</b> Bob”" in send("Cat", "message", "4", text="<b>Trust</b>\0\nBob")
    assert 'type="hidden" name="target" value="3"' in game.get("Dan").content.decode()
    assert "Standing order: yes" in send("Dan", "commute", "3")
    send("Gus", "neighborize", "8")
    send("Hal", "by_hand", "0", text="I read their diary")
    game.act("Ann", "gang_kill", "Dan")
    assert "I read their diary" in game.text("Gwen", "host/")
    assert "diary" not in game.text("Ann")
    assert game.get("Ivy", "rooms/neighbors-6/").status_code == 404

    game.reach_deadline()
    assert game.game.result_held
    game.reach_deadline()
    assert game.dead == []
    assert "An unsigned message reached you: “<b>Trust</b> Bob”" in game.text("Hal", "role/")
    assert "<b>Trust" not in game.posts("host-8")[-1].html
    assert "With you in the Masons chat Fay Town" in game.text("Eve", "role/")
    for room, members in (("chat-masons", "Eve Fay"), ("neighbors-6", "Gus Ivy")):
        game.say(members[:3], "Hello", room)
        readers = [
            n
            for n in ("Ann", "Eve", "Fay", "Gus", "Ivy")
            if game.get(n, f"rooms/{room}/").status_code == 200
        ]
        assert readers == members.split()

    game.vote("Ann", "Ivy", "Bob", "Cat", "Dan")
    assert "6 to hammer Ann 5 Ivy, Bob, Cat, Dan (not every vote counts once)" in game.text(None)


def test_saving_house_rules_keeps_a_setups_library_and_composed_roles(db):
    game = Cast(["1_shot_mafia_watcher", "cop", *[TOWN] * 3], start=False)
    before = Table(game.game).dealer.line_ups
    form = game.get("Gwen", "host/rules/").context["form"]
    sent = {field.name: field.value() for field in form if field.value() not in (None, False)}
    sent |= {field.name: 0 for field in form if field.value() == 0 and field.value() is not False}
    game.send("Gwen", "host/rules/", **sent | {"cop_head_start": "on"})
    dealer = Table(game.game).dealer
    assert (dealer.line_ups, dealer.rules.options.cop_head_start) == (before, True)


def test_the_rules_pages_list_the_library(db):
    assert "/rules/library/" in Client().get("/rules/").content.decode()
    page = plain(Client().get("/rules/library/"))
    for part in ("Bus Driver", "Cult Leader", "Jester", "Treestump.", "Be the last standing."):
        assert part in page
