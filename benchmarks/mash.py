"""A mash's last ten minutes of day: on the embedded site and on PostgreSQL, both at once."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack

from benchmarks.crowds import Crowd
from benchmarks.rows import Row
from benchmarks.sockets import allow_many_files
from benchmarks.stage import Stage, inside

SEATS = SPECTATORS = 100
POSTS_A_SECOND = 5
DAY_SECONDS, NIGHT_SECONDS = 600, 20


def measure(stage: Stage) -> Iterator[Row]:
    allow_many_files()
    crowds = {}
    with ExitStack() as stack:
        for name, full in (("Embedded", False), ("PostgreSQL, Redis and Celery", True)):
            site = stage.site(postgres=full, redis=full)
            people = inside(site, "crowd", 1, SPECTATORS, SEATS)
            stack.enter_context(site.serving())
            seconds, deadline = DAY_SECONDS + NIGHT_SECONDS, (DAY_SECONDS, DAY_SECONDS)
            pace = SEATS / POSTS_A_SECOND
            crowds[name] = Crowd(site, people, [site.port], seconds, deadline, pace)
        asyncio.run(_play(list(crowds.values())))
    for name, crowd in crowds.items():
        yield Row("The site", name)
        yield from crowd.times()
        yield from crowd.checks()


async def _play(crowds: list[Crowd]) -> None:
    await asyncio.gather(*(c.play({"web": [c.site.processes["web"].pid]}) for c in crowds))
