import pytest

from games.reading.models import Bookmark, Read
from tests.support.cast import plain


def test_a_link_opens_a_bookmark_form_and_saves_nothing(day):
    day.say("Bob", "I am the doctor")
    assert "I am the doctor" in day.text("Cat", "notes/?bookmark=thread:2")
    assert not Bookmark.objects.exists()


def test_a_bookmark_can_be_kept_changed_and_removed(day):
    day.send("Cat", "notes/", bookmark="thread:1")
    day.send("Cat", "notes/", bookmark="thread:1", note="<b>Odd</b>")
    assert "<b>Odd</b>" in day.text("Cat", "notes/")
    assert day.get("Cat", "notes/?bookmark=thread:1").context["marker"].initial["note"]
    day.send("Dan", "notes/", bookmark="thread:1", remove="yes")
    assert Bookmark.objects.count() == 1
    day.send("Cat", "notes/", bookmark="thread:1", remove="yes")
    assert not Bookmark.objects.exists()


def test_a_bookmark_in_a_lost_room_shows_nothing_of_it(day):
    day.say("Bob", "Poison the well", "mafia")
    assert "Poison the well" in plain(day.send("Ann", "notes/", bookmark="mafia:1", note="Plan"))
    day.vote("Ann", "Cat", "Dan", "Eve", "Fay", "Gus")
    page = day.get("Ann", "notes/").content.decode()
    assert not any(word in page for word in ("Poison", "Plan", "mafia:1", "rooms/mafia"))
    assert day.get("Ann", "notes/?bookmark=mafia:1").status_code == 404


@pytest.mark.parametrize("address", ["mafia:1", "nowhere:1", "thread:9", "thread:x", "", "\0:1"])
def test_a_post_out_of_reach_is_not_bookmarked_and_the_note_comes_back(day, address):
    day.say("Bob", "Poison the well", "mafia")
    response = day.send("Cat", "notes/", bookmark=address, note="My thought")
    assert response.status_code == 422
    assert "no such post" in plain(response)
    assert "My thought" in plain(response)
    assert not Bookmark.objects.exists()


def test_only_their_owner_sees_notes(day):
    day.send("Cat", "notes/", bookmark="thread:1", note="Whisper")
    day.send("Cat", "notes/", **{"seat-0-lean": "mafia", "seat-0-note": "Whisper"})
    assert day.text("Cat", "notes/").count("Whisper") == 2
    for name in ("Ann", "Gwen", "Zed"):
        for path in ("notes/", "notes/?bookmark=thread:1"):
            assert "Whisper" not in day.text(name, path)
    assert "/accounts/login/" in day.get(None, "notes/").url


def test_an_old_tab_saves_only_what_was_changed_in_it(day):
    day.send("Cat", "notes/", **{"seat-0-note": "Newer"})
    old = {"seat-0-note": "Old\r\nnote", "initial-seat-0-note": "Old\r\nnote"}
    day.send("Cat", "notes/", **old, **{"seat-0-lean": "town"})
    assert list(Read.objects.values_list("lean", "note")) == [("town", "Newer")]


@pytest.mark.parametrize(
    ("name", "fields", "message"),
    [
        ("Cat", {"seat-1-note": "x" * 4001}, "A note holds 4,000 characters"),
        ("Cat", {"seat-1-lean": "wolf"}, "Choose a read from the list"),
        ("Cat", {"seat-1-note": "a\0b"}, "Null characters"),
        (None, {}, "You are logged out"),
    ],
)
def test_reads_that_cannot_be_saved_come_back_with_the_reason(day, name, fields, message):
    response = day.send(name, "notes/", **{"seat-0-note": "My thought"}, **fields)
    assert response.status_code == 422
    assert message in plain(response)
    assert "My thought" in plain(response)
    assert not Read.objects.exists()
