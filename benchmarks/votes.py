"""The votes page at 3,000 votes, beside 100."""

from collections.abc import Iterator
from functools import partial

from benchmarks.rows import Row, no_slower
from benchmarks.stage import Stage, inside, web_process
from benchmarks.visitor import Visitor, side_by_side

TIMES = 40
# Seats, and the days that the votes are spread over.
GAMES = [(13, 1), (13, 4), (100, 1)]


def measure(stage: Stage) -> Iterator[Row]:
    site = stage.site()
    site.manage("collectstatic", "--no-input")
    shapes = [f"{seats},{days},{votes}" for seats, days in GAMES for votes in (3000, 100)]
    games = iter(inside(site, "many_votes", *shapes))
    with web_process(site) as (port, _):
        for seats, days in GAMES:
            pair = (next(games), next(games))
            sides = (partial(_read, Visitor(port, game["session"]), game["path"]) for game in pair)
            ours, base = side_by_side(*sides, times=TIMES)
            when = "in one day" if days == 1 else f"over {days} days"
            work = f"The votes page at 3,000 votes {when}, beside 100, at {seats} seats"
            yield no_slower(work, ours, base, most=3, aim=1.5)


def _read(visitor: Visitor, game: str) -> None:
    page = visitor.get(f"{game}votes/")
    if page.count(b'class="area"') < 5 or page.count(b'<th scope="row">') < 25:
        raise RuntimeError("That is not a day's chart with its votes")
