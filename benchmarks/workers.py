"""A thousand games that fall due at once, settled by two Celery workers and by one."""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, datetime

from benchmarks.rows import Row, faster
from benchmarks.stage import Stage, inside, second_worker
from tests.support.site import Site

GAMES = 1_000
LONGEST_SECONDS = 300


def measure(stage: Stage) -> Iterator[Row]:
    sites = {workers: stage.site(redis=True) for workers in (1, 2)}
    seconds, once = dict.fromkeys(sites, 0.0), True
    for site in sites.values():
        inside(site, "many_games", "fill", GAMES)
    for phases in (2, 3):  # A dusk, and a dawn.
        for workers, site in sites.items():
            with site.serving(), ExitStack() as stack:
                if workers == 2:
                    stack.enter_context(second_worker(site))
                seconds[workers] += _settle_all(site)
            begun = site.sql("SELECT DISTINCT count(*) FROM games_phase GROUP BY game_id")
            once = once and begun == [(phases,)]
    work = "1,000 games due at once, with two workers beside one"
    yield faster(work, seconds[2] / 2, seconds[1] / 2, must=1.5, aim=1.9)
    yield Row("Every game moved on exactly once", "yes" if once else "no", "yes", once)


def _settle_all(site: Site) -> float:
    time.sleep(2)  # Until the time that the site was stopped has been given back.
    began, now = time.perf_counter(), datetime.now(UTC)
    site.sql("UPDATE games_deadline SET due_at = %s", [now])
    while site.sql("SELECT 1 FROM games_deadline WHERE due_at <= %s LIMIT 1", [now]):
        if time.perf_counter() - began > LONGEST_SECONDS:
            raise TimeoutError("The games were not all settled")
        time.sleep(0.5)
    return time.perf_counter() - began
