"""The table as a viewer sees it: seats and votes, with names."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import escape

from games.access import Viewer
from games.core.telling.crowds import WHOLE_LISTS, few, is_large
from games.table import Table
from rules_engine.ballots import Wagon
from rules_engine.views import Label, Tally

# How many wagons a large table's tally draws in full.
_LEADING = 4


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
    # Of a hydra, unless the game is anonymous.
    members: tuple[str, ...] = ()
    # Of holders whom staff have renamed during play.
    new_names: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        """All that a search finds it by."""
        return [self.name, *self.members, *self.earlier, *self.new_names, *self.nicknames]


def wagon_rows(table: Table, wagons: Iterable[Wagon]) -> list[WagonRow]:
    return [
        WagonRow(
            table.narrator.candidate(wagon.target),
            [table.names[v] for v in wagon.voters],
            wagon.weight,
        )
        for wagon in wagons
    ]


def seat_rows(viewer: Viewer, only: Iterable[int] | None = None) -> list[SeatRow]:
    view = viewer.view
    seats = view.seats if only is None else [view.seats[seat] for seat in only]
    winners = view.ending.winners if view.ending else ()
    return [
        SeatRow(
            *(s.number, player.name, s.alive, s.shown, s.role, s.dealt, s.number in winners),
            statuses=s.statuses,
            earlier=tuple(player.earlier_names),
            vacant=bool(player.open_since and not player.user_id and s.alive and not view.ending),
            nicknames=tuple(name for name, _ in player.nicknames),
            members=tuple(player.member_names) if player.heads else (),
            new_names=tuple(player.new_names) if player.renames else (),
        )
        for s, player in ((s, viewer.table.players[s.number]) for s in seats)
    ]


def tally_context(viewer: Viewer) -> dict[str, Any]:
    tally, table = viewer.view.tally, viewer.table
    if tally is None:
        return {}
    voted_for = {wagon.target for wagon in tally.wagons}
    wagons = wagon_rows(table, tally.wagons)
    drawn = _LEADING if is_large(viewer.game) and len(wagons) > _LEADING + 1 else len(wagons)
    return {
        "tally": tally,
        "wagons": wagons[:drawn],
        "small_wagons": [f"{w.name} ({w.weight}): {', '.join(w.voters)}" for w in wagons[drawn:]],
        "folds_not_voting": len(tally.not_voting) > WHOLE_LISTS,
        "leader": _leader(tally, wagons) + (" · LyLo" if tally.lylo else ""),
        "not_voting": [table.names[seat] for seat in tally.not_voting],
        "nominated": [table.names[seat] for seat in table.nominated if seat not in voted_for],
        "tied": table.narrator.everyone(tally.tied),
    }


def _leader(tally: Tally, wagons: list[WagonRow]) -> str:
    """The tally in a few words, for the status bar."""
    if tally.waiting:
        return "Waiting for a last shot"
    if tally.held and (tally.secret or not wagons):
        return ""
    if tally.tied:
        return "Tiebreak"
    if tally.secret:
        return f"{tally.title}, in secret"
    if not wagons:
        return "No votes yet" if tally.voting == "single" else tally.title
    most = wagons[0].weight
    votes = f"{most} of {tally.majority}" if tally.hammer else most
    names = [wagon.name for wagon in wagons if wagon.weight == most]
    return f"{votes} each on {few(names, most=6)}" if names[1:] else f"{votes} on {names[0]}"


def tally_regions(viewer: Viewer) -> dict[str, str]:
    """The parts of a page that a vote changes, by element id."""
    context = tally_context(viewer)
    return {
        "tally": render_to_string("games/regions/tally.html", context),
        "leader": escape(context.get("leader", "")),
    }
