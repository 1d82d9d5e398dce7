"""Beside each choice of a host is the deadline that it leads to, and it is the real one."""

from datetime import UTC, datetime, time, timedelta

import pytest

from games.core.deadlines import sweep
from games.models import Heartbeat, Schedule
from games.play.clock import clock, night, schedule
from tests.support.cast import Cast, client_for, plain


@pytest.fixture
def cast(db, time_machine):
    """Day 1 ends on Wednesday 3 March at 20:00, Night 1 a day later, and Day 2 on Saturday."""
    time_machine.move_to(datetime(2027, 3, 1, 20, tzinfo=UTC), tick=False)
    cast = Cast(start=False)
    schedule.fix_times(cast.move("Gwen"), time(20), time(20))
    cast.fill()
    cast.start()
    return cast


@pytest.fixture
def wait(time_machine):
    def until(moment):
        time_machine.move_to(moment, tick=False)
        Heartbeat.objects.update(swept_at=moment)
        sweep()

    return until


def due(cast):
    return f"{cast.due_at:%a %H:%M}"


@pytest.mark.parametrize(("minutes", "ends"), [(65, "Sat 21:05"), (66, "Sun 20:00")])
def test_a_hold_shows_where_it_puts_the_next_deadline(cast, wait, minutes, ends):
    page = cast.text("Gwen", "host/night/")
    assert "With no wait, Day 2 ends Sat 6 Mar, 20:00 UTC" in page
    assert "After the whole 2 hours, it ends Sun 7 Mar, 20:00 UTC" in page
    assert "if you take over 1 hour 5 minutes." in page
    saved = plain(cast.send("Gwen", "host/night/", form="hold", hold="every", limit="2 h"))
    assert "saved. After the whole wait, Day 2 ends Sun 7 Mar, 20:00 UTC." in saved
    wait(cast.due_at)
    wait(closed := cast.due_at)
    wait(closed + timedelta(minutes=minutes))
    said = {65: "go ahead now, Day 2 ends Sat 6 Mar, 21:05", 66: "you take, Day 2 ends Sun 7 Mar"}
    assert said[minutes] in cast.text("Gwen", "host/night/")
    night.write_story(cast.move("Gwen"), "night 1", "", bring_dawn=True)
    assert due(cast) == ends


def test_a_hold_can_be_tried_out(cast):
    sent = {"form": "hold", "hold": "every", "limit": "1 h", "check": "yes"}
    page = plain(cast.send("Gwen", "host/night/", **sent))
    assert "After the whole 1 hour, it ends Sat 6 Mar, 21:00 UTC" in page
    assert "misses" not in page
    assert Schedule.objects.get().hold == ""


def test_an_open_night_page_learns_that_the_hold_has_begun(cast, wait):
    def regions(name):
        query = {"tab": "host", "next": f"{cast.url}host/rulings/"}
        return client_for(name).get(f"{cast.url}live/", query).json()["regions"]

    night.plan_hold(cast.move("Gwen"), "every", 2)
    wait(cast.due_at)
    assert "Bring dawn" not in regions("Gwen")["night_buttons"]
    wait(cast.due_at)
    assert "Bring dawn" in regions("Gwen")["night_buttons"]
    assert "waits for you" in regions("Gwen")["rulings"]
    assert "rulings" not in regions("Ann")


def test_an_extension_that_puts_the_next_phase_off_by_a_day_asks_first(cast, wait):
    assert "Add over 1 hour 5 minutes, and Night 1 ends Fri 5 Mar" in cast.text("Gwen", "host/")
    result = "Day 1 would end Wed 3 Mar, 22:00 UTC. Night 1 would end Fri 5 Mar, 20:00 UTC."
    for more in ({"check": "yes"}, {}):
        assert result in plain(cast.send("Gwen", "host/extend/", length="2 h", **more))
        assert due(cast) == "Wed 20:00"
    cast.send("Gwen", "host/extend/", length="2 h", confirmed="yes")
    wait(cast.due_at)
    assert due(cast) == "Fri 20:00"
    cast.send("Gwen", "host/extend/", length="24 h")
    assert due(cast) == "Sat 20:00"


def test_a_pause_shows_the_deadline_that_resuming_gives(cast, time_machine):
    assert "Pause for over 1 hour 5 minutes, and Day 1 ends Thu 4 Mar" in cast.text("Gwen", "host/")
    clock.pause(cast.move("Gwen"))
    time_machine.shift(timedelta(hours=2))
    assert "Resume now, and Day 1 ends Thu 4 Mar, 20:00 UTC" in cast.text("Gwen", "host/")
    assert "Day 1 Thu 4 Mar, 20:00 UTC" in cast.text("Gwen", "host/clock/")
    clock.resume(cast.move("Gwen"))
    assert due(cast) == "Thu 20:00"


def test_an_early_end_shows_the_next_deadline(cast, wait):
    wait(cast.due_at - timedelta(hours=30))
    assert "End it now, and Night 1 ends Wed 3 Mar, 20:00 UTC" in cast.text("Gwen", "host/")
    assert "Night 1 would end Wed 3 Mar, 20:00 UTC" in plain(cast.send("Gwen", "host/end-phase/"))
    clock.end_phase(cast.move("Gwen"))
    assert due(cast) == "Wed 20:00"


def test_a_dashboard_opened_during_a_hold_can_extend_once_dawn_has_come(cast, wait):
    def offered():
        live = client_for("Gwen").get(f"{cast.url}live/", {"tab": "host"})
        return 'name="length"' in live.json()["regions"]["extend"]

    night.plan_hold(cast.move("Gwen"), "every", 2)
    wait(cast.due_at)
    wait(cast.due_at)
    assert 'id="extend"' in cast.get("Gwen", "host/").text
    assert not offered()
    wait(cast.due_at)
    assert offered()
