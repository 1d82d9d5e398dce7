"""An outage is not play time, and nor is a change of the machine's clock.

Both show as a jump in the sweep's heartbeat. A clock put forward cannot be told from an outage, so
every jump moves the deadlines by its own length, and one that is corrected cancels out.
"""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.core import notices, timekeeping, wrong_times
from games.core.faults import DATABASE_DOWN
from games.core.locked_game import LockedGame
from games.core.timers import START_TIMER
from games.models import Deadline, Game, Heartbeat, Timer
from rules_engine.game.state import PHASE_CLOCK
from rules_engine.rules.short_days import SHORT_HOURS
from rules_engine.text.words import counted, duration

logger = logging.getLogger(__name__)

# Every phase gets back a gap of this length.
OUTAGE = timedelta(minutes=5)
# A shorter one matters only near a deadline. The web process takes over from Celery in less.
SHORT_OUTAGE = timedelta(seconds=20)
NEAR = timedelta(minutes=5)
SHORT_PHASE = timedelta(hours=SHORT_HOURS)
JUMPS_KEPT = 20


class Jump(NamedTuple):
    since: datetime
    to: datetime

    @property
    def length(self) -> timedelta:
        """Negative if the clock was put back."""
        return self.to - self.since


def beat(via: str) -> datetime:
    """Notes that the site is up, without ever writing over a jump. Returns when it was."""
    heartbeat, _ = Heartbeat.objects.get_or_create(
        pk=1, defaults={"swept_at": timezone.now(), "via": via}
    )
    now = timezone.now()
    if abs(now - heartbeat.swept_at) > SHORT_OUTAGE:
        make_up_for_outage()
        Heartbeat.objects.update(via=via)
        return timezone.now()
    # Only if it is unchanged: a process that has stalled here must not set the time back.
    Heartbeat.objects.filter(swept_at=heartbeat.swept_at).update(swept_at=now, via=via)
    return now


def make_up_for_outage() -> None:
    """Locks the heartbeat and then each game, so never call it while holding a game's lock."""
    now = timezone.now()
    stale = Heartbeat.objects.exclude(swept_at__range=(now - SHORT_OUTAGE, now + SHORT_OUTAGE))
    if not stale.exists():
        return
    with transaction.atomic():
        heartbeat = Heartbeat.objects.select_for_update().get()
        jump = Jump(heartbeat.swept_at, timezone.now())
        if abs(jump.length) <= SHORT_OUTAGE:
            return
        kept = _follow(jump, _jumps(heartbeat))[-JUMPS_KEPT:]
        heartbeat.jumps = [[moment.isoformat() for moment in each] for each in kept]
        heartbeat.swept_at = timezone.now()
        heartbeat.save(update_fields=["swept_at", "jumps"])


def running_since(length: timedelta) -> datetime:
    """The time since which the site has been up for this long."""
    since, heartbeat = timezone.now() - length, Heartbeat.objects.first()
    for jump in reversed(_jumps(heartbeat) if heartbeat else []):
        if jump.to > since:
            since -= max(jump.length, timedelta())
    return since


def _jumps(heartbeat: Heartbeat) -> list[Jump]:
    return [Jump(*map(datetime.fromisoformat, each)) for each in heartbeat.jumps]


def _follow(jump: Jump, earlier: list[Jump]) -> list[Jump]:
    """Returns the jumps that a later one could still correct."""
    if abs(jump.length) < OUTAGE:
        _move_clocks(jump, Q(paused_at=None), was_down=jump.length > timedelta())
        return earlier
    if jump.length > timedelta():
        undone = next((e for e in earlier if e.to < e.since and _cancels(jump, e)), None)
        _move_clocks(jump, Q(paused_at=None), was_down=undone is None)
    elif undone := next((e for e in earlier if e.since <= jump.to < e.to), None):
        # The clock now shows a time that it had skipped, so all that was stored since is wrong.
        paused = list(Game.objects.filter(paused_at__gte=undone.to).values_list("pk", flat=True))
        wrong_times.take_back(undone.to, -jump.length)
        _move_clocks(jump, Q(paused_at=None) | Q(pk__in=paused), was_down=False)
    else:
        _move_clocks(jump, Q(paused_at=None), was_down=False)
    return [each for each in earlier if each != undone] if undone else [*earlier, jump]


def _cancels(jump: Jump, earlier: Jump) -> bool:
    return abs(jump.length + earlier.length) < OUTAGE


def _move_clocks(jump: Jump, which: Q, *, was_down: bool) -> None:
    """A paused game is left out of `which`, since it gets its time back when it resumes."""
    moved, games = F("due_at") + jump.length, Game.objects.filter(which)
    running = Q(game__in=games)
    if jump.length > timedelta():
        running &= Q(due_at__gt=jump.since)  # What fell due before the gap lost nothing.
    deadlines, timers = Deadline.objects.filter(running), Timer.objects.filter(running)
    # A set start keeps its time of day, unless the jump took away its last minutes.
    timers = timers.exclude(kind=START_TIMER, due_at__gt=max(jump) + NEAR)
    # The public clock alone decides who is told: any other can depend on a role.
    phases = deadlines.filter(clock=PHASE_CLOCK, game__status=Game.Status.RUNNING)
    near = {"due_at__lte": max(jump) + NEAR} if abs(jump.length) < OUTAGE else {}
    # In a phase that lasts minutes, every deadline is near.
    short = Q(due_at__lte=F("game__phase__started_at") + SHORT_PHASE)
    told = phases.filter(Q(**near) | short if near else Q()).values("game_id")
    others = [rows.filter(**near).exclude(game__in=told) for rows in (deadlines, timers)]
    to_tell = list(Game.objects.filter(pk__in=told).values_list("pk", flat=True))
    for rows in others:
        rows.update(due_at=moved)
    for game in games.filter(pk__in=to_tell).select_for_update().order_by("pk").iterator():
        for rows in (deadlines, timers):
            rows.filter(game=game).update(due_at=moved)
        _tell(LockedGame(game), jump.length, was_down=was_down)


def _tell(locked: LockedGame, gap: timedelta, *, was_down: bool) -> None:
    locked.log({"type": "Outage" if was_down else "ClockChanged", "seconds": gap.total_seconds()})
    length = duration(abs(gap) / timedelta(hours=1))
    if abs(gap) < timedelta(minutes=2):
        length = counted(abs(gap).seconds, "second")
    heading = "Time given back"
    text = f"The site was down for {length}, so this phase gets that time back."
    if not was_down:
        heading, way = "The site's clock was changed", "forward" if gap > timedelta() else "back"
        text = f"It was put {way} by {length}, and the deadline has been set to match."
    try:
        with transaction.atomic():
            timekeeping.return_to_fixed_time(locked, gap)
            notices.announce(locked, heading, text, with_deadline=not locked.game.paused_at)
            locked.send_pushes()
    except DATABASE_DOWN:
        raise
    except Exception:
        # Every write waits on this, so one unreadable game must not stop it.
        logger.exception("Game %s could not be told of the outage", locked.game.pk)
