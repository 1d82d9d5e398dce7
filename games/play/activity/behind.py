"""Who is behind, and whose missed minimum waits on a host."""

from dataclasses import replace

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from games.access import Viewer
from games.access.rights import may_settle
from games.core.host_tasks import HostTask
from games.models import Shortfall
from games.play.activity.play_time import Day
from games.play.activity.standings import Standing, standings
from games.table import Table, post_minimum
from rules_engine.text.words import counted, listed

# More names than this would push the rest of the dashboard off a phone's screen.
MOST_NAMED = 4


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


def host_tasks(viewer: Viewer) -> list[HostTask]:
    if not may_settle(viewer):
        return []
    names = list(dict.fromkeys(row.player.name for row in waiting_shortfalls(viewer.table)))
    if not names:
        return []
    who = listed(names) if len(names) <= MOST_NAMED else counted(len(names), "player")
    url = reverse("host_activity", args=[viewer.game.slug])
    return [HostTask(f"{who} missed the post minimum.", url, "Replace or excuse", urgent=True)]
