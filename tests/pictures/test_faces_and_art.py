"""Avatars and profiles, an alias's face, and the host's banner and role art."""

import re
from base64 import b64encode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.core.locked_game import render_for_all
from games.models import Picture
from games.play.clock import clock
from games.play.rulings import repairs
from games.play.signups import admission
from tests.support.cast import NAMES, TOWN, Cast, client_for, plain, user
from tests.support.pictures import give_art, plain_picture, posted, set_profile, who_sees
from tests.support.theme import Themed

pytestmark = pytest.mark.django_db


def page(cast, name, path=""):
    return cast.get(name, path).getvalue().decode()


def avatar_of(name):
    return f"/pictures/{user(name).avatar}/small/"


def art_url(cast, use, subject):
    return f"/pictures/{cast.game.art[use][subject]['id']}/"


def test_a_profile_shows_on_its_page_and_beside_posts_old_and_new(day):
    day.say("Cat", "Before")
    profile = set_profile("Cat", pronouns="she/they", about="<b>Tea</b>\r\nand owls")
    after = day.say("Cat", "After").post
    pushed = render_for_all("games/thread/post.html", post=after, slug="inn", room_key="thread")
    assert "she/they" in pushed
    assert "&lt;b&gt;Tea&lt;/b&gt;<br>and owls" in profile.content.decode()
    first = avatar_of("Cat")
    for path in ("", "find/?q=before", "live/?room=thread&after=0"):
        assert first in page(day, None, path)
        assert "she/they" in page(day, None, path)
    reply = client_for("Dan").get(first)
    assert ("immutable" in reply["Cache-Control"], reply.get("Vary")) == (True, None)
    set_profile("Cat", plain_picture("blue"))
    assert (who_sees(first, None), who_sees(avatar_of("Cat"), None)) == ([], [None])
    client_for("Cat").post("/profile/", {"remove": "on"})
    assert (user("Cat").avatar, Picture.objects.count()) == (None, 0)


def test_a_refused_profile_keeps_what_was_typed_and_the_old_avatar():
    set_profile("Cat")
    before = user("Cat").avatar
    assert "not a picture" in (text := plain(set_profile("Cat", b"words", about="Tea and owls")))
    assert "Tea and owls" in text
    assert "Use letters" in plain(set_profile("Cat", pronouns="#1 \u202efan"))
    assert user("Cat").avatar == before


def test_the_dead_cannot_speak_through_a_new_face(day):
    set_profile("Fay", pronouns="she/her")
    day.say("Fay", "Hello")
    assert avatar_of("Fay") in page(day, "Cat")
    set_profile("Fay", plain_picture("blue"), pronouns="vote/Ann")
    repairs.modkill(day.move("Gwen"), day.seat("Fay"))
    assert avatar_of("Fay") not in page(day, "Cat")
    assert "vote/Ann" not in page(day, "Cat")


def test_the_dead_can_add_nothing_to_their_profile_until_the_game_ends(day):
    def save(**fields):
        sent = {"pronouns": "she/her", "about": "Owls"} | fields
        return plain(client_for("Fay").post(reverse("edit_profile"), sent, follow=True))

    save()
    repairs.modkill(day.move("Gwen"), day.seat("Fay"))
    refusal = save(about="Vote Ann")
    assert "You are dead in" in refusal
    assert "Vote Ann" in refusal
    assert "You are dead in" in save(pronouns="vote/Ann")
    assert "You are dead in" in plain(set_profile("Fay", plain_picture("blue")))
    fay = user("Fay")
    assert (fay.pronouns, fay.about, fay.avatar) == ("she/her", "Owls", None)
    save(about="")
    assert user("Fay").about == ""
    clock.call_draw(day.move("Gwen"))
    save(about="It was Ann")
    assert user("Fay").about == "It was Ann"


def test_a_new_face_waits_for_its_wearers_next_words(day):
    day.say("Fay", "Hello")
    day.reach_deadline()
    set_profile("Fay", pronouns="I am the cop")
    for path in ("", "find/?q=hello", "export.html"):
        assert "I am the cop" not in page(day, "Cat", path)
    day.reach_deadline()
    day.say("Fay", "/vote Dan")
    assert "I am the cop" not in page(day, "Cat")
    day.say("Fay", "Good morning")
    assert page(day, "Cat").count("I am the cop") == 3


def test_whoever_may_post_only_emoji_cannot_speak_through_pronouns():
    roles = ["mafia", "commissar", *["citizen"] * 5, "maniac"]
    cast = Cast(roles, "city", opening="night", maniac_strangles=True)
    cast.act("Hal", "strangle", "Cat")
    cast.reach_deadline()
    set_profile("Cat", pronouns="Hal did it")
    post = cast.say("Cat", "🙂").post
    pushed = render_for_all("games/thread/post.html", post=post, slug="inn", room_key="thread")
    assert "Hal did it" not in page(cast, "Dan") + pushed


def test_pronouns_cannot_pass_for_a_hosts_badge():
    assert "own label" in plain(set_profile("Cat", pronouns="HOST"))


def test_a_saved_game_holds_each_avatar_once(day):
    set_profile("Cat", pronouns="she/they")
    for _ in range(3):
        day.say("Cat", "Hello")
    saved = page(day, None, "export.html")
    assert saved.count(b64encode(client_for(None).get(avatar_of("Cat")).content).decode()) == 1
    assert (saved.count('<use href="#face-'), saved.count("she/they")) == (2, 3)


def test_an_alias_has_the_hosts_picture_or_a_pattern():
    cast = Cast(start=False)
    admission.change_entry(cast.move("Gwen"), admission.JoiningRules(anonymous=True))
    give_art(cast, "alias:Alder")
    cast.fill()
    cast.start()
    for name in NAMES:
        cast.say(name, "Hello")
    assert page(cast, None, "export.html").count('opacity=".7"') == len(NAMES) - 1
    thread = page(cast, None)
    assert thread.count(art_url(cast, "alias", "Alder")) == 1
    assert len(set(re.findall(r'opacity=".7" d="([^"]+)"', thread))) == len(NAMES) - 1


def test_a_pages_queries_do_not_grow_with_faces_or_pictures(day):
    def queries():
        found = []
        for path in ("", "find/?q=hello"):
            client = client_for("Cat")
            with CaptureQueriesContext(connection) as made:
                client.get(day.url + path)
            found.append(len(made))
        return found

    day.say("Ann", "Hello")
    before = queries()
    give_art(day, "banner:")
    for name in NAMES[3:]:
        set_profile(name, pronouns="they/them")
        posted(day, name)
        day.say(name, "Hello")
    assert queries() == before


def test_a_banner_is_set_described_and_removed_by_the_host_alone(day):
    assert give_art(day, "banner:", by="Cat").status_code == 404
    give_art(day, "banner:", alt="An inn")
    url = art_url(day, "banner", "")
    day.send("Gwen", "host/art/", place="banner:", alt="An inn at dusk")
    assert f'src="{url}small/" alt="An inn at dusk"' in page(day, None)
    assert "not a picture" in plain(give_art(day, "banner:", b"words"))
    day.send("Gwen", "host/art/", place="banner:", remove="yes")
    assert not Picture.objects.exists()


def test_role_art_is_on_its_card_and_is_public_only_after_its_flip(day):
    give_art(day, "role:Doctor", alt="A stethoscope")
    url = art_url(day, "role", "Doctor")
    assert who_sees(url, "Cat", "Dan", "Gwen", None) == ["Gwen"]
    assert who_sees(f"{day.url}role/art/", "Cat", "Dan", "Gwen", None) == ["Cat"]
    for path in ("role/", "export.html"):
        assert "A stethoscope" in page(day, "Cat", path)
        assert url not in page(day, "Cat", path)
    repairs.modkill(day.move("Gwen"), day.seat("Cat"))
    give_art(day, "role:Doctor", plain_picture("blue"))
    assert f'src="{url}small/" alt="A stethoscope"' in page(day, None)
    assert who_sees(url, "Dan", None) == ["Dan", None]
    assert who_sees(art_url(day, "role", "Doctor"), "Dan", None) == []


def test_a_flip_that_shows_only_a_side_shows_no_art():
    cast = Cast(flip="side")
    give_art(cast, "role:Doctor")
    repairs.modkill(cast.move("Gwen"), cast.seat("Cat"))
    assert "/pictures/" not in page(cast, None)
    assert who_sees(art_url(cast, "role", "Doctor"), "Dan") == []


def test_a_false_card_or_flip_has_the_false_roles_art():
    roles = ["mafia_goon", "cop", "naive_cop", f"miller_flips_as_{TOWN}", *[TOWN] * 4]
    cast = Cast(roles)
    for role, colour in zip(roles[1:5], ("red", "blue", "green", "white"), strict=True):
        name = cast.state.rules.roles[role].name
        give_art(cast, f"role:{name}", plain_picture(colour), alt=f"Art in {colour}")
    assert cast.get("Bob", "role/art/").content == cast.get("Cat", "role/art/").content
    assert "Art in red" in page(cast, "Cat", "role/")
    repairs.modkill(cast.move("Gwen"), cast.seat("Dan"))
    assert re.findall(r"Art in (\w+)", page(cast, None)) == ["white"]


def test_two_roles_of_one_name_have_one_art():
    cast = Themed(["mafia_goon", "sleuth", "fool", *[TOWN] * 5])
    assert page(cast, "Gwen", "host/art/").count(">Sleuth</option>") == 1
    give_art(cast, "role:Sleuth", alt="A lens")
    assert all("A lens" in page(cast, name, "role/") for name in ("Bob", "Cat"))
