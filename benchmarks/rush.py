"""The end of day at 50 tables at once, on two web processes and two Celery workers."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from random import Random
from typing import Any

from benchmarks.lateness import move_deadline
from benchmarks.rows import Row, at_most, percentile, timed
from benchmarks.rush_pages import Page, Seen
from benchmarks.sockets import allow_many_files, client
from benchmarks.stage import Stage, inside, web_process
from tests.support.programs import running
from tests.support.site import Site

GAMES = 50
SPECTATORS = 1_000
SECONDS = 90
# Every deadline falls between these two moments of the run.
DEADLINES = (50, 80)


def measure(stage: Stage) -> Iterator[Row]:
    allow_many_files()
    site = stage.site(redis=True)
    crowd = inside(site, "crowd", GAMES, SPECTATORS)
    with site.serving(), ExitStack() as stack:
        second_port, _ = stack.enter_context(web_process(site))
        worker = "-m celery -A mafiasite worker --concurrency 1 --without-mingle -n second"
        log = site.logs["second worker"] = site.folder / "second-worker.log"
        stack.enter_context(
            running(
                [sys.executable, *worker.split()],
                log,
                ready=lambda: "[queues]" in log.read_text(),
                env=site.env,
                cwd=site.folder,
            )
        )
        seen, pages = asyncio.run(_rush(site, crowd, [site.port, second_port]))
        logged = [line for line in site.log_text().splitlines() if " ERROR " in line]
    yield from _judge(seen, pages, inside(site, "recount"), logged)


async def _rush(site: Site, crowd: Any, ports: list[int]) -> tuple[Seen, list[Page]]:
    seen, chance, pages = Seen(), Random(1), []
    async with client() as web:
        for number, game in enumerate(crowd["games"]):
            onlookers = [("", session) for session in crowd["spectators"][number::GAMES]]
            for name, session in [*game["players"].items(), *onlookers]:
                pages.append(Page(web, ports[len(pages) % 2], game, name, session, seen))
                await pages[-1].open()
        began = time.time()
        for game in crowd["games"]:
            due = began + chance.uniform(*DEADLINES)
            await asyncio.to_thread(move_deadline, site, game["path"], due)
        players = [page for page in pages if page.name]
        await asyncio.gather(*(p.play(Random(chance.random()), began + SECONDS) for p in players))
        await asyncio.sleep(5)
        for page in pages:
            await page.close()
    return seen, pages


def _judge(seen: Seen, pages: list[Page], stored: Any, logged: list[str]) -> Iterator[Row]:
    counts = f"{len(seen.accepted):,} accepted in {SECONDS} s, {seen.refused} refused by the rules"
    yield Row(f"Posts, votes and chat among {len(pages):,} open pages", counts)
    for work, times in (("A post's reply", seen.replies), ("A page's catching up", seen.refreshes)):
        middle, tail = percentile(times, 0.5), percentile(times, 0.99)
        yield Row(work, f"median {timed(middle)}, p99 {timed(tail)}, of {len(times):,}")
    for fault in [*seen.errors, *logged][:5]:
        yield Row("Error", fault)
    yield at_most("Errors", len(seen.errors) + len(logged), 0)

    kept = Counter(mark for game in stored.values() for mark in game["marks"])
    wrong = (kept - Counter(seen.accepted)) + (Counter(seen.accepted) - kept)
    yield at_most("Messages lost or doubled in the database", wrong.total(), 0)
    astray = sum(page.astray(stored[page.game["path"]]["rooms"]) for page in pages)
    yield at_most("Messages lost, doubled or misdirected on sockets", astray, 0)
    crossed = sum(page.chat_from_elsewhere for page in pages)
    yield Row("Chat messages that crossed processes", str(crossed), "some", crossed > 0)
    agree = sum(game["agrees"] for game in stored.values())
    yield Row(
        "Days that ended once, with a tally equal to a recount", str(agree), "all", agree == GAMES
    )
