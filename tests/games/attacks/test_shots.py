import json
import re

import pytest

from games.core.deadlines import sweep
from games.core.refusals import RefusedError
from games.play.attacks import windows
from games.play.clock import clock
from games.play.rulings import course, many
from tests.support.cast import TOWN, Cast, plain
from tests.support.mash import later

pytestmark = pytest.mark.django_db
ROLES = ["mafia_goon", "mafia_goon", *[TOWN] * 7]


def mash(chance=100, **more):
    cast = Cast(ROLES, opening="day", attack_chance=chance, **more)
    windows.open_now(cast.move("Gwen"), 1)
    sweep()
    return cast


def test_a_typed_shot_is_a_post_and_its_hit_flips_at_once():
    cast = mash()
    assert "This shoots at Ann" in plain(
        cast.send("Cat", "rooms/thread/verdict/", text="/shoot ann")
    )
    post = cast.say("Cat", "Enough.\n\n**/shoot @Ann**").post
    assert (post.counted, cast.dead) == ("Shot: Ann", ["Ann"])
    assert cast.posts()[-1].source == "Cat shoots at Ann, and hits.\nAnn is dead: Mafia Goon."
    assert "You have no shots left today" in cast.text("Cat")


def test_a_shot_that_is_in_any_doubt_is_refused_and_spends_nothing():
    cast = mash(names=["Ann", "Anna", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"])
    cast.say("Dan", "/shoot Ann")
    before = len(cast.posts())
    for text, why in [
        ("/shoot Ann", "already dead"),
        ("/shoot Anne", "whole name"),
        ("/shoot Ev", "whole name"),
        ("/shoot Eve?", "whole name"),
        ("/shoot Eve?! :)", "whole name"),
        ("/shoot Eve if she lies", "nothing else on that line"),
        ("/shoot", "whole name"),
        ("/shoot Cat", "yourself"),
        ("/shoot Eve\n/shoot Fay", "only one shot"),
        ("/shoot Eve\n/vote Fay", "not both"),
    ]:
        with pytest.raises(RefusedError, match=why):
            cast.say("Cat", text)
    assert (cast.dead, len(cast.posts())) == (["Ann"], before)


def test_talk_of_a_shot_fires_nothing():
    cast = mash()
    for text in ("> /shoot Ann", "[quote]/shoot Ann[/quote]", "`/shoot Ann`"):
        cast.say("Cat", text)
    for text in ("I might /shoot Ann", "~~/shoot Ann~~", "[spoiler]\n/shoot Ann\n[/spoiler]"):
        assert "not fired" in cast.say("Cat", text).notes[0]
    assert "no shot is fired" in cast.say("Ann", "/shoot Cat", room="mafia").notes[0]
    assert cast.dead == []


@pytest.mark.both_databases
def test_the_button_asks_first_and_a_resend_fires_nothing():
    cast = mash(attack_shots=3)
    asked = cast.send("Cat", "shoot/", target=3, key="a")
    assert ("This shoots at Dan" in plain(asked), asked.context["retried"]) == (True, "shot")
    assert cast.dead == []
    assert "You hit Dan" in plain(cast.send("Cat", "shoot/", target=3, key="a", confirmed="yes"))
    for target in (3, 4):
        page = cast.send("Cat", "shoot/", target=target, key="a", confirmed="yes")
        assert "already gone through" in plain(page)
    cast.send("Cat", text="/shoot Eve", key="b")
    cast.send("Cat", text="/shoot Fay", key="b")
    assert cast.dead == ["Dan", "Eve"]


def test_a_capped_player_can_still_shoot():
    cast = mash(post_cap=1, post_minimum=0)
    cast.say("Cat", "My one post.")
    cast.say("Cat", "/ita Ann")
    assert cast.dead == ["Ann"]


def test_a_shot_after_the_window_is_refused_though_no_sweep_has_come():
    cast = mash()
    later(cast, minutes=59)
    cast.say("Cat", "/shoot Dan")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tests.support.mash.sweep", lambda: None)
        later(cast, minutes=2)
    with pytest.raises(RefusedError, match="No window"):
        cast.say("Eve", "/shoot Ann")


def test_no_page_tells_why_a_shot_missed():
    seen = []
    for seat, edge in [(2, {"aim": -100}), (0, {"shields": 1}), (0, {"immune": 1})]:
        cast = mash()
        many.set_edges(cast.move("Gwen"), [seat], edge)
        cast.send("Cat", "shoot/", target=0, confirmed="yes")
        assert re.search("went against|broke a shield|is immune", cast.text("Gwen", "host/"))
        pages = [
            cast.text(name, path)
            for name, line in (("Ann", "rooms/host-1/"), ("Cat", "rooms/host-3/"))
            for path in ("", "role/", "players/", line)
        ]
        # Times differ from game to game, and the inbox's count grows with each.
        times = r"\w{3} \d+ \w{3},? \d\d:\d\d|\d+ h \d+ min|\d\d:\d\d|Inbox \d*"
        seen.append([re.sub(times, "", page) for page in pages])
    assert "Cat shoots at Ann, and misses" in seen[0][0]
    assert seen[0] == seen[1] == seen[2]


def test_the_story_and_the_exports_hold_each_shot_and_its_draw():
    cast = mash(chance=15)
    cast.say("Cat", "/shoot Dan")
    clock.call_draw(cast.move("Gwen"))
    body = cast.get(None, "export.json").getvalue()
    assert [d["purpose"] for d in json.loads(body)["randomness"]["draws"]] == ["shot"]
    assert "Cat shoots at Dan" in cast.text(None, "story/")
    assert b"Cat shoots at Dan" in cast.get(None, "export.html").getvalue()


def test_a_hit_takes_a_lover_too_and_nobody_shoots_at_a_held_dusk():
    cast = Cast([*ROLES[:7], "lover", "lover"], opening="day", attack_chance=100)
    windows.open_now(cast.move("Gwen"), 100)
    course.hold_dusk(cast.move("Gwen"), 3)
    cast.say("Cat", "/shoot Hal")
    assert cast.dead == ["Hal", "Ivy"]
    cast.reach_deadline()
    assert (cast.phase, "Shoot at" in cast.text("Dan")) == ("Day 1", False)
    assert "Open until" not in cast.text("Dan")
    cast.send("Dan", "shoot/", target=0, confirmed="yes")
    with pytest.raises(RefusedError):
        cast.say("Dan", "/shoot Ann")
    assert cast.dead == ["Hal", "Ivy"]
