"""The loop of a background job in the web process."""

import asyncio
import logging
from collections.abc import Callable

from channels.db import database_sync_to_async


async def repeat(job: Callable[[], object], seconds: float, log: logging.Logger, what: str) -> None:
    """Runs a job for as long as the process lives: a failure never ends the loop."""
    turn = database_sync_to_async(job, thread_sensitive=False)
    while True:
        try:
            await turn()
        except Exception:
            log.exception("%s failed, and will be tried again", what)
        await asyncio.sleep(seconds)
