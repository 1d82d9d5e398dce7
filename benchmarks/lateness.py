"""How long after a deadline an open page shows the next phase, with Celery and without."""

import asyncio
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from random import Random
from typing import Any

from benchmarks.rows import Row, at_most, percentile
from benchmarks.sockets import Listeners, client
from benchmarks.stage import Stage, inside
from tests.support.site import Site

TICK_SECONDS = 1
GAMES = 25
PHASES = 4
SPREAD_SECONDS = 5


def measure(stage: Stage) -> Iterator[Row]:
    for name, full in (("embedded", False), ("with Celery", True)):
        site = stage.site(postgres=full, redis=full)
        games = inside(site, "crowd", GAMES, 0)["games"]
        with site.serving():
            late = asyncio.run(_deadlines(site, games))
        work = f"From a deadline to a redrawn page, {name}, p99"
        yield at_most(work, percentile(late, 0.99), 2 * TICK_SECONDS, "s")


async def _deadlines(site: Site, games: list[Any]) -> list[float]:
    chance = Random(1)

    async def follow(path: str, page: Listeners) -> list[float]:
        late = []
        for _ in range(PHASES):
            due = time.time() + 1 + chance.random() * SPREAD_SECONDS
            await asyncio.to_thread(move_deadline, site, path, due)
            text = ""
            while " begins</h2>" not in text:
                ((_, text),) = await page.one_each()
            # The page then asks for its new clock and forms.
            async with web.get(f"{site.url}{path}live/?room=thread&tab=thread") as reply:
                reply.raise_for_status()
                await reply.read()
            late.append(time.time() - due)
        return late

    async with client() as web:
        pages = {game["path"]: Listeners() for game in games}
        for path, page in pages.items():
            await page.open(web, site.port, path, [""])
        found = await asyncio.gather(*(follow(path, page) for path, page in pages.items()))
    return [late for game in found for late in game]


def move_deadline(site: Site, path: str, due: float) -> None:
    site.sql(
        "UPDATE games_deadline SET due_at = %s WHERE clock = 'phase'"
        " AND game_id = (SELECT id FROM games_game WHERE slug = %s)",
        (datetime.fromtimestamp(due, UTC), path.split("/")[2]),
    )
