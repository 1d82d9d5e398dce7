"""The machine's clock is set wrong and then corrected, and no game gains or loses time by it."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from games.core.deadlines import sweep
from games.core.sweeper import sweep_unless_celery_does
from games.inbox import ticks
from games.inbox.models import Note
from games.models import Heartbeat, Timer
from games.play.clock import clock, schedule
from mafiasite.limits import counters
from tests.support.cast import TOWN, Cast

pytestmark = [pytest.mark.django_db, pytest.mark.thorough]

SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)
YEAR = timedelta(days=365)
START = datetime(2027, 3, 1, 20, tzinfo=UTC)
ERRORS = {"a year ahead": YEAR, "2 hours ahead": 2 * HOUR, "2 hours back": -2 * HOUR}
wrong_by = pytest.mark.parametrize("error", ERRORS.values(), ids=ERRORS)


@pytest.fixture(autouse=True)
def now(time_machine):
    time_machine.move_to(START, tick=False)
    return time_machine


@pytest.fixture
def jump(now):
    """The site notices at its next sweep, a second later."""

    def by(length):
        now.shift(length + SECOND)
        sweep()

    sweep()
    return by


@pytest.fixture
def play(now):
    def for_(length):
        now.shift(length)
        Heartbeat.objects.update(swept_at=timezone.now())
        sweep()

    return for_


def small(**options):
    return Cast(["mafia_goon", *[TOWN] * 4], **options)


def at_eight():
    cast = small(start=False)
    schedule.fix_times(cast.move("Gwen"), time(20), time(20))
    cast.fill()
    cast.start()
    return cast


def left(cast):
    return cast.due_at - timezone.now()


@pytest.mark.parametrize("error", [*ERRORS.values(), -YEAR, 30 * MINUTE], ids=str)
def test_a_day_and_its_timers_keep_the_time_that_they_had_left(jump, play, error):
    cast = small()
    Timer.objects.create(game=cast.game, kind="unfired", due_at=START + 10 * HOUR)
    jump(error)
    assert left(cast) == 48 * HOUR
    play(3 * HOUR)
    jump(-error)
    assert (cast.phase, left(cast)) == ("Day 1", 45 * HOUR)
    assert Timer.objects.get(kind="unfired").due_at - timezone.now() == 7 * HOUR


@wrong_by
def test_a_move_that_comes_before_the_next_sweep_is_in_time(jump, now, error):
    cast = small()
    for length, voter in ((error, "Cat"), (-error, "Dan")):
        now.shift(length)
        cast.vote("Ann", voter)
    assert (len(cast.votes), left(cast)) == (2, 48 * HOUR)


@wrong_by
@pytest.mark.parametrize("played", [HOUR, 47 * HOUR + 50 * MINUTE], ids=str)
def test_a_fixed_time_comes_back_to_its_own_day(jump, play, error, played):
    cast = at_eight()
    play(played)
    jump(error)
    play(MINUTE)
    jump(-error)
    assert timedelta() <= cast.due_at - (START + 48 * HOUR) <= 2 * SECOND


@wrong_by
@pytest.mark.parametrize(
    "order",
    [
        "pause jump resume correct",
        "pause jump correct resume",
        "jump pause resume correct",
        "jump pause correct resume",
    ],
)
def test_a_pause_before_between_or_across_the_jumps_adds_only_itself(jump, error, order):
    casts = [small(), at_eight()]
    steps = {
        "pause": lambda: [clock.pause(cast.move("Gwen")) for cast in casts],
        "resume": lambda: [clock.resume(cast.move("Gwen")) for cast in casts],
        "jump": lambda: jump(error),
        "correct": lambda: jump(-error),
    }
    for step in order.split():
        steps[step]()
    assert max(abs(left(cast) - 48 * HOUR) for cast in casts) <= 2 * SECOND


@wrong_by
def test_an_outage_between_the_jumps_or_during_them_is_still_given_back(jump, play, error):
    cast = small()
    jump(error + 10 * MINUTE)
    play(HOUR)
    jump(5 * HOUR)
    play(HOUR)
    jump(-error + 10 * MINUTE)
    assert left(cast) == 46 * HOUR
    jump(3 * HOUR)
    assert left(cast) == 46 * HOUR
    assert "The site was down for 3 hours" in cast.posts()[-1].source


@wrong_by
def test_a_phase_begun_by_the_wrong_clock_keeps_its_length(jump, error):
    cast = small()
    jump(error)
    cast.reach_deadline()
    jump(-error)
    assert (cast.phase, left(cast)) == ("Night 1", 24 * HOUR)


@wrong_by
def test_posts_stay_in_order_and_the_post_minimum_stays_whole(jump, play, error):
    cast = small(post_minimum=10)
    play(HOUR)
    for length in (error, -error):
        cast.say("Cat", "Before")
        jump(length)
        clock.extend(cast.move("Gwen"), 0.01)
        play(MINUTE)
    cast.say("Cat", "After")
    times = [post.created_at for post in cast.posts()]
    assert times == sorted(times)
    assert times[-1] == timezone.now()
    assert cast.game.players.get(name="Dan").posts_owed == 10


def test_a_correction_is_not_announced_as_an_outage(jump):
    cast = small()
    jump(-2 * HOUR)
    jump(2 * HOUR)
    assert [post.source for post in cast.posts()[1:]] == [
        f"It was put {way} by 2 hours, and the deadline has been set to match."
        for way in ("back", "forward")
    ]


def test_the_web_process_takes_over_when_celery_s_last_tick_is_in_the_future(now, settings):
    settings.REDIS_URL = "redis://unused"
    sweep(via="celery")
    now.shift(-2 * HOUR)
    sweep_unless_celery_does()
    assert Heartbeat.objects.get().via == "web"


def test_a_year_that_never_passed_does_not_empty_the_inbox(jump):
    small()
    notes = Note.objects.count()
    jump(YEAR)
    ticks.tick()
    assert Note.objects.count() == notes > 0


def test_a_limit_reached_by_the_wrong_clock_does_not_last_until_that_time_comes(jump):
    jump(YEAR)
    assert counters.add("posts", 60, 99) == (99, 60)
    jump(-YEAR)
    assert counters.add("posts", 60, 1) == (1, 60)
