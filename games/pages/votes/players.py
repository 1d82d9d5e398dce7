"""A search of the players and their votes, for a table that is too large to list on each page."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.access import Viewer
from games.core.telling.crowds import query_from, search
from games.core.telling.tally import SeatRow, WagonRow, seat_rows, wagon_rows
from games.pages.frame.base import game_view, render_page, require
from games.play.thread.claims import Claimed, latest_claims

# Of those found, in the box beside a page.
_BESIDE_A_PAGE = 6


@dataclass(frozen=True, slots=True)
class Found:
    seat: SeatRow
    claim: Claimed | None
    vote: str
    wagon: WagonRow | None
    not_voting: bool

    def names(self) -> list[str]:
        return self.seat.names

    def facts(self) -> list[str]:
        seat = self.seat
        return [
            "alive" if seat.alive else "dead",
            seat.shown.text if seat.shown else "",
            f"claims {self.claim.role}" if self.claim else "",
            "not voting" * self.not_voting,
            *seat.statuses,
        ]


@require_safe
@game_view
def players(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(not viewer.game.in_signup)
    query = query_from(request.GET.get("q", ""))
    found = search(query, _everyone(viewer), Found.names, Found.facts)
    mine = viewer.player.seat if viewer.player else ""
    context = {"query": query, "total": len(found), "slug": viewer.game.slug, "mine": mine}
    if "beside" in request.GET:
        return render(
            request, "games/votes/found.html", context | {"found": found[:_BESIDE_A_PAGE]}
        )
    return render_page(request, viewer, "games/votes/players.html", context | {"found": found})


def _everyone(viewer: Viewer) -> list[Found]:
    """The living first, and then by name."""
    table, tally = viewer.table, viewer.view.tally
    wagons, idle = (tally.wagons, tally.not_voting) if tally else ((), ())
    rows = dict(zip((wagon.target for wagon in wagons), wagon_rows(table, wagons), strict=True))
    votes = {voter: rows[wagon.target].name for wagon in wagons for voter in wagon.voters}
    claims = latest_claims(table)
    return [
        Found(s, claims.get(s.seat), votes.get(s.seat, ""), rows.get(s.seat), s.seat in idle)
        for s in sorted(seat_rows(viewer), key=lambda s: (not s.alive, s.name.casefold()))
    ]
