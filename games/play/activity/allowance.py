"""A player's own count against the minimum and the cap, and who is away."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from games.access import Viewer
from games.models import Absence
from games.prepared import Prepared
from games.table import Table
from rules_engine.speech import has_last_post


@dataclass(frozen=True, slots=True)
class Allowance:
    counted: int
    owed: int
    # None where no cap binds them.
    left: int | None
    # When the cap lifts, if that is still to come.
    lifts_at: datetime | None
    lifted: bool


def allowance(viewer: Viewer, due_at: datetime | None) -> Allowance | None:
    player = viewer.player
    if player is None or not viewer.game.running or viewer.view.phase.kind == "night":
        return None
    left, house = _left(viewer), viewer.table.state.house
    lifts_at, lifted = None, False
    if left is not None and house.cap_lifts and due_at and not viewer.game.paused_at:
        lifts_at = due_at - timedelta(hours=house.cap_lifts)
        lifted = lifts_at <= timezone.now()
    if left is None and not player.posts_owed:
        return None
    return Allowance(player.posts_counted, player.posts_owed, left, lifts_at, lifted)


def is_capped(viewer: Viewer) -> bool:
    return _left(viewer) == 0


def _left(viewer: Viewer) -> int | None:
    player, state = viewer.player, viewer.table.state
    cap = state.house.post_cap
    if player is None or not cap or viewer.game.practice or has_last_post(state, player.seat):
        return None
    # Struck posts use up the cap, which must not put the minimum out of reach.
    return max(cap - player.posts_made, player.posts_owed - player.posts_counted, 0)


def absences_of(viewer: Viewer) -> list[Absence]:
    player = viewer.player
    return list(player.absences.filter(holder=player.user_id)) if player else []


def standing_absences(table: Table) -> list[Absence]:
    """Of the living, now or to come. An absence leaves a seat with the person who declared it."""
    rows = _absences(table.game.pk) if table.game.running and Absence not in table.lacks else []
    return [row for row in rows if row.ends_at > timezone.now()]


@Prepared
def _absences(game_id: int) -> QuerySet[Absence]:
    rows = Absence.objects.filter(
        player__game=game_id, player__alive=True, holder=F("player__user")
    )
    return rows.select_related("player").order_by("player__seat")


def absence_left(viewer: Viewer) -> timedelta:
    used = sum((row.ends_at - row.starts_at for row in absences_of(viewer)), timedelta())
    return timedelta(hours=viewer.table.state.house.absence_hours) - used


def may_be_away(viewer: Viewer) -> bool:
    game, player = viewer.game, viewer.player
    playing = game.running and not game.practice and player is not None and player.alive
    return playing and viewer.table.state.house.absence_hours > 0
