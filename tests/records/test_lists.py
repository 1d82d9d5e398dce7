"""The standings, the members, the finished games and the best player, through their pages."""

import html
import re

import pytest

from games.records import lists, profiles
from mafiasite.accounts.models import User
from tests.records.endings import record, small, won_by
from tests.support.cast import client_for, plain, user

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def read(path, name=None, **query):
    return plain(client_for(name).get(path, query))


def walk(path, name=None):
    """Each page, by its link to the next."""
    client, query = client_for(name), ""
    while query is not None:
        page = client.get(path.partition("?")[0] + query if query else path)
        yield plain(page)
        link = re.search(r'rel="next" href="([^"#]+)', page.text)
        query = html.unescape(link[1]) if link else None


def test_equal_ratings_share_a_place_across_pages(monkeypatch):
    monkeypatch.setattr(lists, "PEOPLE_A_PAGE", 2)
    cast = small()
    cast.game.players.filter(seat=4).update(user=user("Rex"))
    won_by("mafia", cast)
    won_by("town")
    rows = re.findall(r"(\d) \w (\w+) \d of \d (\d+)", " ".join(walk("/standings/")))
    assert rows == [
        ("1", "Eve", "1055"),
        *(("2", name, "1008") for name in ("Bob", "Cat", "Dan")),
        ("5", "Rex", "955"),
    ]
    assert "You are number 2, with a rating of 1008" in read("/standings/", "Dan")
    assert "1 A Ann 1 of 2 992" in read("/standings/", side="mafia")


def test_a_member_can_hide_their_ratings_before_any_game_and_show_them_again():
    client_for("Bob").post("/standings/mine/", {"ratings": "hide"})
    won_by("town")
    assert "Bob" not in read("/standings/")
    assert not re.search("rating|chance", read("/people/Bob/"))
    client_for("Bob").post("/standings/mine/", {"ratings": "show"})
    assert "Bob 1 of 1 1045" in read("/standings/")


def test_members_are_for_members_and_leave_out_the_banned(monkeypatch):
    monkeypatch.setattr(lists, "PEOPLE_A_PAGE", 2)
    won_by("town")
    for name in ("Zoë", "ZOËLLA", "Mazoët"):
        user(name)
    User.objects.filter(username="Cat").update(is_active=False)
    assert client_for(None).get("/members/").status_code == 302
    assert "Cat" not in read("/members/", "Ann", q="cat") + read("/standings/")
    assert "Bob 1 0" in read("/members/", "Ann")
    found = re.findall(r"(\w+) 0 0", " ".join(walk("/members/?q=ZOË", "Ann")))
    assert found == ["Mazoët", "Zoë", "ZOËLLA"]


def test_finished_games_are_searched_and_paged(monkeypatch):
    def titles(query=""):
        return re.findall(r"(\w+) Manor", " ".join(walk(f"/finished/?{query}")))

    monkeypatch.setattr(lists, "GAMES_A_PAGE", 1)
    monkeypatch.setattr(profiles, "PER_PAGE", 1)
    won_by("town", small(title="Émile Manor"))
    second = small(title="Old Manor")
    second.game.players.filter(seat=1).update(user=user("Rex"))
    won_by("mafia", second)
    small(title="Running Manor")
    assert titles() == titles("q=test+manor") == titles("member=gwen") == ["Old", "Émile"]
    assert titles("q=éMILE") == titles("won=town") == titles("member=Bob") == ["Émile"]
    assert titles("q=%25") == titles("member=Rex&won=town") == []
    assert re.findall(r"(\w+) Manor", " ".join(walk("/people/Ann/"))) == ["Old", "Émile"]
    assert "Old Manor" in read("/finished/", page="99")
    game = second.game
    game.title = "New Manor"
    game.save(update_fields=["title"])
    assert titles("q=new") == ["New"]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"member": "Nobody"}, "Nobody on this site is called “Nobody”"),
        ({"q": "a\0b"}, "Null characters"),
        ({"q": "x" * 81}, "at most 80"),
        ({"page": "9" * 30}, "No game has finished yet"),
    ],
)
def test_a_bad_search_says_why(query, words):
    assert words in read("/finished/", **query)


def name_best(cast, name, best):
    seat = cast.seat(best) if best else ""
    return plain(cast.send(name, "best-player/", seat=seat, next=f"{cast.url}story/"))


def test_the_best_player_is_whoever_most_and_at_least_two_seats_name():
    cast = won_by("town")
    for _ in range(2):
        assert "Nobody has been named by two" in name_best(cast, "Ann", "Bob")
    assert "Bob , named by 2 players" in name_best(cast, "Cat", "Bob")
    name_best(cast, "Dan", "Eve")
    assert "Bob and Eve , each named by 2" in name_best(cast, "Bob", "Eve")
    assert "Best player 1" in read("/people/Bob/")
    assert "Eve , named by 2" in name_best(cast, "Cat", None)
    assert (record("Bob").best, record("Eve").best, record("Eve").town_rating) == (0, 1, 1045)
    assert "Who played best" not in cast.text("Gwen", "story/")


def test_only_another_player_of_a_finished_game_can_be_named():
    cast = small()
    assert "once a real game is over" in plain(cast.send("Ann", "best-player/", seat=1))
    won_by("town", cast)
    assert "other than yourself" in name_best(cast, "Ann", "Ann")
    assert "Only those who played" in name_best(cast, "Gwen", "Ann")
    assert "no such player" in plain(cast.send("Ann", "best-player/", seat=5))
