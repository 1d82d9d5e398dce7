"""The sweep among many games, beside itself among few."""

from collections.abc import Iterator
from statistics import mean, median

from benchmarks.rows import Row, no_slower, timed
from benchmarks.stage import Stage, inside

ROUNDS = 5
PHASES = 4


def measure(stage: Stage) -> Iterator[Row]:
    sites = {games: stage.site(redis=True) for games in (100, 1_000, 10_000)}
    for games, site in sites.items():
        inside(site, "many_games", "fill", games)

    idle: dict[int, list[dict[str, float]]] = {100: [], 10_000: []}
    for _ in range(ROUNDS):
        for games, taken in idle.items():
            taken.append(inside(sites[games], "many_games", "idle", games))
    work = "A sweep of 10,000 games with none due, beside 100"
    few, many = (median(each["seconds"] for each in taken) for taken in idle.values())
    yield no_slower(work, many, few, most=1.25, aim=1.0)
    few, many = (median(each["reminders"] for each in taken) for taken in idle.values())
    yield Row("A look for reminders among them", f"{timed(many)} beside {timed(few)}")

    due: dict[int, list[dict[str, float]]] = {100: [], 1_000: []}
    for _ in range(PHASES):
        for games, sweeps in due.items():
            sweeps.append(inside(sites[games], "many_games", "due", games))
    few, many = (mean(each["seconds"] for each in sweeps) for sweeps in due.values())
    yield no_slower("1,000 games due at once, beside 100", many, few, most=11)
    once = all(each["once"] == games for games, sweeps in due.items() for each in sweeps)
    yield Row("Every game moved on exactly once", "yes" if once else "no", "yes", once)
