"""The pages that list games and people: at 10,000 finished games, beside 1,000."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from benchmarks.rows import Row, no_slower
from benchmarks.stage import Stage, inside, web_process
from benchmarks.visitor import Visitor, side_by_side
from tests.support.site import Site

TIMES = 30
# Each with its address, and what a full page holds and how many of it.
PAGES = [
    ("The lobby", "/", b'class="card game-card"', 12),
    ("A profile", "/people/Regular/", b"/story/", 40),
    ("The API's list", "/api/v1/games/", b'"slug"', 100),
    ("The standings", "/standings/", b'class="member"', 50),
    ("The members", "/members/", b'class="member"', 50),
    ("The list of finished games", "/finished/", b"/story/", 25),
    ("A search for a member's games", "/finished/?member=Regular&won=town", b"/story/", 25),
    ("A search that finds nothing", "/finished/?q=nowhere", b"No finished game matches", 1),
]


def measure(stage: Stage) -> Iterator[Row]:
    for database, postgres in (("SQLite", False), ("PostgreSQL", True)):
        with ExitStack() as stack:
            sites = [(stage.site(postgres=postgres), games) for games in (10_000, 1_000)]
            regulars = [_regular_of(site, games, stack) for site, games in sites]
            for work, path, mark, at_least in PAGES:
                sides = (partial(_read, visitor, path, mark, at_least) for visitor in regulars)
                ours, base = side_by_side(*sides, times=TIMES)
                work_there = f"{work} at 10,000 finished games, on {database}"
                yield no_slower(work_there, ours, base, most=1.25, aim=1.0)


def _regular_of(site: Site, games: int, stack: ExitStack) -> Visitor:
    made = inside(site, "finished_games", games)
    if made["finished"] != games or made["played"] < games // 13:
        raise RuntimeError(f"The site is not as large as it should be: {made['finished']} games")
    port, _ = stack.enter_context(web_process(site))
    return Visitor(port, made["session"])


def _read(visitor: Visitor, path: str, mark: bytes, at_least: int) -> None:
    if visitor.get(path).count(mark) < at_least:
        raise RuntimeError(f"{path} lacks what it should show")
