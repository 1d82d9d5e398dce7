"""The web process's own sweep: always without Redis, and with it whenever Celery falls silent."""

import logging
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.core.deadlines import sweep
from games.models import Heartbeat
from mafiasite.repeating import repeat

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
