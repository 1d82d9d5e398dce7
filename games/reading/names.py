"""What the vote history calls each seat."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from games.access import Viewer
from games.play.seats.holders import NamesThen
from rules_engine.views import Label


@dataclass(frozen=True, slots=True)
class Named:
    """A seat, or no elimination, with only what everyone has been shown of it."""

    name: str
    shown: Label | None = None
    # What the seat is called today, if it has changed hands since.
    now: str = ""

    @property
    def side(self) -> str:
        if self.shown is None:
            return "unflipped"
        return {"town": "town", "gang": "mafia"}.get(self.shown.kind, "other")


Names = dict[int | None, Named]
# The names as of a post: a vote belongs to whoever held the seat then.
NamesAt = Callable[[int], Names]


def public_names(viewer: Viewer) -> NamesAt:
    table, then = viewer.table, NamesThen(viewer.table)

    @cache
    def named(*called: str) -> Names:
        names: Names = {None: Named(table.narrator.candidate(None))}
        for seat, name, now in zip(viewer.view.seats, called, table.names, strict=True):
            names[seat.number] = Named(name, seat.shown, "" if now == name else now)
        return names

    return lambda number: named(*then.at_post(number))
