from datetime import timedelta

from icalendar import Calendar

from games.models import Game
from games.play.clock import clock
from mafiasite.accounts.models import User
from tests.support.cast import client_for


def address(name, **fields):
    page = client_for(name).post("/inbox/calendar/", fields, follow=True)
    return page.context["calendar_url"].removeprefix("https://mafia.example.org")


def entries(path):
    response = client_for(None).get(path)
    assert response.headers["Content-Type"].startswith("text/calendar")
    return Calendar.from_ical(response.content).walk("VEVENT")


def test_the_calendar_follows_the_public_deadline_alone(day):
    path = address("Cat")
    day.game.deadlines.create(clock="grace", due_at=day.due_at - timedelta(hours=1))
    (before,) = entries(path)
    assert (before["summary"], before.start) == ("The Inn: Day 1 ends", day.due_at)
    clock.extend(day.move("Gwen"), 2)
    (after,) = entries(path)
    assert (after["uid"], after.start) == (before["uid"], day.due_at)
    clock.pause(day.move("Gwen"))
    assert entries(path) == []


def test_only_the_living_and_the_host_have_the_deadline(day):
    day.vote("Ivy", "Ann", "Bob", "Cat", "Dan", "Eve")
    assert [len(entries(address(name))) for name in ("Ann", "Gwen", "Ivy", "Zed")] == [1, 1, 0, 0]


def test_an_address_dies_when_it_is_reset_or_switched_off_or_its_user_is_banned(day, client):
    first, second, banned = address("Cat"), address("Cat"), address("Dan")
    assert client.get(second).status_code == 200
    assert address("Cat", off="") == ""
    User.objects.named("Dan").update(is_active=False)
    for path in (first, second, banned, "/calendar/.ics"):
        assert client.get(path).status_code == 404


def test_a_title_cannot_add_to_the_calendar(day):
    Game.objects.update(title="A;b,c\r\nEND:VEVENT\r\nBEGIN:VEVENT")
    (entry,) = entries(address("Cat"))
    assert entry["summary"] == "A;b,c END:VEVENT BEGIN:VEVENT: Day 1 ends"


def test_a_calendar_with_no_deadline_still_has_the_component_that_the_standard_asks_for(day):
    calendar = Calendar.from_ical(client_for(None).get(address("Zed")).content)
    (zone,) = calendar.subcomponents
    assert zone.to_tz().utcoffset(day.due_at.replace(tzinfo=None)) == timedelta()
    assert {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"} <= set(zone.standard[0])
