"""Keeps the web process's database connections from making an outage feel longer than it is."""

import asyncio
import time
from typing import Any

from django.db import connection
from psycopg_pool import PoolTimeout

TICK_SECONDS = 0.25
# How long a request waits for a connection while the database is known to be away.
HOPELESS_SECONDS = 1


def pool_is_dry() -> bool:
    """Waits in short turns, since one long wait would not hear that it has become hopeless."""
    pool: Any = getattr(connection, "pool", None)
    if pool is None or pool.closed:  # Django opens it at the first query.
        return False
    began = time.monotonic()
    while time.monotonic() - began < pool.timeout:
        try:
            pool.putconn(pool.getconn(HOPELESS_SECONDS))
        except PoolTimeout:
            continue
        return False
    return True


async def mend_pool_forever() -> None:
    pool: Any = getattr(connection, "pool", None)
    if pool is None:
        return
    patience = pool.timeout
    while True:
        await asyncio.sleep(TICK_SECONDS)
        since = pool.pop_stats()
        if since.get("returns_bad"):
            # A restart breaks them all, and a request would sleep longer after each that it tried.
            await asyncio.to_thread(pool.check)
        # A pool that is merely full has connections, and its queue is worth waiting in.
        if since.get("connections_errors") and since["pool_size"] <= pool.min_size:
            pool.timeout = HOPELESS_SECONDS
        elif since["pool_available"] or since["pool_size"] > pool.min_size:
            pool.timeout = patience
