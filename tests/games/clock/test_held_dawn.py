"""The night's preview, a held dawn, and what a host writes beforehand."""

from unittest import mock

import pytest
from django.utils import timezone

from games.core.dawn import EVERY_NIGHT
from games.core.deadlines import sweep
from games.core.lock import writing
from games.core.refusals import RefusedError
from games.core.steps import attempt, store_step
from games.inbox.models import Note
from games.models import Game
from games.play.clock import clock, night, schedule
from games.play.thread import vote_button
from rules_engine import Act
from tests.games.core.test_fixed_times import HOUR, MINUTE, go_to
from tests.support.cast import CLASSIC, Cast, plain

GHOSTS = ["killer", "doctor", *["townsperson"] * 4]


@pytest.fixture(autouse=True)
def now(time_machine):
    time_machine.move_to("2027-01-05 20:00+00:00", tick=False)
    return time_machine


def test_a_preview_gives_reasons_marks_draws_and_leaves_no_trace(db):
    cast = Cast(opening="night")
    cast.act("Cat", "heal", "Ivy")
    assert "Random draw" in cast.text("Gwen", "host/night/")
    cast.act("Ann", "gang_kill", "Ivy")
    before = (cast.game.state, cast.game.log.count(), cast.posts())
    with mock.patch("games.core.push.send_after_commit") as push:
        page = cast.text("Gwen", "host/night/")
    assert "Ivy was saved by Cat." in page
    assert "Random draw" not in page
    assert (cast.game.state, cast.game.log.count(), cast.posts()) == before
    push.assert_not_called()
    for path in ("host/night/", "host/night/scenes/1/"):
        assert cast.get("Ann", path).status_code == 404
    assert Cast(leaderless=True).get("Gwen", "host/night/").status_code == 404


def test_a_held_dawn_closes_orders_allows_repairs_and_comes_by_itself(db, now):
    cast = Cast(CLASSIC, "classic")
    cast.send("Gwen", "host/night/", form="hold", hold="night 1", limit="3 h")
    cast.act("Cat", "love", "Fay")
    cast.act("Ann", "gang_kill", "Gus")
    go_to(now, cast.due_at)
    assert (cast.phase, cast.dead) == ("Night 1", [])
    assert "Dawn is awaited" in cast.text("Dan")
    assert "players are waiting" in cast.text("Gwen", "host/")
    assert Note.objects.filter(user__username="Gwen", text__contains="waits for you").exists()
    with pytest.raises(RefusedError, match="has closed"):
        cast.act("Dan", "inspect", "Ann")
    with pytest.raises(RefusedError, match="has closed"):
        clock.extend(cast.move("Gwen"), 24)

    with writing(cast.move("Gwen")) as locked:
        last_order = Act(3, "inspect", (0,))
        store_step(locked, last_order, attempt(locked, last_order))
    go_to(now, timezone.now() + 179 * MINUTE)
    assert (cast.phase, cast.posts("host-4")) == ("Night 1", [])
    go_to(now, timezone.now() + MINUTE)
    assert (cast.phase, cast.dead, cast.due_at - timezone.now()) == ("Day 1", ["Gus"], 72 * HOUR)
    assert "Ann" in cast.posts("host-4")[0].source
    cast.reach_deadline()
    cast.reach_deadline()
    assert cast.phase == "Day 2", "only Night 1 was to be held"


def test_a_hold_looks_the_same_whatever_dawn_will_bring(db):
    def while_held(victim):
        Game.objects.all().delete()
        cast = Cast(["mafia_goon", "doctor", "vanilla_town"], opening="night")
        night.plan_hold(cast.move("Gwen"), EVERY_NIGHT, 2)
        night.write_scenes(cast.move("Gwen"), cast.seat(victim), "A scream.", "")
        cast.act("Bob", "heal", "Cat")
        cast.act("Ann", "gang_kill", victim)
        cast.reach_deadline()
        pages = [cast.text(name) for name in ("Bob", "Cat", None)]
        cast.reach_deadline()
        return pages, cast.phase

    (first, ended), (second, goes_on) = while_held("Bob"), while_held("Cat")
    assert (first, ended, goes_on) == (second, "over", "Day 1")


def test_the_day_after_a_hold_is_whole_even_at_a_fixed_time(db, now):
    cast = Cast(opening="night")
    schedule.fix_times(cast.move("Gwen"), timezone.now().time(), timezone.now().time())
    night.plan_hold(cast.move("Gwen"), EVERY_NIGHT, 2)
    go_to(now, cast.due_at)
    go_to(now, timezone.now() + 30 * MINUTE)
    night.write_story(cast.move("Gwen"), "night 1", "", bring_dawn=True)
    assert cast.due_at - timezone.now() == 48 * HOUR
    go_to(now, cast.due_at)
    assert (cast.phase, f"{cast.due_at:%H:%M}") == ("Night 2", "20:00")


def test_a_held_round_is_posted_with_its_story_and_scenes(db):
    cast = Cast(GHOSTS, "ghosts")
    night.plan_hold(cast.move("Gwen"), EVERY_NIGHT, 2)
    for number, name in ((3, "Cat"), (4, "Dan")):
        path = f"host/night/scenes/{number}/"
        cast.send("Gwen", path, night=f"{name} *slept*. <b>", vote=f"{name} walked.")
    vote_button.vote(cast.move("Eve"), "2")
    cast.act("Ann", "gang_kill", "Dan")
    clock.end_phase(cast.move("Gwen"))
    with pytest.raises(RefusedError, match="has closed"):
        vote_button.vote(cast.move("Fay"), "0")
    cast.say("Fay", "Well?")
    assert "walked" not in cast.text("Fay")
    assert "The town learned what Cat had been" in cast.text("Gwen", "host/night/?draft")

    story = {"form": "story", "night": "round 1", "story": "Fog rolled in."}
    cast.send("Gwen", "host/night/", bring="yes", **story)
    notice = cast.posts()[-1]
    assert notice.source.splitlines() == [
        "Fog rolled in.",
        "The vote falls on Cat.",
        "Cat is dead: Townsperson.",
        "Cat walked.",
        "Dan is dead: Townsperson.",
        "Dan *slept*. <b>",
    ]
    assert "<em>slept</em>. &lt;b&gt;" in notice.html
    assert "Tell the story" not in cast.text("Gwen", "host/")
    late = plain(cast.send("Gwen", "host/night/", **story | {"story": "Too slow."}))
    assert "Round 1 is over" in late
    assert "Too slow." in late


def test_a_game_with_no_nights_has_only_days_to_plan_and_scenes_to_write(db):
    cast = Cast(["mafia_goon", *["vanilla_town"] * 4], nightless=True, advance_orders=True)
    assert "Night 1" not in cast.text("Gwen", "host/clock/") + cast.text("Gwen", "host/night/")
    night.write_scenes(cast.move("Gwen"), 1, "", "Off he went.")
    cast.vote("Bob", "Ann", "Cat", "Dan")
    assert "Off he went." in cast.posts()[-1].source


def test_every_death_at_night_gets_the_night_scene_and_a_bomb_gets_none(db):
    cast = Cast(CLASSIC, "classic")
    for seat, name in enumerate(cast.names):
        night.write_scenes(cast.move("Gwen"), seat, f"{name} by night.", f"{name} by vote.")
    cast.act("Cat", "love", "Gus")
    cast.act("Ann", "gang_kill", "Gus")
    cast.reach_deadline()
    cast.act("Eve", "bomb", "Bob")
    sweep()
    scenes = [line for post in cast.posts() for line in post.source.split("\n") if " by " in line]
    assert scenes == ["Cat by night.", "Gus by night."]
