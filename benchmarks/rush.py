"""The end of day at 50 tables at once, on two web processes and two Celery workers."""

import asyncio
from collections.abc import Iterator

from benchmarks.crowds import Crowd
from benchmarks.rows import Row, no_slower, percentile
from benchmarks.sockets import allow_many_files
from benchmarks.stage import Stage, inside, second_worker, web_process

GAMES = 50
SPECTATORS = 1_000
# At one table in this many, everyone votes for the same player, so that the day ends in a hammer.
WAGONS = 5


def measure(stage: Stage) -> Iterator[Row]:
    allow_many_files()
    site = stage.site(redis=True)
    people = inside(site, "crowd", GAMES, SPECTATORS)
    for game in people["games"][::WAGONS]:
        game["wagon"] = next(iter(game["players"]))
    with site.serving(), web_process(site) as (port, web), second_worker(site) as worker:
        # A table then makes 1,170 posts an hour.
        crowd = Crowd(site, people, [site.port, port], 90, (50, 80), seconds_between_posts=40)
        processes = {
            "web": [site.processes["web"].pid, web.pid],
            "Celery": [site.processes["worker"].pid, site.processes["beat"].pid, worker.pid],
            "PostgreSQL": [stage.postgres_pid],
        }
        asyncio.run(crowd.play(processes))
    yield from crowd.times()
    forms, notice = percentile(crowd.redraws(players=True), 0.99), percentile(crowd.notices, 0.99)
    yield no_slower("A player's new forms beside the notice, p99", forms, notice, most=1.5, aim=1.1)
    yield from crowd.checks()
    crossed = sum(page.chat_from_elsewhere for page in crowd.pages)
    yield Row("Chat messages that crossed processes", str(crossed), "some", crossed > 0)
