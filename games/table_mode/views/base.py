"""What every page of a table game shares."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from games.table_mode import wakings
from games.table_mode.models import TableGame, standing_steps
from games.table_mode.tabletop import Tabletop

NOBODY = "nobody"


def table_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Someone else's game answers exactly as one that does not exist, logged in or not."""

    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, game_id: UUID, **kwargs: Any) -> HttpResponse:
        game = get_object_or_404(TableGame, pk=game_id, host_id=request.user.pk or 0)
        return view(request, Tabletop(game), **kwargs)

    return wrapper


def page(request: HttpRequest, table: Tabletop, template: str, **context: Any) -> HttpResponse:
    playing = table.place.stage == "play"
    shared = {
        "game": table.game,
        "place": table.place,
        "playing": playing,
        "mood": _mood(table) if playing else "",
        "heading": _heading(table) if playing else "Table mode",
        "living": len(table.state.living) if playing else None,
        "last_step": standing_steps(table.game).values_list("label", flat=True).last(),
    }
    return render(request, f"table_mode/{template}.html", shared | context)


def slug(candidate: int | None) -> str:
    return NOBODY if candidate is None else str(candidate)


def target_tiles(table: Tabletop, legal: Collection[int]) -> list[tuple[int, str, bool]]:
    """Illegal targets keep their places, so that a name is where the host's thumb last found it."""
    seats = sorted({*table.state.living, *legal}) if legal else []
    return [(seat, table.names[seat], seat in legal) for seat in seats]


def _mood(table: Tabletop) -> str:
    """Night is also what plays the music."""
    if table.place.report or table.state.is_waiting:
        return "day"
    if table.state.ending:
        return "over"
    state = table.state
    if state.phase.has_votes and wakings.is_dusk(table):
        return "day"
    # A round's secret vote follows its calls, with eyes still shut.
    blind_vote = state.phase.has_orders and state.house.secret_ballots
    return "night" if table.place.sign or blind_vote or wakings.is_dark(table) else "day"


def _heading(table: Tabletop) -> str:
    if table.place.report:
        return table.place.report.phase
    return "Game over" if table.state.ending else table.state.phase.title
