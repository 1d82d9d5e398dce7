import json
import re

import pytest

from games.core.refusals import RefusedError
from games.models import Reaction
from games.play.clock import clock
from games.play.conduct import hiding
from games.play.rulings import repairs
from games.play.seats import seating
from games.play.spectators import spectating
from games.play.thread import reactions
from tests.support.cast import Cast, client_for, user

pytestmark = pytest.mark.django_db


def react(cast, name, number, kind="agree", room="thread", on=True):
    reactions.react(cast.move(name), room, number, Reaction.Kind(kind), on=on)


def shown(cast, name=None, path=""):
    page = cast.get(name, path).content.decode()
    return re.findall(r'<button class="reaction"[^>]*><span>(.*?)</span> (.*?)</button>', page)


def offered(cast, name):
    return "data-reacts" in cast.get(name).content.decode()


def refused(cast, name, number, why, **more):
    before = list(Reaction.objects.values())
    for on in (True, False):
        with pytest.raises(RefusedError, match=why):
            react(cast, name, number, on=on, **more)
    assert list(Reaction.objects.values()) == before


def greeted(cast):
    return cast.say("Ann", "Good morning.").post.number


@pytest.mark.both_databases
def test_everyone_sees_who_reacted_in_the_order_that_they_did(day):
    post = greeted(day)
    for name, kind in [("Cat", "watch"), ("Gwen", "agree"), ("Bob", "watch"), ("Cat", "agree")]:
        react(day, name, post, kind)
    assert shown(day) == [("👀", "Cat, Bob"), ("👍", "Gwen, Cat")]
    assert shown(day, "Dan", "find/?seat=0") == shown(day)
    react(day, "Cat", post, "agree", on=False)
    assert shown(day) == [("👀", "Cat, Bob"), ("👍", "Gwen")]


def test_a_button_pressed_twice_acts_once_and_returns_to_the_same_place(day):
    post, browser = greeted(day), client_for("Bob")
    place = f"{day.url}?page=1#at-2-130"
    for button, after in [("add", [("👍", "Bob")])] * 2 + [("remove", [])] * 2:
        sent = {button: f"{post}:agree", "next": place}
        assert browser.post(f"{day.url}rooms/thread/react/", sent).url == place
        assert shown(day) == after


def test_a_late_try_does_not_undo_what_came_after_it(day):
    value, script = f"{greeted(day)}:love", {"HX-Request": "true"}
    for sent in (
        {"add": value, "key": "a"},
        {"remove": value, "key": "b"},
        {"add": value, "key": "a"},
    ):
        assert day.send("Bob", "rooms/thread/react/", script, **sent).json() == {"refusal": ""}
    assert shown(day) == []


@pytest.mark.parametrize(
    "value", ["", "2", "2:", "2:<b>", "x:agree", "0:agree", "9" * 30 + ":agree"]
)
def test_a_button_that_no_page_has_is_not_found(day, value):
    assert day.send("Bob", "rooms/thread/react/", add=value).status_code == 404


def test_only_its_owner_is_offered_to_take_a_reaction_back(day):
    react(day, "Bob", greeted(day))
    chips = {
        name: re.search('<button class="reaction"[^>]*>', day.get(name).content.decode())[0]
        for name in ("Bob", "Cat", "Xia")
    }
    assert 'name="remove"' in chips["Bob"]
    assert 'name="add"' in chips["Cat"]
    assert ["disabled" in chip for chip in chips.values()] == [False, False, True]


def test_the_dead_and_the_onlookers_cannot_signal(day):
    post = greeted(day)
    react(day, "Hal", post)
    repairs.modkill(day.move("Gwen"), day.seat("Hal"))
    refused(day, "Hal", post, "The dead cannot post")
    refused(day, "Xia", post, "You are a spectator")
    assert [offered(day, name) for name in ("Hal", "Xia", "Ivy")] == [False, False, True]


def test_the_informed_cannot_signal_in_a_room_that_they_read(day):
    post = day.say("Ann", "Hush.", "mafia").post.number
    spectating.ask_for_secrets(day.move("Ida"), confirmed=True)
    spectating.inform(day.move("Gwen"), user("Ida").pk, confirmed=True)
    refused(day, "Ida", post, "seen this game's secrets", room="mafia")
    refused(day, "Cat", post, "cannot post there", room="mafia")


def test_the_thread_takes_no_reactions_at_night_or_in_a_pause(day):
    post, secret = greeted(day), day.say("Ann", "Hush.", "mafia").post.number
    clock.pause(day.move("Gwen"))
    refused(day, "Bob", post, "paused")
    clock.resume(day.move("Gwen"))
    day.reach_deadline()
    refused(day, "Bob", post, "locked at night|dead")
    assert day.get("Bob", "live/?room=thread").json()["reacts"] is False
    alive = next(name for name in ("Ann", "Bob") if name not in day.dead)
    react(day, alive, secret, room="mafia")
    assert shown(day, alive, "rooms/mafia/") == [("👍", alive)]


def test_a_last_post_gives_no_right_to_react():
    cast = Cast(last_post=True)
    post = greeted(cast)
    cast.vote("Hal", "Ann", "Bob", "Cat", "Dan", "Eve")
    refused(cast, "Hal", post, "one last post")


def test_a_reaction_is_no_post_but_stops_at_the_cap():
    cast = Cast(post_minimum=1, post_cap=1)
    post = greeted(cast)
    react(cast, "Bob", post)
    assert cast.game.players.get(name="Bob").posts_made == 0
    refused(cast, "Ann", post, "You have made the 1 post")
    assert not offered(cast, "Ann")


def test_a_player_held_to_emoji_can_react():
    roles = ["mafia", "maniac", "citizen", "citizen", "citizen"]
    cast = Cast(roles, "city", opening="night", maniac_strangles=True, reactions=True)
    cast.act("Bob", "strangle", "Cat")
    cast.reach_deadline()
    assert "you can post only emoji" in cast.text("Cat")
    react(cast, "Cat", greeted(cast))
    assert shown(cast) == [("👍", "Cat")]


def test_a_game_without_the_rule_has_none():
    cast = Cast(reactions=False)
    refused(cast, "Bob", greeted(cast), "no reactions")
    assert "reacting" not in cast.get("Bob").content.decode()


def test_a_newcomer_cannot_take_back_what_the_leaver_said(day):
    post = greeted(day)
    react(day, "Ivy", post)
    seating.seat_directly(day.move("Gwen"), day.seat("Ivy"), user("Rex").username, confirmed=True)
    refused(day, "Ivy", post, "spectator")
    react(day, "Rex", post, on=False)
    assert shown(day) == [("👍", "Ivy")]


def test_a_reaction_bears_the_name_of_the_seat_as_text(day):
    day.game.players.filter(seat=1).update(name='<i>"%s')
    react(day, "Bob", greeted(day))
    assert shown(day) == [("👍", "&lt;i&gt;&quot;%s")]
    assert "<i>" not in day.get(None).content.decode()


def test_a_hidden_post_shows_and_takes_none_until_it_is_back(day):
    post = greeted(day)
    react(day, "Bob", post)
    hiding.hide(day.move("Gwen"), "thread", post)
    refused(day, "Cat", post, "hidden")
    assert shown(day) == []
    assert "👍" not in b"".join(day.get(None, "export.json").streaming_content).decode()
    hiding.show_again(day.move("Gwen"), "thread", post)
    assert shown(day) == [("👍", "Bob")]


def test_an_open_page_is_told_only_what_it_has_missed(day):
    first, second = greeted(day), greeted(day)
    react(day, "Bob", first)
    react(day, "Bob", second, "doubt")
    page = day.get("Cat", "live/?room=thread&responded=1&first=1&last=50").json()
    assert [(post["number"], "🤔" in post["html"]) for post in page["responses"]] == [
        (second, True)
    ]
    assert page["responded"] == 2


def test_both_exports_hold_them(day):
    react(day, "Bob", greeted(day), "laugh")
    as_json, as_html = (
        b"".join(day.get(None, f"export.{kind}").streaming_content).decode()
        for kind in ("json", "html")
    )
    thread = next(room for room in json.loads(as_json)["rooms"] if room["key"] == "thread")
    assert thread["posts"][-1]["reactions"] == [{"emoji": "😂", "names": ["Bob"]}]
    assert "😂</span> Bob" in as_html
