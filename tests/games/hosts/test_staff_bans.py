"""A ban opens a seat or changes the host, so staff who play cannot ban those they play with."""

import pytest
from django.core.management import CommandError, call_command

from games.models import Game
from games.play.hosts import cohosts
from games.play.seats import seating
from mafiasite.accounts.models import User
from tests.support.cast import client_for, plain, user


def ban(name, by="Ann"):
    User.objects.filter(username=by).update(is_staff=True, is_superuser=True)
    sent = {"action": "ban", "_selected_action": user(name).pk, "sure": "yes", "reason": "Rude"}
    return plain(client_for(by).post("/admin/accounts/user/", sent, follow=True))


@pytest.mark.parametrize("name", ["Bob", "Gwen"])
def test_staff_cannot_ban_a_player_or_the_host_of_their_own_game(day, name):
    assert "another member of staff must ban them" in ban(name)
    client_for("Ann").post(f"/admin/accounts/user/{user(name).pk}/change/", {})
    assert user(name).is_active
    assert not day.game.players.filter(user=None).exists()


def test_staff_who_play_can_ban_a_stranger_and_a_player_whom_the_host_has_taken_out(day):
    seating.force_out(day.move("Gwen"), day.seat("Bob"), confirmed=True)
    for name in ("Zed", "Bob"):
        assert f"{name} is banned" in ban(name)


def test_staff_who_host_cannot_ban_their_way_to_the_roles_or_to_an_alias(day):
    cohosts.invite(day.move("Gwen"), user("Zed").username, runs_clock=True, sees_secrets=False)
    cohosts.accept(day.move("Zed"))
    assert "another member of staff" in ban("Gwen", by="Zed")
    assert "Bob is banned" in ban("Bob", by="Zed")
    Game.objects.update(anonymous=True)
    assert "another member of staff" in ban("Cat", by="Zed")


@pytest.mark.parametrize("staff", ["Ann", "Gwen"])
def test_a_refused_ban_does_not_tell_who_is_in_an_anonymous_game(day, staff):
    Game.objects.update(anonymous=True)
    user("Zed")
    of_a_player, of_a_stranger = ban("Bob", by=staff), ban("Zed", by=staff)
    assert "You are in an anonymous game" in of_a_player
    assert of_a_player == of_a_stranger


def test_an_operator_who_plays_can_ban_a_fellow_player_on_the_server(day):
    assert "mafiasite ban" in ban("Bob")
    with pytest.raises(CommandError, match="Nobody is called"):
        call_command("ban", "Zed", reason="Rude")
    with pytest.raises(CommandError, match="--reason"):
        call_command("ban", "Bob", reason=" ")
    call_command("ban", "bob", reason="Rude")
    assert (user("Bob").is_active, user("Bob").ban_reason) == (False, "Rude")
    assert day.game.players.get(user=None).name == "Bob"
