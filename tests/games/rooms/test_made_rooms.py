import re

import pytest

from games.access import Viewer
from games.access.made_rooms import made_rooms
from games.core.refusals import RefusedError
from games.inbox.entries import readable
from games.inbox.models import Letter
from games.play.rooms import making
from games.play.rooms.making import Plan
from games.play.rulings import repairs
from games.play.rulings.undo import undo
from games.play.seats import seating
from games.play.spectators import spectating
from games.play.start.redeal import redeal
from games.table import Table
from mafiasite.accounts.models import User
from tests.support.cast import Cast, client_for, plain, user

pytestmark = pytest.mark.django_db
CAT, DAN, EVE = 2, 3, 4


def make(cast, *seats, **more):
    return making.make(cast.move("Gwen"), Plan("The Lodge", seats, **more))


def change(cast, *seats, with_history=False, **more):
    plan = Plan("The Lodge", seats, **more)
    making.change(cast.move("Gwen"), lodge(cast).id, plan, with_history=with_history)


def lodge(cast):
    return made_rooms(cast.game)[0]


def can_read(cast, name, words):
    """By every way to a post, which must all agree."""
    keys = [part.key for part in lodge(cast).parts]
    api = f"/api/v1{cast.url}posts/?room="
    client = client_for(name)
    ways = [
        [f"{cast.url}rooms/{key}/" for key in keys],
        [f"{cast.url}live/?room={key}&after=0" for key in keys],
        [f"{cast.url}find/?room={key}&q={words.split()[0]}" for key in keys],
        [f"{cast.url}export.json"],
        [f"{cast.url}export.html"],
    ]
    rest = words.partition(" ")[2]  # A search marks the word that it found.
    found = {any(rest in client.get(url).getvalue().decode() for url in way) for way in ways}
    assert len(found) == 1
    assert not cast.game.running or all(client.get(api + key).status_code == 404 for key in keys)
    return found.pop()


def tabs(cast, name):
    return [tab.title for tab in cast.get(name).context["tabs"]]


def test_only_members_and_those_who_know_everything_have_the_room(day, settings):
    settings.MAIL_ENABLED = True
    User.objects.update(email="someone@example.org")
    spectating.watch(day.move("Sam"))
    spectating.ask_for_secrets(day.move("Ida"), confirmed=True)
    spectating.inform(day.move("Gwen"), user("Ida").pk, confirmed=True)
    key = make(day, CAT, DAN)
    day.say("Cat", "Owls at noon, @Dan and @Eve", key)
    for name in ("Dan", "Gwen", "Ida", "Eve", "Sam", None):
        inside = name in ("Dan", "Gwen", "Ida")
        assert can_read(day, name, "Owls at noon") == inside == ("The Lodge" in tabs(day, name))
    assert "You are now in “The Lodge”" in day.text("Dan", "rooms/host-4/")
    assert readable(user("Dan")).filter(text__contains="now in “The Lodge”")
    assert not Letter.objects.filter(kind="line")
    assert "Cat mentioned you in “The Lodge”." in [note.text for note in readable(user("Dan"))]
    assert not readable(user("Eve")).filter(room=key)
    for name in ("Eve", "Ida"):
        with pytest.raises(RefusedError):
            day.say(name, "Hello", key)


def test_whoever_joins_reads_only_what_follows_unless_the_host_says(day):
    first = make(day, CAT, DAN)
    day.say("Cat", "Owls at noon", first)
    change(day, CAT, DAN, EVE)
    day.say("Eve", "Larks at dusk", lodge(day).key)
    assert [can_read(day, name, "Owls at noon") for name in ("Dan", "Eve")] == [True, False]
    assert all(can_read(day, name, "Larks at dusk") for name in ("Dan", "Eve"))
    assert tabs(day, "Dan").count("The Lodge") == 1
    assert "until Day 1" in day.text("Dan", f"rooms/{lodge(day).key}/")
    assert first not in day.get("Eve", f"rooms/{lodge(day).key}/").content.decode()
    with pytest.raises(RefusedError, match="goes on"):
        day.say("Cat", "Too late", first)
    change(day, CAT, DAN, EVE, 5, with_history=True)
    assert [can_read(day, name, "Owls at noon") for name in ("Fay", "Eve")] == [True, False]


def test_whoever_leaves_loses_all_of_it_and_comes_back_as_a_newcomer(day):
    key = make(day, CAT, DAN)
    day.say("Cat", "Owls at noon, @Dan", key)
    change(day, CAT)
    day.say("Cat", "Larks at dusk", key)
    assert "no longer in “The Lodge”" in day.text("Dan", "rooms/host-4/")
    assert not readable(user("Dan")).filter(room=key)
    change(day, CAT, DAN)
    assert not can_read(day, "Dan", "Owls at noon")
    assert not can_read(day, "Dan", "Larks at dusk")


@pytest.mark.parametrize(
    ("hours", "by_day", "at_night"),
    [
        ("always", True, True),
        ("day", True, False),
        ("night", False, True),
        ("closed", False, False),
    ],
)
def test_a_room_keeps_its_hours(day, hours, by_day, at_night):
    def may_write():
        return Viewer(Table(day.game), user("Cat")).why_cannot_post(key) is None

    key = make(day, CAT, hours=hours)
    assert may_write() == by_day
    day.reach_deadline()
    assert may_write() == at_night


def test_the_dead_leave_unless_the_room_keeps_them_and_a_replacement_takes_the_seats_place(day):
    key = make(day, CAT, DAN, EVE)
    repairs.modkill(day.move("Gwen"), DAN)
    day.say("Cat", "Owls at noon", key)
    seating.seat_directly(day.move("Gwen"), EVE, user("Rex").username, confirmed=True)
    assert [can_read(day, n, "Owls at noon") for n in ("Dan", "Eve", "Rex")] == [False, False, True]
    change(day, CAT, DAN, EVE, with_dead=True)
    day.say("Dan", "Boo", lodge(day).key)
    assert not can_read(day, "Dan", "Owls at noon")


@pytest.mark.parametrize("open_rooms", [True, False])
def test_at_the_end_it_closes_and_opens_as_other_chats_do(open_rooms):
    cast = Cast(open_rooms=open_rooms)
    key = make(cast, CAT, DAN)
    repairs.modkill(cast.move("Gwen"), DAN)
    cast.say("Cat", "Owls at noon", key)
    repairs.abandon(cast.move("Gwen"), "Enough")
    assert can_read(cast, "Dan", "Owls at noon")
    assert can_read(cast, None, "Owls at noon") == open_rooms
    assert "The host made the room “The Lodge”. In it: Cat and Dan." in cast.text(None, "story/")
    assert "Made the room “The Lodge”." in cast.text(None, "host-log/")
    with pytest.raises(RefusedError, match="over"):
        cast.say("Cat", "Hello", key)


def test_an_undo_takes_back_what_was_arranged_since(day):
    make(day, CAT, DAN)
    before = making.plan_of(lodge(day))
    day.reach_deadline()
    change(day, CAT, EVE, hours="night")
    change(day, CAT, EVE, 5, hours="night")
    day.say("Eve", "Larks at dusk", lodge(day).key)
    making.make(day.move("Gwen"), Plan("The Loft", [0]))
    asked = plain(day.send("Gwen", "host/repair/undo/", length="1 h"))
    assert "undone too: Made the room “The Loft”." in asked
    undo(day.move("Gwen"), 1)
    assert making.plan_of(lodge(day)) == before
    assert not any(can_read(day, name, "Larks at dusk") for name in ("Dan", "Eve"))
    assert "The Loft" not in tabs(day, "Ann")


def test_a_redeal_ends_every_room(day):
    make(day, CAT)
    redeal(day.move("Gwen"), "A slip")
    assert "The Lodge" not in tabs(day, "Cat") + tabs(day, "Gwen")


def test_the_form_asks_first_keeps_what_was_typed_and_makes_one_room(day):
    sent = {"room_name": "<b>Lodge", "seats": ["2", "3"], "hours": "night", "key": "once"}
    asked = day.send("Gwen", "host/rooms/", **sent)
    assert "Cat and Dan will be told at once of “<b>Lodge”" in plain(asked)
    assert day.game.made_rooms == []
    token = re.search(r'name="agreed" value="(\w+)"', asked.content.decode())[1]
    for _ in range(2):
        page = day.send("Gwen", "host/rooms/", **sent, agreed=token)
    assert "<b>" not in page.content.decode() + day.get("Cat").content.decode()
    assert [making.plan_of(room) for room in made_rooms(day.game)] == [
        Plan("<b>Lodge", [CAT, DAN], "night")
    ]
    assert day.game.log.filter(command__type=making.ACT).count() == 1

    repairs.modkill(day.move("Gwen"), EVE)
    for fields, field, why in [
        ({"room_name": "<B>lodge"}, "room_name", "of that name already"),
        ({"seats": []}, "seats", "at least one member"),
        ({"seats": ["4"]}, "seats", "To add Eve, let the dead stay"),
    ]:
        other = sent | {"room_name": "Loft", "key": ""} | fields
        form = day.send("Gwen", "host/rooms/", **other).context["form"]
        assert why in form.errors[field][0]
        assert form["room_name"].value() == other["room_name"]
