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
from benchmarks.meter import Meter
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
        second_port, second_web = stack.enter_context(web_process(site))
        worker = "-m celery -A mafiasite worker --concurrency 1 --without-mingle -n second"
        log = site.logs["second worker"] = site.folder / "second-worker.log"
        second_worker = stack.enter_context(
            running(
                [sys.executable, *worker.split()],
                log,
                ready=lambda: "[queues]" in log.read_text(),
                env=site.env,
                cwd=site.folder,
            )
        )
        processes = {
            "web": [site.processes["web"].pid, second_web.pid],
            "Celery": [site.processes["worker"].pid, site.processes["beat"].pid, second_worker.pid],
            "PostgreSQL": [stage.postgres_pid],
        }
        seen, pages, load = asyncio.run(_rush(site, crowd, [site.port, second_port], processes))
        logged = [line for line in site.log_text().splitlines() if " ERROR " in line]
    yield from _times(seen, pages)
    yield Row("Cores in use", ", ".join(f"{name} {cores:.2f}" for name, cores in load.items()))
    yield from _judge(seen, pages, inside(site, "recount"), logged)


async def _rush(
    site: Site, crowd: Any, ports: list[int], processes: dict[str, list[int]]
) -> tuple[Seen, list[Page], dict[str, float]]:
    seen, chance, pages = Seen(), Random(1), []
    async with client() as web:
        for number, game in enumerate(crowd["games"]):
            onlookers = [("", session) for session in crowd["spectators"][number::GAMES]]
            for name, session in [*game["players"].items(), *onlookers]:
                pages.append(Page(web, ports[len(pages) % 2], game, name, session, seen))
                await pages[-1].open()
        began, meter = time.time(), Meter(processes)
        for game in crowd["games"]:
            game["due"] = began + chance.uniform(*DEADLINES)
            await asyncio.to_thread(move_deadline, site, game["path"], game["due"])
        until = began + SECONDS
        await asyncio.gather(
            *(page.play(Random(chance.random()), until) for page in pages if page.name),
            *(page.look_now_and_then(Random(chance.random()), until) for page in pages),
        )
        load = meter.cores()
        # So that the slowest answers count too.
        await asyncio.sleep(5)
        await asyncio.gather(*(page.caught_up() for page in pages))
        for page in pages:
            await page.close()
    return seen, pages, load


def _times(seen: Seen, pages: list[Page]) -> Iterator[Row]:
    counts = f"{len(seen.accepted):,} accepted in {SECONDS} s, {seen.refused} refused by the rules"
    yield Row(f"Posts, votes and chat among {len(pages):,} open pages", counts)
    yield Row("Reports of what was read", f"{seen.reports:,}")
    late = [page.dusk_at - page.game["due"] for page in pages if page.dusk_at]
    redrawn = [page.redrawn_at - page.game["due"] for page in pages if page.redrawn_at]
    for work, times in [
        ("A post's reply", seen.replies),
        ("A page's catching up", seen.refreshes),
        ("A deadline's notice on the socket", late),
        ("From a deadline to a redrawn page", redrawn),
    ]:
        middle, tail = percentile(times, 0.5), percentile(times, 0.99)
        yield Row(work, f"median {timed(middle)}, p99 {timed(tail)}, of {len(times):,}")


def _judge(seen: Seen, pages: list[Page], stored: Any, logged: list[str]) -> Iterator[Row]:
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
