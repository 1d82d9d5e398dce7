"""A game starts when it is full, or at a set time."""

from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from games.core.deadlines import sweep
from games.core.refusals import RefusedError
from games.inbox.models import Note
from games.models import Game, Heartbeat, Timer
from games.play.signups import admission, hydras, signups
from games.play.start import by_itself, dealing, hosting
from tests.support.cast import TOWN, Cast, plain, user
from tests.support.races import at_once

pytestmark = pytest.mark.django_db

ROLES = ["mafia_goon", *[TOWN] * 3]


def table(joined=3, *, hours=None, when_full=False, **entry):
    cast = Cast(ROLES, start=False)
    for name in cast.names[:joined]:
        signups.join(cast.move(name))
    admission.change_entry(cast.move("Gwen"), admission.JoiningRules(**entry))
    at = hours and timezone.now() + timedelta(hours=hours)
    by_itself.plan_start(cast.move("Gwen"), at=at, when_full=when_full)
    return cast


def time_comes():
    Timer.objects.update(due_at=timezone.now() - timedelta(seconds=1))


def told(name):
    return " ".join(Note.objects.filter(user__username=name).values_list("text", flat=True))


def test_the_last_seat_starts_the_game_and_a_backup_does_not():
    cast = table(when_full=True)
    assert "Whoever takes the last seat starts it" in cast.text(None)
    assert "starts by itself as soon as it is full" in told("Ann")
    signups.join(cast.move("Bea"), backup=True)
    assert cast.game.in_signup
    assert "Day 1" in plain(cast.send("Dan", "join/"))
    assert cast.game.log.get(command__type="Start").user is None
    assert "The game has begun" in told("Gwen")


def test_only_the_last_joiner_is_taken_away_from_the_signup_thread():
    cast = table(joined=2, when_full=True)
    thread = f"{cast.url}rooms/signup/"
    assert cast.send("Cat", "join/", next=thread).redirect_chain == [(thread, 302)]
    assert cast.send("Dan", "join/", next=thread).redirect_chain == [(cast.url, 302)]


def test_an_approval_that_fills_the_table_deals_and_waits_for_confirmations():
    cast = table(when_full=True, needs_approval=True, confirms_roles=True, anonymous=True)
    signups.join(cast.move("Dan"))
    assert cast.game.in_signup
    signups.approve(cast.move("Gwen"), "Dan")
    assert cast.game.confirming


@pytest.mark.both_databases
def test_a_leaver_and_the_last_joiner_never_both_succeed_in_a_started_game(transactional_db):
    cast = table(when_full=True)
    joining, leaving = cast.move("Dan"), cast.move("Ann")
    joined, left = at_once(lambda: signups.join(joining), lambda: signups.leave(leaving))
    assert joined is None
    assert (cast.game.running, cast.game.signups.count()) == ((True, 4) if left else (False, 3))


@pytest.mark.both_databases
def test_a_full_table_waits_for_its_time_and_a_late_leaver_stays():
    cast = table(hours=5, when_full=True)
    signups.join(cast.move("Dan"))
    assert cast.game.in_signup
    time_comes()
    with pytest.raises(RefusedError, match="has begun"):
        signups.leave(cast.move("Ann"))
    assert cast.game.running


@pytest.mark.parametrize("when_full", [False, True])
def test_a_short_table_stays_open_and_everyone_is_told(when_full):
    cast = table(hours=5, when_full=when_full)
    time_comes()
    sweep()
    assert "needs 1 more player" in told("Gwen")
    assert "could not start at its set time" in told("Ann")
    signups.join(cast.move("Dan"))
    assert cast.game.running == when_full


@pytest.mark.parametrize("anonymous", [False, True])
def test_a_full_table_waits_so_that_the_last_to_join_can_form_a_hydra(anonymous):
    cast = table(when_full=True, hydras=True, anonymous=anonymous)
    hydras.invite(cast.move("Ann"), str(user("Yan")), "Pair")
    signups.join(cast.move("Dan"))
    assert all("hydras can form until then" in told(name) for name in ("Dan", "Yan", "Gwen"))
    assert "The table is full. The game starts by itself on" in cast.text(None)
    hydras.invite(cast.move("Dan"), str(user("Zoe")), "Twins")
    hydras.accept(cast.move("Zoe"), "Dan")
    time_comes()
    sweep()
    assert cast.game.running
    assert len(cast.game.players.get(user__username="Dan").user_ids) == 2


def test_a_leaver_ends_the_wait_for_hydras_and_the_next_joiner_gets_a_whole_one():
    cast = table(when_full=True, hydras=True)
    signups.join(cast.move("Dan"))
    signups.leave(cast.move("Ann"))
    time_comes()
    sweep()
    assert "could not start" not in told("Gwen")
    signups.join(cast.move("Eve"))
    assert cast.game.in_signup
    assert by_itself.waits_for_hydras_until(cast.game) > timezone.now() + timedelta(hours=1)
    by_itself.plan_start(cast.move("Gwen"), at=None, when_full=False)
    assert not Timer.objects.exists()


def test_a_fault_in_the_deal_keeps_the_joiner_and_tells_the_host():
    cast = table(when_full=True)
    with mock.patch.object(dealing, "deal", side_effect=KeyError):
        signups.join(cast.move("Dan"))
    assert (cast.game.signups.count(), cast.game.players.count()) == (4, 0)
    assert "could not start by itself" in told("Gwen")
    hosting.start_game(cast.move("Gwen"))


def test_starting_by_hand_drops_the_set_time():
    cast = table(4, hours=5)
    hosting.start_game(cast.move("Gwen"))
    assert by_itself.starts_at(cast.game) is None


@pytest.mark.parametrize(("hours", "moved"), [(-1, True), (5, False)])
def test_an_outage_moves_only_a_start_that_fell_in_it(hours, moved):
    cast = table(4, hours=hours)
    before = by_itself.starts_at(cast.game)
    Heartbeat.objects.create(pk=1, swept_at=timezone.now() - timedelta(hours=3))
    sweep()
    assert cast.game.in_signup
    assert round((by_itself.starts_at(cast.game) - before) / timedelta(hours=1)) == 3 * moved


def test_roles_by_hand_and_a_start_by_itself_exclude_each_other():
    cast = table(when_full=True)
    with pytest.raises(RefusedError, match="starts by itself"):
        admission.change_entry(cast.move("Gwen"), admission.JoiningRules(assigns_roles=True))
    Game.objects.update(starts_when_full=False, assigns_roles=True)
    with pytest.raises(RefusedError, match="by hand"):
        by_itself.plan_start(cast.move("Gwen"), at=None, when_full=True)


def test_the_form_reads_the_hosts_own_clock_and_names_a_bad_time():
    cast = table()
    host = cast.game.owner
    host.time_zone = "Asia/Tokyo"
    host.save()
    day = timezone.now().date() + timedelta(days=3)
    faults = {"": "Choose the time", "soon": "Write a date", "2001-01-01T10:00": "has passed"}
    for at, fault in (faults | {"9999-12-31T23:59": "next 90 days"}).items():
        assert fault in plain(cast.send("Gwen", "host/start-plan/", how="time", at=at))
    cast.send("Gwen", "host/start-plan/", how="time", at=f"{day}T20:00")
    assert by_itself.starts_at(cast.game).isoformat() == f"{day}T11:00:00+00:00"
    assert "it waits for the host" in cast.text("Ann")
