"""The host's pages on activity: the table, and one player's posts of one day."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone

from games.access import THREAD, Viewer
from games.access.rights import may_excuse, may_settle, may_strike
from games.models import Phase, Player, Post, Prod, Shortfall
from games.pages.frame.seat_search import find_seats
from games.play.activity.behind import standings_for, waiting_shortfalls
from games.play.activity.play_time import day_of
from games.play.activity.standings import today
from games.table import post_minimum
from rules_engine.text.activity import activity_rules


def activity_context(viewer: Viewer, asked: Mapping[str, Any]) -> dict[str, Any]:
    table = viewer.table
    day = today(table, timezone.now())
    last = _days(viewer)[-1:]
    shown = day or (day_of(table, last[0], timezone.now()) if last else None)
    rows = [row for row in standings_for(viewer, shown) if row.player.alive] if shown else []
    prods = Prod.objects.filter(phase__in=shown.ids if shown else [])
    if not viewer.sees_secrets:
        # The site spares the silenced, which would single them out.
        prods = prods.filter(automatic=False)
    prodded: dict[tuple[int, int | None], datetime] = {
        (prod.player_id, prod.holder_id): prod.sent_at for prod in prods
    }
    waiting: dict[Player, list[Shortfall]] = defaultdict(list)
    for shortfall in waiting_shortfalls(table):
        waiting[shortfall.player].append(shortfall)
    excused = Shortfall.objects.filter(player__game=viewer.game, outcome=Shortfall.Outcome.EXCUSED)
    before: dict[tuple[int, int | None], list[str]] = defaultdict(list)
    for shortfall in excused.select_related("phase").defer("phase__last_state"):
        before[shortfall.player_id, shortfall.holder_id].append(str(shortfall.phase))
    # Those with most still to do come first.
    rows.sort(key=lambda row: min(row.counted - row.owed, 0))
    found = find_seats(
        viewer,
        asked,
        rows,
        lambda row: row.player.seat,
        lambda row: ["behind" if row.behind else "", "away" if row.away else ""],
    )
    return {
        "day": shown,
        "may_prod": day is not None and not viewer.game.paused_at,
        "may_strike": may_strike(viewer),
        "may_settle": may_settle(viewer),
        "minimum": post_minimum(table),
        "found": found,
        "rows": [(row, prodded.get((row.player.pk, row.player.user_id))) for row in found.page],
        "behind": [row.player for row in rows if row.behind],
        "waiting": [
            (player, missed, before[player.pk, player.user_id], may_excuse(viewer, player))
            for player, missed in waiting.items()
        ],
        "activity_rules": list(activity_rules(table.house)),
    }


def posts_context(viewer: Viewer, player: Player, wanted: int | None) -> dict[str, Any]:
    """Of the day with that number, or else of the latest."""
    days = _days(viewer)
    if not days:
        return {"player": player}
    phase = next((phase for phase in days if phase.number == wanted), days[-1])
    day = day_of(viewer.table, phase, timezone.now())
    posts = Post.objects.filter(player=player, room__key=THREAD, phase__in=day.ids)
    return {
        "player": player,
        "days": days,
        "day": day,
        "row": standings_for(viewer, day)[player.seat],
        "posts": list(posts.defer("source")),
    }


def day_of_post(viewer: Viewer, number: int) -> int | None:
    posts = Post.objects.filter(room__game=viewer.game, room__key=THREAD, number=number)
    return posts.values_list("phase__number", flat=True).first()


def _days(viewer: Viewer) -> list[Phase]:
    """Each once, however often it was reopened."""
    phases = viewer.game.phases.filter(undone=False).exclude(kind="night").defer("last_state")
    return list({phase.number: phase for phase in phases}.values())
