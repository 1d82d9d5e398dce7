"""An outage is not play time."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.actions import notices, timekeeping
from games.actions.faults import DATABASE_DOWN
from games.actions.write import Write
from games.models import Deadline, Game, Heartbeat, Timer
from rules_engine.game.state import PHASE_CLOCK
from rules_engine.text.words import counted, duration

logger = logging.getLogger(__name__)

# Every phase gets back a gap of this length.
OUTAGE = timedelta(minutes=5)
# A shorter one matters only near a deadline. The web process takes over from Celery in less.
SHORT_OUTAGE = timedelta(seconds=20)
NEAR = timedelta(minutes=5)


def beat(via: str) -> datetime:
    """Notes that the site is up, without ever writing over a gap. Returns when it was."""
    now = timezone.now()
    heartbeat, _ = Heartbeat.objects.get_or_create(pk=1, defaults={"swept_at": now, "via": via})
    if heartbeat.swept_at < now - SHORT_OUTAGE:
        make_up_for_outage()
        Heartbeat.objects.update(via=via)
        return timezone.now()
    # Only if it is unchanged: a process that has stalled here must not set the time back.
    Heartbeat.objects.filter(swept_at=heartbeat.swept_at).update(swept_at=now, via=via)
    return now


def make_up_for_outage() -> None:
    """Locks the heartbeat and then each game, so never call it while holding a game's lock."""
    stale = Heartbeat.objects.filter(swept_at__lt=timezone.now() - SHORT_OUTAGE)
    if not stale.exists():
        return
    with transaction.atomic():
        heartbeat = stale.select_for_update().first()
        if heartbeat is None:
            return
        _give_back(heartbeat.swept_at, timezone.now())
        heartbeat.swept_at = timezone.now()
        heartbeat.save(update_fields=["swept_at"])


def _give_back(since: datetime, now: datetime) -> None:
    gap = now - since
    later = F("due_at") + gap
    # What fell due before the gap lost nothing. A paused game gets its time back when it resumes.
    open_then = {"due_at__gt": since, "game__paused_at": None}
    deadlines, timers = Deadline.objects.filter(**open_then), Timer.objects.filter(**open_then)
    # The public clock alone decides who is told: any other can depend on a role.
    phases = deadlines.filter(clock=PHASE_CLOCK, game__status=Game.Status.RUNNING)
    near = {"due_at__lte": now + NEAR} if gap < OUTAGE else {}
    told = phases.filter(**near).values("game_id")
    others = [rows.filter(**near).exclude(game__in=told) for rows in (deadlines, timers)]
    games = list(Game.objects.filter(pk__in=told).values_list("pk", flat=True))
    for rows in others:
        rows.update(due_at=later)
    locked = Game.objects.filter(pk__in=games, paused_at=None).select_for_update()
    for game in locked.order_by("pk").iterator():
        for rows in (deadlines, timers):
            rows.filter(game=game).update(due_at=later)
        _tell(Write(game), gap)


def _tell(write: Write, gap: timedelta) -> None:
    write.log({"type": "Outage", "seconds": gap.total_seconds()})
    lost = duration(gap / timedelta(hours=1))
    if gap < timedelta(minutes=2):
        lost = counted(gap.seconds, "second")
    try:
        with transaction.atomic():
            timekeeping.return_to_fixed_time(write, gap)
            text = f"The site was down for {lost}, so this phase gets that time back."
            notices.announce(write, "Time given back", text, with_deadline=True)
            write.send_pushes()
    except DATABASE_DOWN:
        raise
    except Exception:
        # Every write waits on this, so one unreadable game must not stop it.
        logger.exception("Game %s could not be told of the outage", write.game.pk)
