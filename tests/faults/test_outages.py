"""Lost time is given back, and a broken game stops alone."""

from datetime import timedelta
from unittest import mock

import pytest
from django.db import IntegrityError, OperationalError, connection
from django.utils import timezone

from games.core import hooks
from games.core.deadlines import sweep
from games.core.refusals import RefusedError
from games.inbox.models import Kind, Note
from games.models import Heartbeat, LogEntry, Timer
from games.play.clock import clock
from tests.support.cast import TOWN, Cast, client_for, plain, user

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]

SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)


@pytest.fixture(autouse=True)
def now(time_machine):
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)
    return time_machine


def small():
    return Cast(["mafia_goon", TOWN, TOWN, TOWN])


def leave(cast, left, clock="phase"):
    assert cast.game.deadlines.filter(clock=clock).update(due_at=timezone.now() + left)


def left(cast, clock="phase"):
    return cast.game.deadlines.get(clock=clock).due_at - timezone.now()


def given_back(cast):
    return [post.source for post in cast.posts() if post.name == "Time given back"]


def timer(cast, wait):
    return Timer.objects.create(game=cast.game, kind="unfired", due_at=timezone.now() + wait)


@pytest.mark.parametrize("by_a_move", [False, True])
def test_a_short_outage_is_given_back_only_near_a_deadline(now, by_a_move):
    swallowed, near, far = small(), small(), small()
    leave(swallowed, 30 * SECOND)
    leave(near, 4 * MINUTE)
    waiting = timer(near, HOUR)
    sweep()
    now.shift(90 * SECOND)
    if by_a_move:
        swallowed.vote("Ann", "Cat")
        assert swallowed.votes == {"Cat": "Ann"}
    sweep()
    assert (left(swallowed), left(near)) == (30 * SECOND, 4 * MINUTE)
    assert Timer.objects.get(pk=waiting.pk).due_at == waiting.due_at + 90 * SECOND
    told = ["The site was down for 90 seconds, so this phase gets that time back."]
    assert (given_back(swallowed), given_back(near), given_back(far)) == (told, told, [])
    assert left(far) == 48 * HOUR - 90 * SECOND


@pytest.mark.parametrize("gap", [MINUTE, HOUR])
def test_secret_clocks_and_timers_get_their_time_back_without_a_word_of_their_own(
    classic, now, gap
):
    secret = classic.game.deadlines.exclude(clock="phase").get().clock
    leave(classic, 10 * SECOND, secret)
    waiting = [timer(cast, 10 * SECOND).pk for cast in (classic, Cast(start=False))]
    sweep()
    now.shift(gap)
    sweep()
    assert (left(classic, secret), classic.state.lovers) == (10 * SECOND, ())
    due = Timer.objects.filter(pk__in=waiting).values_list("due_at", flat=True)
    assert list(due) == [timezone.now() + 10 * SECOND] * 2
    assert len(given_back(classic)) == (gap == HOUR)


def test_a_phase_that_ended_before_the_outage_is_not_reopened(day, now):
    sweep()
    leave(day, -SECOND)
    now.shift(HOUR)
    sweep()
    assert (day.phase, left(day), given_back(day)) == ("Night 1", 24 * HOUR, [])


def test_a_sweep_that_works_through_a_long_queue_is_no_outage(now):
    queue, near = [small() for _ in range(4)], small()
    for cast in queue:
        leave(cast, -SECOND)
    leave(near, 2 * MINUTE)

    def slowly(**_):
        now.shift(15 * SECOND)
        assert timezone.now() - Heartbeat.objects.get().swept_at <= 15 * SECOND

    hooks.stepped.connect(slowly)
    try:
        sweep()
    finally:
        hooks.stepped.disconnect(slowly)
    sweep()
    assert [cast.phase for cast in queue] == ["Night 1"] * 4
    assert (left(near), given_back(near)) == (MINUTE, [])


@pytest.mark.parametrize("by_a_move", [False, True])
def test_a_database_that_stalls_at_the_lock_costs_no_phase(day, now, by_a_move):
    leave(day, MINUTE)
    sweep()
    overdue, stalls = timer(day, -SECOND), [HOUR]

    def stall(execute, sql, *rest):
        if "FOR UPDATE" in sql and stalls:
            now.shift(stalls.pop())
            overdue.delete()
        return execute(sql, *rest)

    with connection.execute_wrapper(stall):
        day.vote("Ann", "Cat") if by_a_move else sweep()
    sweep()
    assert (day.phase, left(day), len(given_back(day))) == ("Day 1", MINUTE, 1)


@pytest.mark.parametrize("settled_by", ["the deadline", "the hammer"])
@pytest.mark.parametrize("broken", ["rules_engine.step", "games.core.notices.report"])
def test_a_move_that_meets_a_fault_pauses_the_game_and_keeps_its_text(day, settled_by, broken):
    other = small()
    day.vote("Ann", "Bob", "Cat", "Dan", "Eve")
    if settled_by == "the deadline":
        day.let_pass(hours=49)
    with mock.patch(broken, side_effect=KeyError("mafia_goon")):
        page = day.send("Fay", text="My long case. /vote Ann")
    assert "The game is paused, and whoever runs it has been told" in plain(page)
    assert "My long case. /vote Ann</textarea>" in page.content.decode()
    assert "mafia_goon" not in page.content.decode()
    assert (day.phase, len(day.votes), bool(day.game.paused_at)) == ("Day 1", 4, True)
    assert Note.objects.get(kind=Kind.HOST).user == user("Gwen")
    day.say("Ann", "Private rooms stay open", "mafia")
    other.reach_deadline()
    assert other.phase == "Night 1"

    clock.resume(day.move("Gwen"))
    sweep() if settled_by == "the deadline" else day.vote("Ann", "Fay")
    assert (day.phase, day.dead) == ("Night 1", ["Ann"])


@pytest.mark.parametrize(("error", "halts"), [(IntegrityError, 1), (OperationalError, 0)])
def test_only_a_database_error_that_would_recur_pauses_a_game(day, error, halts):
    with mock.patch("games.core.notices.report", side_effect=error):
        day.reach_deadline()
    sweep()
    assert LogEntry.objects.filter(command__type="Halt").count() == halts
    assert day.phase == ("Day 1" if halts else "Night 1")


def test_a_broken_timer_does_not_shut_a_game_in_sign_up():
    cast = Cast(start=False)
    timer(cast, -SECOND)
    with pytest.raises(RefusedError, match="a fault in the site"):
        cast.fill()
    cast.fill()
    assert (cast.game.signups.count(), cast.game.paused_at) == (9, None)


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (RuntimeError, 500)])
def test_an_error_page_hands_back_the_form_but_never_a_password(day, error, status):
    client = client_for("Cat")
    client.raise_request_exception = False
    with mock.patch("games.pages.frame.base.look_at", side_effect=error):
        page = client.post(day.url, {"text": "<b>Mine</b>", "key": "abc"})
        private = client.post(day.url, {"text": "Mine", "password": "hush"})
    assert page.status_code == private.status_code == status
    assert "&lt;b&gt;Mine&lt;/b&gt;</textarea>" in page.content.decode()
    assert 'name="key" value="abc"' in page.content.decode()
    assert "hush" not in private.content.decode()
