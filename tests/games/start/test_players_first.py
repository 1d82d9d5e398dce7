"""Sign-ups for a range: with no setup yet, or with a series that fits itself to the count."""

import json

import pytest

from games.models import Game, Setup
from games.pages.start.rules_form import RulesForm
from games.pages.start.setup_picker import PlayersField
from games.play.signups import signups
from games.play.start.families import USUAL, families
from tests.games.entering import as_host, open_game, told
from tests.secrecy import routes
from tests.support.cast import NAMES, client_for, plain, user

pytestmark = pytest.mark.django_db


def change(cast, setup, players="", **more):
    return plain(
        as_host(cast, "host/change/", title="The Inn", setup=setup, players=players, **more)
    )


def rules_as_they_stand(cast):
    sent = {field.name: field.value() for field in RulesForm(None, cast.game)}
    return {name: value for name, value in sent.items() if value is not None and value is not False}


@pytest.mark.parametrize(
    "typed", ["9 to 15", "9-15", "9 – 15 players", "15 to 9", " From 9 to 15 "]
)
def test_a_range_reads_as_people_write_it(typed):
    assert PlayersField().clean(typed) == (9, 15)


@pytest.mark.parametrize(
    ("setup", "players", "reason"),
    [
        ("no setup", "", "Say how many players"),
        ("no setup", "a few", "Write a number such as 13"),
        ("no setup", "9 to 500", "A game has 2 to 100 players"),
        ("no setup", "2 to 9", "The Modern rules take 3 to 100 players"),
        ("cop series", "10 to 12", "Cop is for 9 or 13 players"),
        ("d6", "9", "D6 is for 13 players"),
    ],
)
def test_a_size_that_cannot_be_had_is_explained_at_its_field(setup, players, reason):
    reply = client_for("Gwen").post(
        "/host/new/", {"title": "T", "setup": setup, "players": players}
    )
    assert reason in reply.context["form"].errors["players"][0]
    assert not Game.objects.exists()


def test_each_setup_is_in_one_family_and_the_usual_ones_lead():
    found = families(Setup.objects.all())
    assert [family.key for family in found[: len(USUAL)]] == [*USUAL]
    assert sum(len(family.members) for family in found) == Setup.objects.count()
    assert all(family.line for family in found)
    page = client_for("Gwen").get("/host/new/").text
    assert page.count('type="radio"') == len(found) + 1
    assert page[: page.index('id="more-setups"')].count('type="radio"') == len(USUAL) + 1


@pytest.mark.parametrize(
    ("setup", "name"), [("no setup", "Setup to come"), ("city series", "City")]
)
def test_every_page_copes_with_a_range(setup, name):
    cast = open_game(setup, "5 to 8", joined=6)
    signups.join(cast.move("Zed"), backup=True)
    assert f"6 joined, for 5 to 8 seats The Inn {name}" in plain(client_for(None).get("/"))
    assert f"{name} , for 5 to 8 players" in cast.text(None)
    told_by_api = client_for(None).get("/api/v1/games/the-inn/").json()
    assert (told_by_api["fewest_seats"], told_by_api["seat_count"]) == (5, 8)
    assert told_by_api["awaits_setup"] == (setup == "no setup")
    assert json.loads(cast.get(None, "export.json").getvalue())["game"]["setup_name"] == name
    assert "Enough players have joined" in told("Gwen")
    listed = (page for page in (*routes.PAGES, *routes.MORE) if isinstance(page, str))
    pages = [
        page
        for page in listed
        if "{" not in page and not page.startswith(("/", "rooms/", "find/?", "notes/?"))
    ]
    for client in (client_for("Gwen"), client_for("Ann")):
        for page in pages:
            assert client.get(cast.url + page).status_code in (200, 302, 404), page


def test_nobody_starts_without_a_setup_and_the_range_has_a_top():
    cast = open_game("no setup", "3 to 4", joined=4)
    assert "Every seat is taken" in plain(cast.send("Zed", "join/"))
    assert "no setup yet" in plain(as_host(cast, "host/start/"))
    cast.send("Dan", "leave/")
    assert "no setup yet" in plain(as_host(cast, "practice/fill/", confirmed="yes"))
    assert (cast.game.in_signup, cast.game.practice) == (True, False)


def test_those_who_joined_are_told_when_the_setup_arrives():
    cast = open_game("no setup", "7 to 12", joined=9, day_hours="72")
    signups.join(cast.move("Zed"), backup=True)
    assert "9 players have joined" in change(cast, "classic-7", "7 to 12", confirmed="yes")
    assert "are saved" in change(cast, "cop9", "7 to 12", day_hours="72")
    assert (cast.game.seats, cast.game.fewest_seats) == (9, None)
    for name in ("Ann", "Zed"):
        assert "The setup has arrived. It is Cop 9. Players: 9 (was 7 to 12)." in told(name)
    assert "you can leave until it starts" in cast.text(None)
    as_host(cast, "host/start/")
    assert cast.state.house.day_hours == 72


def test_a_setup_that_is_not_what_people_joined_for_is_asked_about():
    cast = open_game("no setup", "7 to 12", joined=5)
    question = change(cast, "classic-5")
    assert "It has 5 seats, but people joined for 7 to 12." in question
    assert "It has the Classic rules, but people joined under the Modern." in question
    assert cast.game.awaits_setup
    change(cast, "classic-5", confirmed="yes")
    assert "It is now a game of Classic rules." in told("Ann")


def test_a_secret_setup_arrives_without_its_name():
    cast = open_game("no setup", "7 to 12", joined=2)
    as_host(cast, "host/rules/", **rules_as_they_stand(cast) | {"role_list": "secret"})
    assert cast.game.awaits_setup
    change(cast, "cop9")
    assert "Its list of roles is secret" in told("Ann")
    assert "Cop 9" not in told("Ann") + cast.text("Ann")


def test_a_draft_for_those_who_came_says_that_its_list_would_be_public():
    cast = open_game("no setup", "3 to 6", joined=4)
    page = plain(as_host(cast, "setup/edit/"))
    assert "4 players have joined. Sign-ups are for 3 to 6." in page
    gwen, url = client_for("Gwen"), user("Gwen").setups.get().get_absolute_url()
    for role, count in (("vanilla_town", 3), ("mafia_goon", 1)):
        gwen.post(f"{url}count/", {"role": role, "count": count})
    assert "anyone can read it from now on" in plain(gwen.post(f"{url}use/"))
    gwen.post(f"{url}use/", {"confirmed": "yes"})
    assert "It is The Inn." in told("Ann")
    as_host(cast, "host/start/")
    assert len(cast.state.seats) == 4


def test_the_range_can_change_but_not_below_those_who_joined():
    cast = open_game("no setup", "7 to 12", joined=6)
    assert "6 players have joined" in change(cast, "no setup", "3 to 5")
    change(cast, "no setup", "6 to 9")
    assert "Players: 6 to 9 (was 7 to 12)." in cast.text(None)


@pytest.mark.both_databases
def test_a_series_fits_itself_and_its_deal_is_proved():
    cast = open_game("classic series", "6 to 10", joined=5, anonymous="on")
    assert "needs 1 more player" in plain(as_host(cast, "host/start/"))
    assert "The roles for each number of players 6 " in cast.text(None)
    for name in NAMES[5:8]:
        signups.join(cast.move(name))
    as_host(cast, "host/start/")
    game = cast.game
    assert (game.setup_name, game.seats, game.series, game.size_text) == ("Classic 8", 8, [], "8")
    assert len(cast.state.seats) == game.players.count() == 8
    cast.send("Gwen", "host/draw/", confirmed="yes")
    assert "Verified" in cast.text(None, "fair/")


def test_a_series_with_a_gap_says_what_it_needs():
    cast = open_game("ghosts series", "", joined=7)
    assert cast.game.size_text == "6 to 20"
    assert "no line-up for 7 players. It needs 1 more, or 1 fewer" in plain(
        as_host(cast, "host/start/")
    )


def test_a_house_rule_must_suit_every_size_of_a_series():
    cast = open_game("classic series", "5 to 8")
    page = plain(as_host(cast, "host/rules/", **rules_as_they_stand(cast) | {"min_players": 6}))
    assert "Classic 5 cannot be played by those rules" in page
    as_host(cast, "host/rules/", **rules_as_they_stand(cast) | {"role_list": "secret"})
    assert cast.game.sizes == [5, 6, 7, 8]
    assert "× Mafia" in cast.text("Gwen")
    assert "× Mafia" not in cast.text(None) + cast.text(None, "rules/")
