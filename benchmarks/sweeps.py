"""The sweep among many games, beside itself among few."""

from collections.abc import Iterator
from statistics import median

from benchmarks.rows import Row, no_slower
from benchmarks.stage import Stage, inside

ROUNDS = 5


def measure(stage: Stage) -> Iterator[Row]:
    sites = {games: stage.site(redis=True) for games in (100, 1_000, 10_000)}
    for games, site in sites.items():
        inside(site, "many_games", "fill", games)

    idle: dict[int, list[float]] = {100: [], 10_000: []}
    for _ in range(ROUNDS):
        for games, taken in idle.items():
            taken.append(inside(sites[games], "many_games", "idle", games)["seconds"])
    work = "A sweep of 10,000 games with none due, beside 100"
    yield no_slower(work, median(idle[10_000]), median(idle[100]), most=1.25, aim=1.0)

    few, many = (inside(sites[games], "many_games", "due", games) for games in (100, 1_000))
    yield no_slower("1,000 games due at once, beside 100", many["seconds"], few["seconds"], most=11)
    once = (few["once"], many["once"]) == (100, 1_000)
    yield Row("Games that moved on exactly once", f"{many['once']:,}", "all", once)
