"""The web process's own sweep: always without Redis, and with it whenever Celery falls silent."""

import asyncio
import logging
from datetime import timedelta

from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import timezone

from games.actions.deadlines import sweep
from games.models import Heartbeat

logger = logging.getLogger(__name__)

TICK_SECONDS = 1
CELERY_SILENCE = timedelta(seconds=10)


async def sweep_forever() -> None:
    tick = database_sync_to_async(sweep_unless_celery_does, thread_sensitive=False)
    while True:
        try:
            await tick()
        except Exception:
            logger.exception("The sweep failed, and will be tried again")
        await asyncio.sleep(TICK_SECONDS)


def sweep_unless_celery_does() -> None:
    recent = Heartbeat.objects.filter(via="celery", swept_at__gt=timezone.now() - CELERY_SILENCE)
    if not (settings.REDIS_URL and recent.exists()):
        sweep(via="web")
