"""Plays out the end of a day with a crowd of open pages, and checks what it left behind."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from benchmarks.lateness import move_deadline
from benchmarks.meter import Meter
from benchmarks.rows import Row, at_most, percentile, timed
from benchmarks.rush_pages import Page, Seen
from benchmarks.rush_players import Player
from benchmarks.sockets import client
from benchmarks.stage import inside
from tests.support.site import Site


@dataclass
class Crowd:
    site: Site
    # The games with their players' sessions, and the spectators' sessions.
    people: Any
    ports: list[int]
    seconds: float
    # Every deadline falls between these two moments of the run.
    deadlines: tuple[float, float]
    # Of one player, on average.
    seconds_between_posts: float
    seen: Seen = field(default_factory=Seen)
    pages: list[Page] = field(default_factory=list)
    cores: dict[str, float] = field(default_factory=dict)

    async def play(self, processes: dict[str, list[int]]) -> None:
        chance, games = Random(1), self.people["games"]
        async with client() as web:
            for number, game in enumerate(games):
                onlookers = [("", each) for each in self.people["spectators"][number :: len(games)]]
                for name, session in [*game["players"].items(), *onlookers]:
                    port = self.ports[len(self.pages) % len(self.ports)]
                    page = (Player if name else Page)(web, port, game, session, self.seen)
                    page.name = name
                    self.pages.append(page)
                    await page.open()
            began, meter = time.time(), Meter(processes)
            for game in games:
                game["due"] = began + chance.uniform(*self.deadlines)
                await asyncio.to_thread(move_deadline, self.site, game["path"], game["due"])
            until, works = began + self.seconds, []
            for page in self.pages:
                own = Random(chance.random())
                works += [page.look_now_and_then(own, until), page.load_now_and_then(own, until)]
                if isinstance(page, Player):
                    works += [page.talk(own, until, self.seconds_between_posts)]
                    works += [page.order(own, until)]
            await asyncio.gather(*works)
            self.cores = meter.cores()
            # So that the slowest answers count too.
            await asyncio.sleep(5)
            await asyncio.gather(*(page.caught_up() for page in self.pages))
            for page in self.pages:
                await page.close()

    @property
    def notices(self) -> list[float]:
        """How long after its deadline each page heard of it."""
        return [dusk - page.game["due"] for page, dusk, _ in self._at_a_deadline()]

    def redraws(self, *, players: bool) -> list[float]:
        theirs = (each for each in self._at_a_deadline() if bool(each[0].name) == players)
        return [redrawn - page.game["due"] for page, _, redrawn in theirs]

    def _at_a_deadline(self) -> Iterator[tuple[Page, float, float]]:
        """A hammered day has none."""
        for page in self.pages:
            if page.dusk_at and page.redrawn_at and page.dusk_at >= page.game["due"]:
                yield page, page.dusk_at, page.redrawn_at

    def times(self) -> Iterator[Row]:
        seen = self.seen
        counts = f"{len(seen.accepted):,} in {self.seconds} s, {seen.refused} refused by the rules"
        yield Row(f"Posts, votes and chat among {len(self.pages):,} open pages", counts)
        for work, times in [
            ("A post's reply", seen.replies),
            ("A night order's reply", seen.orders),
            ("A page load", seen.loads),
            ("A page's catching up", seen.refreshes),
            ("A page's look for anything missed", seen.looks),
            ("A report of what was read", seen.reports),
            ("From a deadline to its notice on the socket", self.notices),
            ("From a deadline to a player's new forms", self.redraws(players=True)),
            ("From a deadline to a spectator's new clock", self.redraws(players=False)),
        ]:
            if not times:
                yield Row(work, "none", "some", met=False)
                continue
            middle, tail = percentile(times, 0.5), percentile(times, 0.99)
            yield Row(work, f"median {timed(middle)}, p99 {timed(tail)}, of {len(times):,}")
        yield Row("Cores in use", ", ".join(f"{k} {cores:.2f}" for k, cores in self.cores.items()))

    def checks(self) -> Iterator[Row]:
        seen, stored = self.seen, inside(self.site, "recount")
        logged = [line for line in self.site.log_text().splitlines() if " ERROR " in line]
        for fault in [*seen.errors, *logged][:5]:
            yield Row("Error", fault)
        yield at_most("Errors", len(seen.errors) + len(logged), 0)

        kept = Counter(mark for game in stored.values() for mark in game["marks"])
        wrong = (kept - Counter(seen.accepted)) + (Counter(seen.accepted) - kept)
        yield at_most("Messages lost or doubled in the database", wrong.total(), 0)
        orders = sum(game["orders"] for game in stored.values())
        yield at_most("Orders lost or doubled", abs(orders - len(seen.orders)), 0)
        astray = sum(page.astray(stored[page.game["path"]]["rooms"]) for page in self.pages)
        yield at_most("Messages lost, doubled or misdirected on sockets", astray, 0)
        yield at_most("Pages that missed the night", sum(not p.redrawn_at for p in self.pages), 0)
        tallies, hammers = (sum(game[k] for game in stored.values()) for k in ("tallies", "hammer"))
        agree = sum(game["agrees"] for game in stored.values())
        found = f"{agree}, with {tallies:,} tallies and {hammers} hammers"
        work = "Days that ended once, with every tally equal to a recount"
        yield Row(work, found, "all", agree == len(stored))
