"""Who is behind, and whose missed minimum waits on a host."""

from dataclasses import replace

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from games.access import Viewer
from games.models import Player, Shortfall
from games.queries.needs import Need
from games.queries.play_time import Day
from games.queries.standings import Standing, post_minimum, standings
from games.table import Table
from rules_engine.text.words import counted, listed

# More names than this would push the rest of the dashboard off a phone's screen.
MOST_NAMED = 4


def has_activity_page(viewer: Viewer) -> bool:
    return viewer.host is not None and viewer.game.running and not viewer.game.practice


def may_strike(viewer: Viewer) -> bool:
    """A host who plays could otherwise strike a rival out of the game."""
    return has_activity_page(viewer) and not viewer.player and post_minimum(viewer.table) > 0


def may_settle(viewer: Viewer) -> bool:
    """A missed minimum decides a seat, so it takes the right that opening one does."""
    return viewer.moderates or viewer.owns


def may_excuse(viewer: Viewer, player: Player) -> bool:
    return may_settle(viewer) and player != viewer.player


def standings_for(viewer: Viewer, day: Day) -> list[Standing]:
    """Who was silenced is a secret of the night."""
    rows = standings(viewer.table, day, timezone.now())
    return rows if viewer.sees_secrets else [replace(row, silenced=False) for row in rows]


def waiting_shortfalls(table: Table) -> list[Shortfall]:
    """A death or a new holder settles the matter."""
    if not table.game.running or not post_minimum(table):
        return []
    rows = Shortfall.objects.filter(
        player__game=table.game,
        player__alive=True,
        player__user=F("holder"),
        phase__undone=False,
        outcome=Shortfall.Outcome.WAITING,
    )
    return list(rows.select_related("player", "phase").defer("phase__last_state"))


def needs(viewer: Viewer) -> list[Need]:
    if not may_settle(viewer):
        return []
    names = list(dict.fromkeys(row.player.name for row in waiting_shortfalls(viewer.table)))
    if not names:
        return []
    who = listed(names) if len(names) <= MOST_NAMED else counted(len(names), "player")
    url = reverse("host_activity", args=[viewer.game.slug])
    return [Need(f"{who} missed the post minimum.", url, "Replace or excuse", urgent=True)]
