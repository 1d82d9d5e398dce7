import pytest

from games.core.refusals import RefusedError
from games.models import Spoiled
from games.play.signups import signups
from games.play.start import hosting
from tests.support.cast import Cast, client_for, plain, user


@pytest.fixture
def open_game(db):
    return Cast(start=False)


def listed(cast, **filters):
    return [signup.user.username for signup in cast.game.signups.filter(**filters)]


def test_a_player_joins_turns_backup_and_leaves(open_game):
    assert "You are in" in plain(open_game.send("Ann", "join/", **{"as": "player"}))
    open_game.send("Ann", "join/", **{"as": "backup"})
    assert listed(open_game, backup=True) == ["Ann"]
    open_game.send("Ann", "leave/")
    assert listed(open_game) == []
    assert [post.source for post in open_game.posts("signup")] == [
        "Ann joins as a player.",
        "Ann joins as a backup.",
        "Ann leaves.",
    ]


def test_joining_twice_changes_nothing(open_game):
    open_game.send("Ann", "join/")
    assert "already joined" in plain(open_game.send("Ann", "join/"))
    assert listed(open_game) == ["Ann"]


def test_a_full_table_still_takes_backups(open_game):
    open_game.fill()
    with pytest.raises(RefusedError, match="Every seat is taken"):
        signups.join(open_game.move("Zed"))
    signups.join(open_game.move("Zed"), backup=True)
    open_game.start()
    assert [player.name for player in open_game.game.players.all()] == open_game.names
    assert open_game.get("Zed", "role/").status_code == 404


def test_whoever_sees_the_roles_cannot_hold_a_seat(open_game):
    Spoiled.objects.create(game=open_game.game, user=user("Zed"))
    for name in ("Gwen", "Zed"):
        for backup in (False, True):
            with pytest.raises(RefusedError, match="cannot hold a seat"):
                signups.join(open_game.move(name), backup=backup)


def test_the_host_is_spoiled_from_the_start(day):
    assert [spoiled.user.username for spoiled in day.game.spoiled.all()] == ["Gwen"]


def test_a_game_starts_only_when_full_and_only_once(open_game):
    signups.join(open_game.move("Ann"))
    with pytest.raises(RefusedError, match="8 more players"):
        open_game.start()
    signups.leave(open_game.move("Ann"))
    open_game.fill()
    with pytest.raises(RefusedError, match="Only the game's host"):
        hosting.start_game(open_game.move("Ann"))
    open_game.start()
    with pytest.raises(RefusedError, match="already started"):
        open_game.start()


def test_nobody_joins_or_leaves_a_running_game(day):
    with pytest.raises(RefusedError, match="Sign-ups have closed"):
        signups.join(day.move("Zed"))
    with pytest.raises(RefusedError, match="Tell the host"):
        signups.leave(day.move("Ann"))


def test_a_visitor_who_tries_to_join_is_sent_to_log_in(open_game):
    assert client_for(None).post(open_game.url + "join/").url.startswith("/accounts/login/")


def test_anyone_logged_in_can_ask_in_the_signup_thread(open_game):
    assert "Room for one?" in plain(open_game.send("Zed", text="Room for one?"))


def test_a_signup_post_sent_after_the_start_is_kept_and_not_posted(day):
    response = day.send("Ann", "rooms/signup/", text="See you there")
    assert "Sign-ups have closed" in plain(response)
    assert "See you there</textarea>" in response.content.decode()
