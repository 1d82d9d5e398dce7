"""How long a vote takes while another account sends the costliest requests that it may."""

import secrets
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from statistics import median
from typing import Any

from benchmarks.floods import flooding, floods
from benchmarks.rows import Row, no_slower, percentile, timed
from benchmarks.stage import Stage, inside, web_process
from benchmarks.visitor import Visitor

VOTES = 20
PAUSE_SECONDS = 0.13
MOST = 5


def measure(stage: Stage) -> Iterator[Row]:
    for database, postgres in (("SQLite", False), ("PostgreSQL", True)):
        site = stage.site(postgres=postgres)
        game = inside(site, "crowded_game")
        found = []
        for name, requests in floods(game["path"], game["turn"], game["practice"]).items():
            # A new process for each, so that no rate limit has been used up.
            with web_process(site) as (port, web):
                vote = _voter(port, game)
                quiet = median(_times(vote))
                with flooding(port, game["players"][game["gang"][0]], requests) as statuses:
                    busy = _times(vote)
                web.kill()  # It would first finish what it has been sent.
            site.sql("UPDATE practice_practice SET to_the_end = false")
            found.append((median(busy) / quiet, name, median(busy), quiet))
            answers = ", ".join(f"{count} of {status}" for status, count in statuses.items())
            yield Row(
                f"A vote beside {name}, on {database}",
                f"{timed(median(busy))} beside {timed(quiet)}, p90 {timed(percentile(busy, 0.9))};"
                f" the flood's answers were {answers or 'still to come'}",
            )
        _, name, busy_time, quiet = max(found)
        yield no_slower(f"A vote beside the worst, {name}, on {database}", busy_time, quiet, MOST)


def _voter(port: int, game: dict[str, Any]) -> Callable[[], None]:
    """The town takes turns, and each vote differs from its voter's last."""
    names = [name for name in game["players"] if name not in game["gang"]]
    voters = [Visitor(port, game["players"][name]) for name in names]
    ballots = cycle([(voter, target) for target in game["gang"] for voter in voters])

    def vote() -> None:
        voter, target = next(ballots)
        voter.say(game["path"], f"So, {secrets.token_hex(4)}.\n\n/vote {target}", game["turn"])

    for _ in voters:
        vote()
    return vote


def _times(vote: Callable[[], None]) -> list[float]:
    taken = []
    for _ in range(VOTES):
        time.sleep(PAUSE_SECONDS)
        began = time.perf_counter()
        vote()
        taken.append(time.perf_counter() - began)
    return taken
