"""A host's edits, the opening post and the index."""

import json

import pytest

from games.core.refusals import RefusedError
from games.markup.redact import TRACE
from games.models import Version
from games.play.conduct import editing
from games.play.thread import index, misquotes
from games.play.thread.quotes import quote
from tests.games.repairing import agree
from tests.support.cast import Cast, client_for, plain


def edit(cast, post, text, seen=0, by="Gwen", **more):
    path = f"rooms/{post.room.key}/{post.number}/edit/"
    reply = cast.send(by, path, text=text, edits_seen=seen, **more)
    post.refresh_from_db()
    return reply


def hide(cast, post):
    agree(cast, f"rooms/thread/{post.number}/hide/", do="hide")


@pytest.mark.both_databases
def test_an_edit_reaches_every_way_of_reading_and_keeps_the_old_words(day):
    post = day.say("Gwen", "The zebra sleeps").post
    assert "zebra" in day.text("Ann")
    edit(day, post, "The **walrus** sleeps")
    for page in (
        "",
        "find/?q=sleeps",
        "export.json",
        "export.html",
        "live/?room=thread&revision=0",
    ):
        shown = day.get("Ann", page).getvalue()
        assert (b"walrus" in shown, b"zebra" in shown) == (True, False), page
    assert "sleeps" not in day.text("Ann", "find/?q=zebra")
    assert client_for(None).get(f"/api/v1{day.url}posts/").json()["posts"][-1]["edited_at"]
    history = f"rooms/thread/{post.number}/history/"
    assert history in day.get(None).text
    assert "The zebra sleeps" in day.text(None, history)
    assert f"Edited post #{post.number} by Gwen." in day.text("Gwen", "host-log/")


def test_nobody_edits_a_player_s_post_or_a_notice(day):
    vote = day.say("Ann", "/vote Cat").post
    for name in ("Ann", "Gwen"):
        for number in (1, vote.number):
            with pytest.raises(RefusedError, match="only their own"):
                editing.edit_post(day.move(name), "thread", number, "/vote Bob", 0)
    assert "/edit/" not in day.get("Ann").text
    assert not Version.objects.exists()


def test_a_second_tap_saves_once_and_a_stale_tab_is_handed_back(day):
    post = day.say("Gwen", "One").post
    for key in ("a" * 32, "a" * 32, "b" * 32):
        edit(day, post, "Two", key=key)
    assert [version.source for version in post.versions.all()] == ["One"]
    stale = edit(day, post, "Three")
    assert post.source == "Two"
    assert all(words in plain(stale) for words in ("edited after you opened", "Three", "Two"))
    assert 'name="edits_seen" value="1"' in stale.text
    edit(day, post, "Three", seen=1)
    assert post.source == "Three"


def test_a_preview_saves_nothing(day):
    post = day.say("Gwen", "One").post
    assert "<em>Two</em>" in edit(day, post, "*Two*", preview="yes").text
    assert (post.source, post.edited_at) == ("One", None)


def test_an_edit_cannot_change_what_was_rolled(day):
    post = day.say("Gwen", "Who?\n/pick Ann, Bob").post
    assert "cannot add, change or remove" in plain(edit(day, post, "Who?\n/pick Ann, Cat"))
    count = len(day.posts())
    edit(day, post, "Who goes first?\n/pick Ann, Bob")
    assert ("first" in post.source, len(day.posts())) == (True, count)


def test_a_quote_of_the_old_words_stays_and_a_new_one_says_so(day):
    post = day.say("Gwen", "Dusk is at six").post
    old = quote(post, "thread")
    before = day.say("Ann", old + "Noted").post
    edit(day, post, "Dusk is at seven")
    before.refresh_from_db()
    assert ("six" in before.html, "misquote" in before.html) == (True, False)
    assert misquotes.EARLIER in day.say("Bob", old + "Really?").post.html
    assert misquotes.CHANGED in day.say("Bob", old.replace("six", "ten")).post.html
    assert "misquote" not in day.say("Cat", quote(post, "thread")).post.html


def test_the_history_of_a_private_post_stays_in_its_room(day):
    secret = "The doctor is standing by the door"
    post = day.say("Gwen", secret, room="mafia").post
    edit(day, post, "Never mind")
    history = f"rooms/mafia/{post.number}/history/"
    assert secret in day.text("Bob", history)
    assert day.get("Eve", history).status_code == 404
    with pytest.raises(RefusedError, match="private room"):
        day.say("Bob", f"> {secret}")
    public = day.say("Gwen", "Hello").post
    assert "private room" in plain(edit(day, public, quote(post, "mafia")))


def test_hiding_takes_the_history_with_it(day):
    post = day.say("Gwen", "zebra").post
    edit(day, post, "walrus")
    hide(day, post)
    assert day.get("Ann", f"rooms/thread/{post.number}/history/").status_code == 404
    assert "/history/" not in day.get("Ann").text
    assert "Show it again" in plain(edit(day, post, "otter", seen=1))
    day.send("Gwen", f"rooms/thread/{post.number}/hide/", do="show")
    post.refresh_from_db()
    assert post.source == "walrus"


def test_no_version_shows_a_quote_of_a_hidden_post(day):
    bad = day.say("Ann", "zebra").post
    quoting = quote(bad, "thread")
    post = day.say("Gwen", quoting + "One").post
    edit(day, post, quoting + "Two")
    hide(day, bad)
    assert "which is hidden" in plain(edit(day, post, quoting + "Three", seen=1))
    edit(day, post, "Three", seen=1)
    history = day.text("Eve", f"rooms/thread/{post.number}/history/")
    assert ("zebra" in history, history.count(TRACE)) == (False, 2)
    day.send("Gwen", f"rooms/thread/{bad.number}/hide/", do="show")
    post.refresh_from_db()
    assert post.source == "Three"


def test_the_opening_post_is_edited_in_play_and_open_pages_follow(day):
    day.send("Gwen", "opening/edit/", text="A zebra\r\ninn", edits_seen=0)
    day.send("Gwen", "opening/edit/", text="A [color=red]walrus[/color] inn", edits_seen=1)
    assert "edited after" in plain(day.send("Gwen", "opening/edit/", text="Late", edits_seen=1))
    for page in ("", "opening/", "export.html"):
        assert b'<span class="ink-red">walrus' in day.get(None, page).getvalue()
    assert "A zebra" in day.text(None, "opening/history/")
    assert "walrus" in day.get("Ann", "live/?room=thread&opening=1").json()["regions"]["opening"]
    assert "opening" not in day.get("Ann", "live/?room=thread&opening=2").json()["regions"]
    too_long = day.send("Gwen", "opening/edit/", text="a" * 20_001, edits_seen=2)
    assert "a" * 20_001 in too_long.text
    assert Version.objects.count() == 2


def test_the_settings_leave_the_opening_post_alone(db):
    cast = Cast(start=False)
    cast.send("Gwen", "opening/edit/", text="Snow", edits_seen=0)
    cast.send("Gwen", "host/change/", title="The Barn", setup="cop13")
    assert (cast.game.title, cast.game.description) == ("The Barn", "Snow")
    assert "Edited" not in cast.text(None)


def test_the_index_lists_marked_posts_in_order_but_no_hidden_one(day):
    case = day.say("Ann", "My case").post
    day.send("Gwen", f"index/{case.number}/", title="Ann's <case>")
    for _ in range(2):
        day.send("Gwen", "index/1/", title="It begins")
    assert index.entries(day.game) == [(1, "It begins"), (case.number, "Ann's <case>")]
    assert "&lt;case&gt;" in day.get(None).text
    assert day.text("Gwen", "host-log/").count("Put post #1 in the index") == 1
    assert "now listed as “It begins”" in plain(day.send("Gwen", "index/1/", title="Stale"))
    revision = day.game.opening_revision
    hide(day, case)
    assert day.game.opening_revision > revision
    exported = json.loads(day.get(None, "export.json").getvalue())
    assert "case>" not in json.dumps(exported)
    assert "It begins" in json.dumps(exported)
    day.send("Gwen", "index/1/", title="It begins", seen="It begins", remove="yes")
    assert index.entries(day.game) == []


def test_flavour_is_drawn_on_the_card_and_the_flip(db):
    cast = Cast(start=False)
    cast.send("Gwen", "host/flavour/", name_doctor="Leech", text_doctor="[b]Old[/b] <i> :eyes:")
    cast.fill()
    cast.start()
    doctor = next(p.name for p in cast.game.players.all() if cast.state.card(p.seat) == "doctor")
    drawn = "<strong>Leech</strong>: <strong>Old</strong> &lt;i&gt; 👀"
    for page in ("role/", "export.html"):
        assert drawn in cast.get(doctor, page).getvalue().decode()
    if cast.state.phase.kind == "night":
        cast.reach_deadline()
    others = [player.name for player in cast.game.players.all() if player.name != doctor]
    cast.vote(doctor, *others[: (len(others) + 1) // 2 + 1])
    assert drawn in cast.get(None).text
