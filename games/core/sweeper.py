"""The web process's own sweep: always without Redis, and with it whenever Celery falls silent."""

import asyncio
import logging
from collections.abc import Callable
from datetime import timedelta

from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import timezone

from games.core.deadlines import sweep
from games.models import Heartbeat

logger = logging.getLogger(__name__)

TICK_SECONDS = 1
CELERY_SILENCE = timedelta(seconds=10)


async def sweep_forever() -> None:
    await repeat(sweep_unless_celery_does, TICK_SECONDS, logger, "The sweep")


def sweep_unless_celery_does() -> None:
    if not celery_is_sweeping():
        sweep(via="web")


def celery_is_sweeping() -> bool:
    now = timezone.now()
    # Beat falls silent when the clock is put back, and its last tick is then in the future.
    lately = (now - CELERY_SILENCE, now + CELERY_SILENCE)
    recent = Heartbeat.objects.filter(via="celery", swept_at__range=lately)
    return bool(settings.REDIS_URL) and recent.exists()


async def repeat(job: Callable[[], object], seconds: float, log: logging.Logger, what: str) -> None:
    """Runs a job for as long as the process lives: a failure never ends the loop."""
    turn = database_sync_to_async(job, thread_sensitive=False)
    while True:
        try:
            await turn()
        except Exception:
            log.exception("%s failed, and will be tried again", what)
        await asyncio.sleep(seconds)
