"""The web process's clock for bots, and for odds when Celery is absent or silent."""

import asyncio
import logging

from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import timezone

from games.models import Heartbeat
from games.practice import pace, runner
from games.sweeper import CELERY_SILENCE

logger = logging.getLogger(__name__)

TICK_SECONDS = 1


async def practise_forever() -> None:
    turn = database_sync_to_async(tick, thread_sensitive=False)
    while True:
        try:
            await turn()
        except Exception:
            logger.exception("Odds and bots failed, and will be tried again")
        await asyncio.sleep(TICK_SECONDS)


def tick() -> None:
    recent = Heartbeat.objects.filter(via="celery", swept_at__gt=timezone.now() - CELERY_SILENCE)
    if not (settings.REDIS_URL and recent.exists()):
        runner.start_next()
    pace.catch_up()
