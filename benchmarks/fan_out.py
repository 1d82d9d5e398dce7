"""One post to 1,000 open sockets, beside a bare Channels broadcast of the same bytes."""

import asyncio
import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median
from typing import Any

from benchmarks.rows import Row, at_most, no_slower, percentile, timed
from benchmarks.sockets import Listeners, allow_many_files, client
from benchmarks.stage import Stage, inside, peer_server, web_process
from benchmarks.talk import talk
from benchmarks.visitor import Visitor

READERS = 1_000
POSTS, WARM_UP = 100, 5


def measure(stage: Stage) -> Iterator[Row]:
    allow_many_files()
    env = os.environ | {"REDIS_URL": stage.redis_url}
    for name, full in (("with Redis", True), ("embedded", False)):
        site = stage.site(postgres=full, redis=full)
        crowd = inside(site, "crowd", 1, READERS)
        with (
            web_process(site) as (port, _),
            peer_server("benchmarks.peers.bare_channels:application", stage.folder, env) as bare,
        ):
            counter = partial(stage.statements, site) if full else int
            ours, theirs, statements = asyncio.run(_broadcast(crowd, port, bare, counter))
        work = f"One post to {READERS:,} sockets, {name}, p99"
        yield no_slower(work, percentile(ours, 0.99), percentile(theirs, 0.99), most=1.5, aim=1.1)
        yield Row("Its median", f"{timed(median(ours))} beside {timed(median(theirs))}")
        if full:
            yield at_most("Statements for that post, in all", max(statements), READERS / 10)


async def _broadcast(
    crowd: Any, port: int, bare_port: int, statements_so_far: Callable[[], int]
) -> tuple[list[float], list[float], list[int]]:
    game, chance = crowd["games"][0], Random(1)
    players = [Visitor(port, session) for session in game["players"].values()]
    sender, readers, bare_readers = Visitor(bare_port), Listeners(), Listeners()
    ours: list[float] = []
    theirs: list[float] = []
    statements = []
    async with client() as web:
        await readers.open(web, port, game["path"], crowd["spectators"])
        await bare_readers.open(web, bare_port, "/", [""] * READERS)
        for number in range(WARM_UP + POSTS):
            before = statements_so_far()
            # From the moment the poster sends it, so ours includes reading and storing the post.
            began, player = time.time(), players[number % len(players)]
            await asyncio.to_thread(player.say, game["path"], talk(chance), game["turn"])
            heard = await readers.one_each()
            ours += [moment - began for moment, _ in heard]
            statements.append(statements_so_far() - before)

            began = time.time()
            await asyncio.to_thread(sender.request, "POST", "/send", heard[0][1])
            theirs += [moment - began for moment, _ in await bare_readers.one_each()]
    return ours[WARM_UP * READERS :], theirs[WARM_UP * READERS :], statements
