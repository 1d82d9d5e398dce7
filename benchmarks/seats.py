"""A vote, a page and the dashboard at 100 seats, beside the same at 13."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

from benchmarks.rows import Row, no_slower
from benchmarks.stage import Stage, inside, web_process
from benchmarks.visitor import Visitor, side_by_side

TIMES = 100
# Votes move among this many players, so that both tables have wagons of a day's usual kind.
SUSPECTS = 7


class Table:
    def __init__(self, port: int, game: dict[str, Any]) -> None:
        self.game, self.host = game, Visitor(port, game["host"])
        self.players = [Visitor(port, session) for session in game["players"].values()]
        self._votes = count()

    def vote(self) -> None:
        """The players take turns, and each moves their vote every time."""
        rounds, voter = divmod(next(self._votes), len(self.players))
        target = list(self.game["players"])[(voter + rounds + 1) % SUSPECTS]
        self.players[voter].say(self.game["path"], f"Now.\n\n/vote {target}", self.game["turn"])

    def page(self) -> None:
        page = self.players[0].get(f"{self.game['path']}?page=2")
        if page.count(b"<article ") < 50 or b'class="wagons"' not in page:
            raise RuntimeError("That is not a page of 50 posts with a tally")

    def dashboard(self) -> None:
        if b'class="progress-summary"' not in self.host.get(f"{self.game['path']}host/"):
            raise RuntimeError("That is not the dashboard of a day")


def measure(stage: Stage) -> Iterator[Row]:
    site = stage.site()
    site.manage("collectstatic", "--no-input")
    games = inside(site, "two_tables", SUSPECTS)
    with web_process(site) as (port, _):
        large, small = (Table(port, game) for game in games)
        for work, do in [
            ("A page of 50 posts", Table.page),
            ("The dashboard", Table.dashboard),
            ("A vote", Table.vote),
        ]:
            ours, base = side_by_side(partial(do, large), partial(do, small), times=TIMES)
            yield no_slower(f"{work} at 100 seats, beside 13", ours, base, most=2, aim=1.25)
