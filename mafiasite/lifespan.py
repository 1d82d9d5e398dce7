"""Runs background jobs on the web server's own event loop, for as long as it serves."""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

logger = logging.getLogger(__name__)

# Between collections. Python's 700 would be several for each page.
YOUNG_OBJECTS = 20_000
# A move lets go of the interpreter at every query, and waits this long to get it back from a costly
# request. At Python's 5 ms, that would be most of a second. At 0.05 ms, the rush slows badly.
SWITCH_SECONDS = 0.0002

Job = Callable[[], Coroutine[Any, Any, None]]


class Lifespan:
    def __init__(self, jobs: Sequence[Job]) -> None:
        self.jobs = jobs

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        await receive()  # lifespan.startup
        # What is loaded by now stays for good. Searching it for garbage stalls every socket.
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS)
        sys.setswitchinterval(SWITCH_SECONDS)
        tasks = [asyncio.create_task(_run(job)) for job in self.jobs]
        await send({"type": "lifespan.startup.complete"})
        await receive()  # lifespan.shutdown
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await send({"type": "lifespan.shutdown.complete"})


async def _run(job: Job) -> None:
    try:
        await job()
    except Exception:
        # Nobody awaits the task until shutdown, so its failure would otherwise be silent.
        logger.exception("The background job %r stopped", job)
