"""Staff can rescue a game, but cannot take one over or steer one that they play in."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.refusals import RefusedError
from games.models import Deadline, Game, HostReport, ReadMark
from games.play.clock import clock
from games.play.conduct import conduct
from games.play.hosts import cohosts
from games.play.hosts.handover import ABSENCE, NOTICE
from games.play.seats import seating
from mafiasite.accounts.models import User
from tests.games.entering import FIVE, told
from tests.support.cast import Cast, client_for, plain, user

MINUTE = timedelta(minutes=1)


def make_staff(*names):
    people = [user(name).pk for name in names]
    User.objects.filter(pk__in=people).update(is_staff=True, is_superuser=True)


@pytest.fixture
def cast(db, time_machine):
    """Paused, so that days can pass. Sam is staff, and Zed co-hosts."""
    time_machine.move_to(timezone.now(), tick=False)
    cast = Cast(FIVE)
    cohosts.invite(cast.move("Gwen"), user("Zed").username, runs_clock=False, sees_secrets=False)
    cohosts.accept(cast.move("Zed"))
    clock.pause(cast.move("Gwen"))
    make_staff("Sam")
    return cast


def ask(cast, name="Sam"):
    url = f"/admin/games/game/{cast.id}/handover/"
    return client_for("Sam").post(url, {"name": name, "reason": "Gone for a week."}, follow=True)


def read_the_thread(cast):
    room = cast.game.rooms.get(key="thread")
    ReadMark.objects.create(room=room, user=user("Gwen"), number=room.last_number)


SIGNS_OF_LIFE = {
    "logs in": lambda cast: client_for("Gwen"),
    "posts": lambda cast: cast.say("Gwen", "Still here"),
    "writes to a player": lambda cast: cast.say("Gwen", "Still here", "host-1"),
    "acts": lambda cast: conduct.warn(cast.move("Gwen"), 0, "Mind"),
    "reads": lambda cast: (cast.say("Zed", "Anyone?"), read_the_thread(cast)),
}


@pytest.mark.parametrize("sign", SIGNS_OF_LIFE)
def test_staff_cannot_ask_for_a_new_host_while_the_host_is_about(cast, time_machine, sign):
    time_machine.shift(ABSENCE)
    SIGNS_OF_LIFE[sign](cast)
    time_machine.shift(ABSENCE - MINUTE)
    assert "Gwen has been about in the last 3 days" in plain(ask(cast))
    assert not cast.game.host_offers.exists()
    time_machine.shift(MINUTE)
    assert "They have been asked" in plain(ask(cast))


def test_a_ban_does_not_make_a_host_absent(cast, time_machine):
    cohosts.remove(cast.move("Gwen"), "Zed")
    gwen = user("Gwen")
    gwen.is_active = False
    gwen.save()
    assert "A ban does not shorten that wait" in plain(ask(cast))
    assert not cast.game.host_offers.exists()
    time_machine.shift(ABSENCE)
    assert "They have been asked" in plain(ask(cast))


def test_a_handover_by_staff_is_public_and_waits(cast, time_machine):
    time_machine.shift(ABSENCE)
    assert "a player cannot host" in plain(ask(cast, "Bob"))
    ask(cast)
    assert "Sam, of the site's staff, has asked Sam" in cast.text(None)
    assert all("Gone for a week." in told(name) for name in ("Gwen", "Zed", "Eve"))
    time_machine.shift(NOTICE - MINUTE)
    assert "You can accept from then on" in cast.text("Sam")
    assert "still have time" in plain(cast.send("Sam", "hosting/", answer="accept"))
    assert cast.get("Sam", "rooms/mafia/").status_code == 404
    time_machine.shift(MINUTE)
    cohosts.accept(cast.move("Sam"))
    assert "takes over as host" in told("Eve")
    assert [cast.get(name, "rooms/mafia/").status_code for name in ("Sam", "Gwen")] == [200, 404]


@pytest.mark.parametrize("host", ["Gwen", "Zed"])
def test_any_host_can_stop_a_handover_by_staff(cast, time_machine, host):
    time_machine.shift(ABSENCE)
    ask(cast)
    assert "The site's staff have asked Sam to take over" in cast.text(host, "host/")
    client_for(host).post(f"{cast.url}host/hosts/", {"act": "withdraw", "name": "Sam"})
    assert f"{host} has stopped the handover to Sam" in cast.text(None)
    time_machine.shift(NOTICE)
    with pytest.raises(RefusedError, match="no longer open"):
        cohosts.accept(cast.move("Sam"))


def test_a_host_who_comes_back_keeps_the_game_without_stopping_anything(cast, time_machine):
    time_machine.shift(ABSENCE)
    ask(cast)
    read_the_thread(cast)
    time_machine.shift(NOTICE)
    with pytest.raises(RefusedError, match="Gwen is back"):
        cohosts.accept(cast.move("Sam"))


@pytest.mark.parametrize("left", [False, True])
def test_staff_who_hold_or_held_a_seat_have_no_control_over_that_game(day, left):
    make_staff("Ann")
    conduct.report_host(day.move("Bob"), "I am the cop, and got no result")
    if left:
        seating.force_out(day.move("Gwen"), 0, confirmed=True)
    staff, due_at, posts = client_for("Ann"), day.due_at, len(day.posts())
    soon = timezone.now() + 10 * MINUTE
    game = f"/admin/games/game/{day.id}/"
    for url, fields in {
        f"{game}change/": {"title": "Mine"},
        f"{game}delete/": {"post": "yes"},
        f"{game}handover/": {"name": "Ann", "reason": "Gone"},
        f"/admin/games/deadline/{Deadline.objects.get().pk}/change/": {
            "due_at_0": f"{soon:%Y-%m-%d}",
            "due_at_1": f"{soon:%H:%M}",
        },
    }.items():
        assert staff.post(url, fields).status_code == 403
    for action in ("pause", "delete_selected"):
        sent = {"action": action, "_selected_action": day.id, "post": "yes"}
        staff.post("/admin/games/game/", sent)
    for act in (clock.pause, lambda move: clock.move_deadline(move, soon)):
        with pytest.raises(RefusedError, match="another member of staff"):
            act(day.move("Ann"))
    assert (day.game.title, day.game.paused_at) == ("The Inn", None)
    assert (day.due_at, len(day.posts())) == (due_at, posts)
    page = staff.get(f"{game}change/").text
    assert "_save" not in page
    assert "handover" not in page
    report = f"/admin/games/hostreport/{HostReport.objects.get().pk}/change/"
    assert "the cop" not in staff.get(report, follow=True).text


def test_staff_who_host_an_anonymous_game_are_not_told_who_reported_them(day):
    Game.objects.update(anonymous=True)
    make_staff("Gwen", "Sam")
    conduct.report_host(day.move("Bob"), "You skipped my vote")
    shown = [plain(client_for(n).get("/admin/games/hostreport/")) for n in ("Gwen", "Sam")]
    assert ["Bob" in page for page in shown] == [False, True]


def test_an_unchanged_deadline_is_not_announced_as_moved(day):
    make_staff("Sam")
    due_at, posts = day.due_at, len(day.posts())
    url = f"/admin/games/deadline/{Deadline.objects.get().pk}/change/"
    fields = {"due_at_0": f"{due_at:%Y-%m-%d}", "due_at_1": f"{due_at:%H:%M:%S}"}
    assert "deadline already" in plain(client_for("Sam").post(url, fields, follow=True))
    fields = {"form": "move", "date": f"{due_at:%Y-%m-%d}", "time": f"{due_at:%H:%M}"}
    assert "deadline already" in plain(day.send("Gwen", "host/clock/", **fields))
    assert (day.due_at, len(day.posts())) == (due_at, posts)
