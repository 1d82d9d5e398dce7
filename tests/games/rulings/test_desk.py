"""Rulings on seats, by night and by day."""

import json
from unittest import mock

import pytest
from django.core import mail

from games.inbox.models import Letter, Note
from games.models import Host, Post, Vote
from games.pages.rulings.acts import ACTS
from games.play.clock import clock
from games.play.rulings import repairs
from mafiasite.accounts.models import User
from tests.games.repairing import agree
from tests.games.ruling import DESK, ROLES, confirm, inbox, keys, rule, send, thread
from tests.support.cast import Cast, user


@pytest.fixture
def night(db):
    return Cast(ROLES, opening="night")


@pytest.fixture
def day(db):
    return Cast(ROLES)


def test_the_preview_follows_a_ruling_and_its_taking_back(night):
    night.act("Ann", "gang_kill", "Fay")
    assert "Fay is dead" in night.text("Gwen", DESK)
    page = rule(night, "protect", "Fay")
    assert "Fay was saved by the host." in page
    assert "Fay is dead" not in page
    assert "waiting already" in rule(night, "protect", "Fay")

    (key,) = keys(night)
    assert "Fay is dead" in send(night, "take-back", ruling=key)
    assert "no longer waits" in send(night, "take-back", ruling=key)
    rule(night, "kill", "Gus")
    night.reach_deadline()
    assert sorted(night.dead) == ["Fay", "Gus"]
    assert "host" not in night.posts()[-1].source


def test_nothing_reaches_a_player_before_dawn(night, settings):
    settings.MAIL_ENABLED = True
    night.act("Dan", "inspect", "Ann")
    counts = [model.objects.count() for model in (Post, Note, Letter)]
    with mock.patch("games.core.push.send_after_commit") as push:
        rule(night, "kill", "Gus")
        send(night, "move", seat=5, side="mafia")
        send(night, "tell", seat=5, text="Boo")
        send(night, "give", seat=6, ability="heal")
        send(night, "result", finding="3 inspect withhold")
        send(night, "take-back", ruling=keys(night)[0])
    assert len(night.state.rulings) == 4
    assert [model.objects.count() for model in (Post, Note, Letter)] == counts
    groups = {group for call in push.call_args_list for group, _ in call.args[0]}
    assert groups == {f"game.{night.id}.user.{user('Gwen').pk}"}
    assert not mail.outbox


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"finding": "3 inspect not_mafia"}, "not mafia"),
        ({"finding": "3 inspect text", "text": "Ann <b>hums</b>."}, "Ann <b>hums</b>."),
        ({"finding": "3 inspect withhold"}, ""),
    ],
)
def test_a_result_is_rewritten_or_withheld(night, fields, told):
    assert "no result so far" in night.get("Gwen", f"{DESK}result/").content.decode()
    night.act("Dan", "inspect", "Ann")
    send(night, "result", **fields)
    night.reach_deadline()
    line = "".join(post.source for post in night.posts("host-4"))
    assert told.lower() in line.lower()
    assert bool(line) == bool(told)
    assert told.lower() in night.text("Dan", "role/").lower()


def test_a_flip_can_be_a_role_from_outside_the_game(night):
    send(night, "flip", seat=5, flip="watcher")
    send(night, "flip", seat=6, flip="-")
    night.reach_deadline()
    assert "Waits for Fay's death" in night.text("Gwen", DESK)
    for seat in (5, 6):
        confirm(night, "effect", kind="kill", seat=seat)
    assert "Fay is dead: Watcher." in thread(night)
    assert "Gus is dead." in thread(night)
    assert "watcher" not in night.state.rules.announced.roles


def test_an_impossible_ruling_is_shown_before_and_after_it_lapses(night, settings):
    settings.MAIL_ENABLED = True
    User.objects.filter(username="Gwen").update(email="gwen@example.org")
    rule(night, "protect", "Fay")
    repairs.modkill(night.move("Gwen"), night.seat("Fay"))
    assert "Cannot be done" in night.text("Gwen", DESK)
    assert "1 ruling cannot be carried out" in night.text("Gwen", "host/")
    night.reach_deadline()
    lapsed = "Not carried out: The host protects Fay."
    assert lapsed in night.text("Gwen", DESK)
    assert any(lapsed in note for note in inbox("Gwen"))
    assert Letter.objects.filter(text__contains="needs a ruling").exists()
    assert not Letter.objects.filter(text__contains="Fay").exists()


def test_by_day_a_kill_asks_first_and_a_second_tap_does_nothing(day):
    fields = {"kind": "kill", "seat": 5, "key": "once"}
    assert "cannot be taken back" in send(day, "effect", **fields)
    assert day.dead == []
    assert "Fay dies and flips Vanilla Town" in confirm(day, "effect", **fields)
    assert "already gone through" in send(day, "effect", **fields)
    assert day.dead == ["Fay"]
    assert not day.state.seats[5].modkilled
    assert "The host" not in thread(day)


def test_a_stale_tab_rules_on_no_later_phase(night):
    stale = night.game.turn
    night.reach_deadline()
    assert "Too late" in rule(night, "kill", "Fay", phase=stale)
    assert "Fay" not in night.dead
    assert night.state.rulings == ()


def test_a_mute_withdraws_the_vote_without_naming_the_host(day):
    day.vote("Ann", "Fay")
    confirm(day, "effect", kind="mute", seat=5)
    assert day.votes == {}
    assert day.posts()[-1].source == "Fay's vote no longer stands."
    assert list(Vote.objects.values_list("unvote", "by_host")) == [(False, False), (True, False)]
    assert inbox("Fay")[-1] == "Something has changed for you."


def test_a_weight_that_would_hammer_says_so_first(day):
    day.vote("Hal", "Fay", "Gus")
    asked = confirm(day, "weigh", seat=5, amount=10, shown="on")
    assert "This ends Day 1" in asked
    assert day.dead == ["Hal"]


def test_a_move_takes_the_chat_the_card_and_the_story_with_it(day):
    day.say("Ann", "Our plan", "mafia")
    assert "learns who is on the new team" in confirm(day, "move", seat=3, side="mafia")
    assert "Our plan" in day.text("Dan", "rooms/mafia/")
    assert "Ann" in day.text("Dan", "role/")
    assert inbox("Dan")[-1] == "Something has changed for you."
    assert "still knows its members" in confirm(day, "move", seat=0, side="town")
    assert day.get("Ann", "rooms/mafia/").status_code == 404
    confirm(day, "effect", kind="kill", seat=3)
    story = json.loads(day.get("Gwen", "export.json").getvalue())["story"]
    assert "Dan is dead: Cop (now Mafia)." in [line["text"] for line in story[-1]["lines"]]
    assert "Cop (now Mafia)" in day.text("Gwen", "story/")


def test_powers_and_shots_are_given_and_taken(day):
    confirm(day, "give", seat=5, ability="track", amount=1)
    confirm(day, "shots", ability="4 shoot", amount=2)
    confirm(day, "take", ability="2 heal")
    day.reach_deadline()
    day.act("Fay", "track", "Ann")
    assert day.state.seats[4].power("shoot").shots == 3
    assert day.state.seats[2].powers == ()


@pytest.mark.parametrize(
    ("act", "fields", "field", "message"),
    [
        ("effect", {"kind": "kill"}, "seat", "Choose one"),
        ("effect", {"kind": "move", "seat": 1}, "kind", "Choose one"),
        ("effect", {"kind": "kill", "seat": "Ann"}, "seat", "Choose one"),
        ("effect", {"kind": "kill", "seat": 99}, "seat", "no such"),
        ("effect", {"kind": "eliminate", "seat": 1}, "kind", ""),
        ("move", {"seat": 0, "side": "mafia"}, "side", "already on that side"),
        ("move", {"seat": 0, "side": "pirates"}, "side", "no such side"),
        ("flip", {"seat": 0, "flip": "dragon"}, "flip", "dragon"),
        ("weigh", {"seat": 0, "amount": 11}, "amount", "10"),
        ("give", {"seat": 2, "ability": "heal"}, "ability", "already has"),
        ("take", {"ability": "2 fly"}, "ability", "does not have"),
        ("shots", {"ability": "4 shoot", "amount": -2}, "amount", "that many"),
        ("tell", {"seat": 0, "text": "x" * 2001}, "text", "2000"),
        ("result", {"finding": "3 inspect text"}, "text", "some words"),
        ("result", {"finding": "3 inspect mafia", "text": "Hm"}, "text", "leave this empty"),
        ("result", {"finding": "3 fly mafia"}, "finding", "no such power"),
        ("dusk", {"hold_dusk": "on", "dusk_limit": "49 h"}, "dusk_limit", "48"),
        ("declare", {"winners": [99]}, "winners", "99"),
    ],
)
def test_bad_input_is_refused_at_its_field(night, act, fields, field, message):
    before = night.game.state
    errors = night.send("Gwen", f"{DESK}{act}/", **fields).context["form"].errors
    assert list(errors) == [field]
    assert message in errors[field][0]
    assert night.game.state == before


@pytest.mark.parametrize("ruleset", ["modern", "ghosts"])
def test_every_act_has_a_page_or_leads_back(db, ruleset):
    roles = ROLES if ruleset == "modern" else ["killer", "doctor", *["townsperson"] * 4]
    cast = Cast(roles, ruleset)
    for _ in range(2):
        statuses = {name: cast.get("Gwen", f"{DESK}{name}/").status_code for name in ACTS}
        assert set(statuses.values()) == {200, 302}
        assert statuses["declare"] == statuses["move"] == 200
        cast.reach_deadline()


def test_only_a_host_who_sees_the_secrets_rules_and_only_with_the_clock_steers(day):
    Host.objects.create(game=day.game, user=user("Tick"), runs_clock=True, sees_secrets=False)
    Host.objects.create(game=day.game, user=user("Peek"), runs_clock=False, sees_secrets=True)
    for name in ("Ann", "Tick", None):
        assert day.get(name, DESK).status_code == 404
        assert day.send(name, f"{DESK}effect/", kind="spare", seat=1).status_code == 404
    assert "Waits for the end of Day 1" in rule(day, "spare", "Bob", who="Peek")
    assert "Declare the winners" not in day.text("Peek", DESK)
    for act in ("declare", "skip", "repeat", "endings"):
        assert "runs the clock" in send(day, act, who="Peek")
    assert Cast(leaderless=True).get("Gwen", f"{DESK}move/").status_code == 404


def test_an_undo_takes_rulings_back_and_the_log_is_public_only_afterwards(night):
    rule(night, "kill", "Gus")
    night.reach_deadline()
    confirm(night, "move", seat=5, side="mafia")
    assert "waits again: 1 ruling" in night.text("Gwen", "host/repair/undo/")
    assert "moves Fay to the Mafia" in agree(night, "host/repair/undo/", length="2 h")
    assert night.get("Fay", "rooms/mafia/").status_code == 404
    assert (night.dead, len(keys(night))) == ([], 1)

    assert night.get("Fay", "host-log/").status_code == 404
    assert "kills Gus" not in night.get("Fay", "export.json").getvalue().decode()
    night.reach_deadline()
    clock.call_draw(night.move("Gwen"))
    assert "Ruled for the end of Night 1: The host kills Gus." in night.text("Fay", "host-log/")
    story = night.text("Fay", "story/")
    assert "The host kills Gus." in story
    assert "Noted for later" not in story
