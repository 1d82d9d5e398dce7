"""An outage is not play time."""

import logging
from datetime import timedelta

from django.db import Error, transaction
from django.db.models import F
from django.utils import timezone

from games.actions import notices, timekeeping
from games.actions.write import Write
from games.models import Game, Heartbeat, Timer
from rules_engine.text.words import duration

logger = logging.getLogger(__name__)

OUTAGE = timedelta(minutes=5)


def make_up_for_outage() -> None:
    """Locks the heartbeat and then each game, so never call it while holding a game's lock."""
    stale = Heartbeat.objects.filter(swept_at__lt=timezone.now() - OUTAGE)
    if not stale.exists():
        return
    with transaction.atomic():
        heartbeat = stale.select_for_update().first()
        if heartbeat is None:
            return
        gap = timezone.now() - heartbeat.swept_at
        # A paused game gets all its time back when it resumes.
        running = Game.objects.filter(status=Game.Status.RUNNING, paused_at=None)
        for game in running.select_for_update().order_by("pk").iterator():
            game.deadlines.update(due_at=F("due_at") + gap)
            _tell(Write(game), gap)
        Timer.objects.filter(game__paused_at=None).update(due_at=F("due_at") + gap)
        heartbeat.swept_at = timezone.now()
        heartbeat.save(update_fields=["swept_at"])


def _tell(write: Write, gap: timedelta) -> None:
    write.log({"type": "Outage", "seconds": gap.total_seconds()})
    lost = duration(gap / timedelta(hours=1))
    try:
        with transaction.atomic():
            timekeeping.return_to_fixed_time(write, gap)
            text = f"The site was down for {lost}, so this phase gets that time back."
            notices.announce(write, "Time given back", text, with_deadline=True)
            write.send_pushes()
    except Error:
        raise
    except Exception:
        # Every write waits on this, so one unreadable game must not stop it.
        logger.exception("Game %s could not be told of the outage", write.game.pk)
