"""A held dusk, several eliminations, phases that are left out, and endings by the host."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.dawn import EVERY_NIGHT
from games.core.refusals import RefusedError
from games.models import Game, Shortfall
from games.play.clock import clock, night, schedule
from games.reading.models import Snapshot
from tests.games.repairing import agree
from tests.games.ruling import DESK, ROLES, confirm, hold_dusk, inbox, rule, send, thread
from tests.support.cast import TOWN, Cast

MAJORITY = ("Ann", "Bob", "Cat", "Dan", "Eve")


@pytest.fixture(autouse=True)
def now(time_machine):
    time_machine.move_to("2027-01-05 20:00+00:00", tick=False)


@pytest.fixture
def day(db):
    return Cast(ROLES)


@pytest.fixture
def dusk(day):
    hold_dusk(day)
    day.vote("Fay", *MAJORITY)
    return day


def test_a_hammer_is_held_and_goes_ahead_by_itself(dusk):
    assert (dusk.phase, dusk.dead) == ("Day 1", [])
    assert dusk.due_at - timezone.now() == timedelta(hours=3)
    assert "The result is awaited" in dusk.text("Gus")
    assert "waits for you" in inbox("Gwen")[-1]
    assert "players are waiting" in dusk.text("Gwen", "host/")
    assert "Fay is dead" in dusk.text("Gwen", DESK)
    with pytest.raises(RefusedError, match="closed"):
        dusk.vote("Ann", "Gus")
    dusk.reach_deadline()
    assert (dusk.phase, dusk.dead, dusk.game.result_held) == ("Night 1", ["Fay"], False)
    assert [s.hammered for s in Snapshot.objects.filter(closed=True)] == [True]


def test_the_host_spares_one_and_eliminates_two_others(dusk):
    rule(dusk, "spare", "Fay")
    rule(dusk, "eliminate", "Gus")
    rule(dusk, "eliminate", "Hal")
    assert "Gus dies" in confirm(dusk, "go-ahead")
    assert (dusk.phase, dusk.dead) == ("Night 1", ["Gus", "Hal"])
    assert "host" not in dusk.posts()[-1].source
    assert "Nothing is being held" in send(dusk, "go-ahead")


def test_going_ahead_asks_again_if_a_co_host_has_ruled_meanwhile(dusk):
    token = dusk.send("Gwen", f"{DESK}go-ahead/").context["question"].token
    rule(dusk, "spare", "Fay")
    assert "would now do something else" in send(dusk, "go-ahead", agreed=token)
    assert dusk.phase == "Day 1"


def test_a_fixed_time_of_day_does_not_stretch_the_wait(day):
    schedule.fix_times(day.move("Gwen"), timezone.now().time(), timezone.now().time())
    hold_dusk(day)
    day.vote("Fay", *MAJORITY)
    clock.pause(day.move("Gwen"))
    assert "paused" in send(day, "go-ahead")
    clock.resume(day.move("Gwen"))
    assert day.due_at - timezone.now() == timedelta(hours=3)


def test_the_voting_can_be_opened_again(dusk):
    confirm(dusk, "resume", length="5 h")
    assert (dusk.game.result_held, dusk.due_at - timezone.now()) == (False, timedelta(hours=5))
    assert inbox("Gus")[-1] == "Voting in Day 1 is open again."
    dusk.vote("Gus", "Ann")
    assert dusk.votes["Ann"] == "Gus"


def test_an_undo_goes_back_to_the_held_dusk(dusk):
    dusk.reach_deadline()
    assert "voting stays closed" in agree(dusk, "host/repair/undo/", length="2 h")
    assert dusk.game.result_held
    rule(dusk, "spare", "Fay")
    confirm(dusk, "go-ahead")
    assert (dusk.phase, dusk.dead) == ("Night 1", [])


def test_a_round_is_held_only_once(db):
    cast = Cast(["killer", "doctor", *["townsperson"] * 4], "ghosts")
    night.plan_hold(cast.move("Gwen"), EVERY_NIGHT, 2)
    hold_dusk(cast)
    cast.act("Ann", "gang_kill", "Dan")
    cast.reach_deadline()
    rule(cast, "protect", "Dan")
    confirm(cast, "go-ahead")
    assert (cast.phase, cast.dead) == ("Round 2", [])


def test_two_are_eliminated_in_one_notice(db):
    cast = Cast(ROLES, eliminations=2, hammer=False)
    assert "The 2 players with the most votes" in cast.text("Gus")
    cast.vote("Fay", "Ann", "Bob")
    cast.vote("Gus", "Cat")
    cast.reach_deadline()
    assert "Fay is dead" in cast.posts()[-1].source
    assert "Gus is dead" in cast.posts()[-1].source
    assert "Fay and Gus died" in cast.text("Gwen", "story/")


def test_a_day_is_repeated_with_its_own_row_deadline_and_votes(day):
    before = thread(day)
    assert "Night 1 is left out, so Day 2 comes next" in send(day, "repeat")
    assert "Night 1" not in day.text("Gwen", "host/clock/").partition("Coming")[2][:200]
    assert "will be played" in send(day, "repeat", keep="yes")
    send(day, "repeat")
    assert thread(day) == before
    day.vote("Fay", "Ann")
    day.reach_deadline()
    assert [str(phase) for phase in day.game.phases.all()] == ["Day 1", "Day 2"]
    assert (day.dead, day.votes) == (["Fay"], {})
    assert day.due_at - timezone.now() == timedelta(hours=day.state.house.day_hours)
    assert "There is no Night 1." in thread(day)
    for page in ("votes/", "activity/", "find/", "day/day-2/"):
        assert day.get("Gus", page).status_code in (200, 302)


def test_a_skipped_day_eliminates_nobody_and_owes_no_posts(db, time_machine):
    cast = Cast(ROLES, post_minimum=10)
    cast.vote("Fay", "Ann")
    time_machine.shift(timedelta(hours=30))
    cast.let_pass(seconds=0)
    assert "none of its votes or orders count" in confirm(cast, "skip")
    assert (cast.phase, cast.dead, Shortfall.objects.count()) == ("Night 1", [], 0)


def test_with_endings_off_the_host_is_told_and_declares_the_winners(db):
    cast = Cast(["mafia_goon", *[TOWN] * 4])
    confirm(cast, "endings")
    assert "off already" in send(cast, "endings")
    cast.vote("Ann", "Bob", "Cat", "Dan")
    assert cast.phase == "Night 1"
    assert "The game would have ended now: The Town wins." in inbox("Gwen")
    assert "would have ended" in cast.text("Gwen", "host/")
    assert "would have ended" not in cast.text("Bob") + "".join(inbox("Bob"))
    form = cast.get("Gwen", f"{DESK}declare/").context["form"]
    assert form["winners"].value() == (1, 2, 3, 4)

    asked = cast.send("Gwen", f"{DESK}declare/", winners=[0, 2])
    assert asked.content.count(b'type="hidden" name="winners"') == 2
    confirm(cast, "declare", winners=[0, 2], key="once")
    assert cast.state.ending.winners == (0, 2)
    assert "already gone through" in send(cast, "declare", winners=[0, 2], key="once")
    assert "You won" in cast.text("Ann")
    assert "You did not win" in cast.text("Bob")
    assert "declared that Ann and Cat won" in cast.text(None, "host-log/")


def test_switching_endings_back_on_says_that_it_ends_the_game(db):
    cast = Cast(["mafia_goon", *[TOWN] * 4], endings="host")
    cast.vote("Ann", "Bob", "Cat", "Dan")
    assert "This ends the game" in confirm(cast, "endings", automatic="True")
    assert cast.phase == "over"


def test_a_hunter_shoots_after_the_held_dusk_and_nothing_is_held_meanwhile(db):
    cast = Cast([*ROLES[:5], "hunter", *[TOWN] * 3])
    hold_dusk(cast)
    cast.vote("Fay", *MAJORITY)
    confirm(cast, "go-ahead")
    assert (cast.phase, cast.dead, cast.game.result_held) == ("Day 1", ["Fay"], False)
    assert "Night 1 begins" in cast.text("Gwen", DESK)
    cast.reach_deadline()
    assert (cast.phase, cast.game.result_held) == ("Night 1", False)


def test_an_anonymous_game_names_no_account_at_the_desk(db):
    cast = Cast(ROLES, start=False)
    Game.objects.update(anonymous=True)
    cast.fill()
    cast.start()
    pages = send(cast, "effect", kind="spare", seat=5) + cast.text("Gwen", f"{DESK}declare/")
    assert f"The host spares {cast.game.players.get(seat=5).name}." in pages
    assert not set(cast.names) & set(pages.replace(".", " ").split())
