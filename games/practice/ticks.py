"""The web process's clock for bots, and for odds when Celery is absent or silent."""

import logging

from games.core.sweeper import celery_is_sweeping
from games.practice import bot_play, runner
from mafiasite.repeating import repeat

logger = logging.getLogger(__name__)

TICK_SECONDS = 1


async def practise_forever() -> None:
    await repeat(tick, TICK_SECONDS, logger, "Odds and bots")


def tick() -> None:
    if not celery_is_sweeping():
        runner.start_next()
    bot_play.catch_up()
