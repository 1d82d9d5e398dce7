"""The table as a viewer sees it: seats and votes, with names."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string

from games.access import Viewer
from games.table import Table
from rules_engine.ballots import Wagon
from rules_engine.views import Label


@dataclass(frozen=True, slots=True)
class WagonRow:
    name: str
    voters: list[str]
    weight: int

    def __hash__(self) -> int:
        return hash((self.name, *self.voters))


@dataclass(frozen=True, slots=True)
class SeatRow:
    seat: int
    name: str
    alive: bool
    shown: Label | None
    role: Label | None
    dealt: Label | None
    won: bool
    statuses: tuple[str, ...]
    # The names of its earlier holders, and whether it waits for its next.
    earlier: tuple[str, ...] = ()
    vacant: bool = False
    nicknames: tuple[str, ...] = ()


def wagon_rows(table: Table, wagons: Iterable[Wagon]) -> list[WagonRow]:
    return [
        WagonRow(
            table.narrator.candidate(wagon.target),
            [table.names[v] for v in wagon.voters],
            wagon.weight,
        )
        for wagon in wagons
    ]


def seat_rows(viewer: Viewer) -> list[SeatRow]:
    view = viewer.view
    winners = view.ending.winners if view.ending else ()
    return [
        SeatRow(
            *(s.number, player.name, s.alive, s.shown, s.role, s.dealt, s.number in winners),
            statuses=s.statuses,
            earlier=tuple(player.earlier_names),
            vacant=bool(player.open_since and not player.user_id and s.alive and not view.ending),
            nicknames=tuple(name for name, _ in player.nicknames),
        )
        for s, player in zip(view.seats, viewer.table.players, strict=True)
    ]


def tally_context(viewer: Viewer) -> dict[str, Any]:
    tally, table = viewer.view.tally, viewer.table
    if tally is None:
        return {}
    voted_for = {wagon.target for wagon in tally.wagons}
    return {
        "tally": tally,
        "wagons": wagon_rows(table, tally.wagons),
        "not_voting": [table.names[seat] for seat in tally.not_voting],
        "nominated": [table.names[seat] for seat in table.nominated if seat not in voted_for],
        "tied": table.narrator.everyone(tally.tied),
    }


def tally_regions(viewer: Viewer) -> dict[str, str]:
    """The parts of a page that a vote changes, by element id."""
    context = tally_context(viewer)
    return {
        region: render_to_string(f"games/regions/{region}.html", context)
        for region in ("tally", "leader")
    }
