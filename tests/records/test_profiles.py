import pytest
from django.urls import reverse

from games.play.clock import clock
from tests.records.games import play_to_the_end
from tests.support.cast import Cast, plain, user


def profile(client, name):
    return client.get(reverse("profile", args=[name]))


def test_a_game_counts_only_once_it_is_over(day, client):
    for name in ("Ann", "Gwen"):
        assert "Played 0 Won 0 Hosted 0" in plain(profile(client, name))
    play_to_the_end(day)
    assert "Played 1 Won 0 Hosted 0" in plain(profile(client, "Ann"))
    assert "Played 1 Won 1 Hosted 0" in plain(profile(client, "Cat"))
    assert "Played 0 Won 0 Hosted 1" in plain(profile(client, "Gwen"))


def test_wins_are_counted_by_role(over, client):
    play_to_the_end(Cast())
    assert "Doctor 2 2" in plain(profile(client, "Cat"))
    assert "Mafia Goon 2 0" in plain(profile(client, "Ann"))


def test_a_draw_is_not_a_loss(day, client):
    clock.call_draw(day.move("Gwen"))
    assert "The Inn Draw" in plain(profile(client, "Ann"))


@pytest.mark.parametrize("name", ["Old Tom", "Zoë", "Dr. Who?", "#1 & co.", "..a", "Straße"])
def test_a_profile_is_found_by_any_name_in_any_case(db, client, name):
    user(name)
    for typed in (name, name.upper()):
        assert profile(client, typed).context["person"].username == name


@pytest.mark.parametrize("name", ["Zed", "a/b", "a\0b", "x" * 500])
def test_an_unknown_name_has_no_profile(db, client, name):
    assert profile(client, name).status_code == 404


def test_logging_in_does_not_change_a_profile(over, client):
    before = plain(profile(client, "Cat"))
    over.get("Cat")
    assert plain(profile(client, "Cat")) == before
