"""Play waits for a dead hunter or a vengeful player, on a deadline of its own."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.refusals import RefusedError
from games.inbox.models import Note
from games.models import Schedule
from games.play.clock import clock
from games.play.rulings import course, desk, undo
from games.play.spectators import spectating
from games.reading.models import Snapshot
from rules_engine import Ruling
from tests.support.cast import TOWN, Cast, plain

ROLES = ["mafia_goon", "mafia_goon", "hunter", "day_vigilante", "vengeful", *[TOWN] * 4]


def hours_left(game):
    return round((game.due_at - timezone.now()) / timedelta(hours=1))


def vote_out(game, name):
    game.vote(name, "Ann", "Bob", "Fay", "Gus", "Hal")


def asked(game):
    notes = Note.objects.filter(game=game.id, text__contains="waiting for a choice")
    return [note.user.username for note in notes]


@pytest.mark.parametrize("name", ["Cat", "Eve"])
def test_the_dead_player_shoots_from_the_form_and_then_the_night_falls(db, name):
    game = Cast(ROLES)
    vote_out(game, name)
    assert (game.phase, hours_left(game), asked(game)) == ("Day 1", 12, [name])
    assert "Last shot" in game.text(name)
    assert "Wait for the last shot" in game.text("Fay")
    assert "Last shot" not in game.text("Fay")
    with pytest.raises(RefusedError, match="last shot"):
        game.vote("Ann", "Fay")

    question = game.send(name, "act/", ability="last_shot", target="0")
    assert "dies at once" in plain(question)
    assert game.dead == [name]
    game.act(name, "last_shot", "Ann")
    assert (game.dead, game.phase, hours_left(game)) == ([name, "Ann"], "Night 1", 24)
    assert f"{name} fires a last shot, and Ann falls." in game.text(None)
    with pytest.raises(RefusedError):
        game.act(name, "last_shot", "Bob")


def test_with_no_flips_nothing_tells_which_of_the_dead_is_the_hunter(db):
    def dawn(hunter):
        roles = ["mafia_goon", "mafia_goon", TOWN, TOWN, "vigilante", *[TOWN] * 4]
        roles[hunter] = "hunter"
        game = Cast(roles, opening="night", flip="none")
        game.act("Ann", "gang_kill", "Cat")
        game.act("Eve", "shoot", "Dan")
        game.reach_deadline()
        assert game.phase == "Night 1"
        assert [game.get(n, "rooms/dead-chat/").status_code for n in ("Cat", "Dan")] == [404, 404]
        game.act(game.names[hunter], "last_shot", "Ann")
        assert [game.get(n, "rooms/dead-chat/").status_code for n in ("Cat", "Dan")] == [200, 200]
        return [(post.name, post.source) for post in game.posts()[-2:]]

    told = dawn(2)
    assert told == dawn(3)
    assert "A last shot is fired, and Ann falls." in told[-1][1]


def test_a_hosts_late_press_of_end_the_day_does_not_cost_the_shot(db):
    game = Cast(ROLES)
    pressed = game.move("Gwen")
    vote_out(game, "Cat")
    with pytest.raises(RefusedError, match="now waiting"):
        clock.end_phase(pressed)
    assert game.state.wait.shooters == (2,)


def test_the_hunter_is_kept_from_the_secrets_until_the_shot(db):
    game = Cast(ROLES, dead_see_secrets=True)
    vote_out(game, "Cat")
    with pytest.raises(RefusedError):
        spectating.see_secrets(game.move("Cat"), confirmed=True)
    game.act("Cat", "last_shot")
    spectating.see_secrets(game.move("Cat"), confirmed=True)
    assert game.get("Cat", "rooms/mafia/").status_code == 200


def test_a_wait_that_runs_out_shoots_nobody_and_holds_no_second_dawn(db):
    game = Cast(ROLES, opening="night")
    game.act("Ann", "gang_kill", "Cat")
    game.reach_deadline()
    Schedule.objects.create(game_id=game.id, hold="every")
    assert "Wait for the last shot" in game.text("Fay")
    assert all(game.get("Gwen", page).status_code == 200 for page in ("host/", "host/night/"))
    game.reach_deadline()
    assert (game.dead, game.phase) == (["Cat"], "Day 1")


@pytest.mark.both_databases
def test_a_day_gets_back_the_time_that_it_had_left(db):
    game = Cast(ROLES)
    game.vote("Ann", "Fay")
    game.let_pass(hours=45)
    game.act("Dan", "day_shoot", "Cat")
    assert hours_left(game) == 12
    game.let_pass(hours=5)
    game.act("Cat", "last_shot", "Ivy")
    assert (game.phase, hours_left(game), game.votes) == ("Day 1", 3, {"Fay": "Ann"})


@pytest.mark.parametrize("opening", ["day", "night"])
def test_a_held_dusk_or_dawn_is_held_again_after_a_shot(db, opening):
    game = Cast(ROLES, opening=opening)
    Schedule.objects.create(game_id=game.id, hold="every", hold_hours=3)
    course.hold_dusk(game.move("Gwen"), 3)
    game.reach_deadline()
    desk.rule(game.move("Gwen"), Ruling("kill", 2, at_once=True))
    assert "Last shot" in game.text("Cat")
    game.act("Cat", "last_shot", "Ann")
    assert (game.dead, game.game.result_held, hours_left(game)) == (["Cat", "Ann"], True, 3)


def test_the_vote_history_ends_with_the_hammer_and_not_with_the_wait(db):
    game = Cast(ROLES)
    vote_out(game, "Cat")
    game.act("Cat", "last_shot", "Ann")
    last = Snapshot.objects.filter(game=game.id).last()
    assert (last.poll, last.hammered, last.wagons[0][0]) == (1, True, 2)


@pytest.mark.both_databases
def test_an_undo_goes_back_to_before_the_vote_fell(db):
    game = Cast(ROLES)
    vote_out(game, "Cat")
    game.act("Cat", "last_shot", "Ann")
    undo.undo(game.move("Gwen"), 2)
    assert (game.phase, game.dead, len(game.votes)) == ("Day 1", [], 4)
