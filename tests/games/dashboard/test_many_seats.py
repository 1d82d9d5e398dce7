import re

import pytest

from games.core.refusals import RefusedError
from games.models import Player
from games.play.hosts import cohosts
from games.play.rulings import many
from games.play.signups import admission
from games.play.spectators import spectating
from rules_engine import Ruling
from rules_engine.variants.thread_attacks import edges
from tests.support.cast import client_for, plain, user
from tests.support.mash import crowd

pytestmark = pytest.mark.django_db


def value(page, name):
    return re.search(rf'name="{name}" value="([^"]*)"', page.content.decode())[1]


def agree(cast, act, **fields):
    path = f"host/players/{act}/"
    asked = cast.send("Gwen", path, key=act, **fields)
    return asked, lambda: cast.send("Gwen", path, key=act, agreed=value(asked, "agreed"), **fields)


@pytest.mark.both_databases
def test_a_host_acts_once_on_all_that_a_search_found():
    cast = crowd(25, attack_chance=15)
    Player.objects.filter(seat=9).update(name="MafiaFan")
    found = value(cast.send("Gwen", "host/players/", q="mafia alive"), "found")
    assert found == "20 21 22 23 24"
    form = cast.send("Gwen", "host/players/", found=found, act="edges", on="found")
    asked, yes = agree(cast, "edges", tick=value(form, "tick"), shields=2)
    assert ("Guest24 will have 2 shields" in plain(asked), edges(cast.state)) == (True, {})
    assert "done for 5 seats" in plain(yes())
    assert edges(cast.state) == {seat: {"shields": 2} for seat in range(20, 25)}
    assert value(cast.send("Gwen", "host/players/", q="shield"), "found") == found

    for _ in range(2):
        cast.send("Gwen", "host/players/message/", tick="0 24", text="Hello", key="m")
        cast.send("Gwen", "host/players/prod/", tick="0 1", key="p")
    assert [post.source for post in cast.posts("host-25")] == ["Hello"]
    assert [post.name for post in cast.posts("host-2")] == ["A prod"]

    _, yes = agree(cast, "give", tick="0 1", ability="inspect", amount=1)
    yes()
    assert "already gone through" in plain(yes())
    assert [cast.state.seats[seat].power("inspect").shots for seat in (0, 1)] == [1, 1]
    agree(cast, "rule", tick="2 3", kind="mute")[1]()
    assert cast.state.marks == ((2, "muted"), (3, "muted"))
    agree(cast, "modkill", tick="4 5")[1]()
    assert cast.dead == ["Eve", "Fay"]
    form = cast.send("Gwen", "host/players/", tick="3 4", act="rule", on="ticked")
    assert "Dan. That leaves out 1 who is dead" in plain(form)


def test_an_act_is_done_to_every_seat_or_to_none():
    cast = crowd(10)
    many.rule(cast.move("Gwen"), [1], Ruling("kill", 0))
    with pytest.raises(RefusedError, match="Bob: That player is already dead"):
        many.rule(cast.move("Gwen"), [0, 1], Ruling("kill", 0))
    with pytest.raises(RefusedError, match="other seats still to go"):
        many.rule(cast.move("Gwen"), [0, *range(2, 10)], Ruling("kill", 0))
    assert cast.dead == ["Bob"]
    many.rule(cast.move("Gwen"), [8, 9], Ruling("kill", 0))
    assert cast.phase == "over"


def test_lists_stay_short_and_a_search_finds_only_what_its_reader_knows():
    cast = crowd(30)
    for voter, target in zip(cast.names[:8], cast.names[1:], strict=False):
        cast.vote(target, voter)
    page = cast.get("Ann").content.decode()
    assert (page.count("<progress "), page.count('class="name"')) == (4, 1)
    assert "4 more wagons" in page
    assert b'class="name"' not in cast.get("Gwen", "host/").content
    assert "Bob Votes for Cat Has 1 vote: Ann" in cast.text("Ann", "players/?q=bob&beside")
    for name in ("Ann", "Guest29", None):
        assert "Nobody fits" in cast.text(name, "players/?q=goon&beside")
    second = cast.send("Gwen", "host/players/", page=2, tick=["0", "29"])
    assert (value(second, "tick"), second.content.count(b'type="checkbox"')) == ("0", 10)


def test_every_other_list_of_seats_is_short_and_can_be_searched():
    cast = crowd(25)
    spectating.ask_for_secrets(cast.move("Ida"), confirmed=True)
    spectating.inform(cast.move("Gwen"), user("Ida").pk, confirmed=True)
    pages = [("Gwen", f"host/{page}/") for page in ("activity", "seats", "repair")]
    for name, path in [*pages, ("Ida", "secrets/")]:
        lists = [cast.get(name, path + ask).content for ask in ("", "?page=2", "?q=guest2")]
        assert [page.count(b'class="name"') for page in lists] == [20, 5, 5], path
    live = cast.get("Ida", f"live/?tab=secrets&next={cast.url}secrets/%3Fq%3Dmafia").json()
    assert live["regions"]["secrets"].count('class="name"') == 5
    cohosts.invite(cast.move("Gwen"), str(user("Tick")), runs_clock=True, sees_secrets=False)
    cohosts.accept(cast.move("Tick"))
    for page in ("activity", "repair"):
        assert "Nobody fits" in cast.text("Tick", f"host/{page}/?q=goon")


def test_a_whole_name_always_finds_its_player_and_comes_first():
    cast = crowd(25, claims=True)
    for seat, name in {9: "Al", 10: "Zoë", 11: "Mafia", 24: "Town Crier"}.items():
        Player.objects.filter(seat=seat).update(name=name)
    cast.say("Ann", "/claim Mason with Bob")

    def first_found(query):
        return cast.get("Cat", f"players/?q={query}").context["found"][0].seat.name

    Player.objects.filter(seat=12).update(name="Abe")
    assert [*map(first_found, ("bob", "al", "zoe", "mason"))] == ["Bob", "Al", "Zoë", "Ann"]
    for query, seats in {"town crier": "24", "mafia, alive": "20 21 22 23 24"}.items():
        assert value(cast.send("Gwen", "host/players/", q=query), "found") == seats
    assert "11" not in value(cast.send("Gwen", "host/players/", q="mafia"), "found")


def test_back_and_reload_bring_a_search_again_and_its_address_tells_nothing():
    cast, host = crowd(25), client_for("Gwen")
    sent = [{"q": "mafia", "tick": "3"}, {"tick": "20 21", "act": "message", "on": "ticked"}]
    found, form = (host.post(f"{cast.url}host/players/", fields).url for fields in sent)
    assert "2 seats: Guest20, Guest21" in plain(host.get(form))
    again = host.get(found)
    assert (value(again, "found"), value(again, "tick")) == ("20 21 22 23 24", "3")
    assert client_for("Gwen").post(f"{cast.url}host/players/", sent[0]).url != found
    assert "25 seats" in plain(client_for("Gwen").get(found))


def test_edges_are_set_while_roles_are_confirmed_and_the_informed_see_them():
    cast = crowd(10, attack_chance=15, start=False)
    admission.change_entry(cast.move("Gwen"), admission.JoiningRules(confirms_roles=True))
    cast.fill()
    cast.start()
    offered = cast.get("Gwen", "host/players/").context["acts"]
    assert [slug for slug, _ in offered] == ["message", "edges"]
    many.set_edges(cast.move("Gwen"), [0], {"shields": 1})
    many.set_edges(cast.move("Gwen"), [1], {"shields": 2, "immune": 1})
    many.message(cast.move("Gwen"), [0, 1], "You have a shield.")
    assert (cast.game.confirming, cast.posts("host-2")[-1].source) == (True, "You have a shield.")
    for query, seats in {"shield": "0 1", "immune": "1", "edge": "0 1"}.items():
        assert value(cast.send("Gwen", "host/players/", q=query), "found") == seats

    spectating.ask_for_secrets(cast.move("Ida"), confirmed=True)
    spectating.inform(cast.move("Gwen"), user("Ida").pk, confirmed=True)
    seen = cast.text("Ida", "secrets/?q=shield")
    assert ("1 shield" in seen, "2 shields immunity" in seen) == (True, True)


@pytest.mark.both_databases
def test_a_hosts_word_to_many_does_not_bury_what_players_wrote():
    cast = crowd(10, attack_chance=15)
    cast.say("Cat", "A question", "host-3")
    many.set_edges(cast.move("Gwen"), range(10), {"shots": 1, "aim": 5})
    many.message(cast.move("Gwen"), range(10), "Good luck")
    assert edges(cast.state) == {seat: {"aim": 5, "shots": 1} for seat in range(10)}
    told = [post.source for post in cast.posts("host-1")]
    assert told == ["For attacks in the thread, Ann has 1 shot more a day.", "Good luck"]
    assert value(cast.send("Gwen", "host/players/", q="unread"), "found") == "2"
