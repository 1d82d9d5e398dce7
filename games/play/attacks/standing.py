"""What a page says of attacks in the thread, and what they need of a host."""

from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse

from games.access import Viewer
from games.core.host_tasks import HostTask
from games.play.attacks.windows import (
    CLOSES,
    EVERY_DAY,
    OPENS,
    WINDOW_TIMER,
    sets_windows,
    windows_of,
)
from rules_engine.variants.thread_attacks import is_open, refuse_shooter, shots_today


@dataclass(frozen=True, slots=True)
class Attacks:
    chance: int
    open: bool
    # When the open window closes or the next one opens, if that is before the deadline.
    changes_at: datetime | None
    windows: list[str]
    # The viewer's own, by day, while they live.
    shots: int | None
    # Empty unless they can shoot now.
    targets: list[tuple[int, str]]


def attacks(viewer: Viewer, deadline: datetime | None) -> Attacks | None:
    game, table, player = viewer.game, viewer.table, viewer.player
    if not (game.running and table.house.attack_chance):
        return None
    state, changes_at, shots, targets = table.state, None, None, []
    playing = state.phase.has_votes and not (game.paused_at or game.result_held or state.wait)
    if playing and deadline:
        due = game.timers.filter(
            kind=WINDOW_TIMER, subject__in=(OPENS, CLOSES), due_at__lt=deadline
        )
        changes_at = due.values_list("due_at", flat=True).first()
    if player and player.alive and state.phase.has_votes:
        shots = shots_today(state, player.seat)
        if playing and not refuse_shooter(state, player.seat):
            others = (p for p in table.players if p.alive and p.seat != player.seat)
            targets = sorted(((p.seat, p.name) for p in others), key=lambda p: p[1].casefold())
    ahead = (w for w in windows_of(game) if w.day == EVERY_DAY or w.day >= state.phase.number)
    is_on = playing and is_open(state) and not state.tied
    return Attacks(
        table.house.attack_chance, is_on, changes_at, [w.words for w in ahead], shots, targets
    )


def host_tasks(viewer: Viewer) -> list[HostTask]:
    if viewer.game.attack_windows or not sets_windows(viewer):
        return []
    url = reverse("host_attacks", args=[viewer.game.slug])
    return [HostTask("Nobody can shoot until you set a window for attacks.", url, "Set one")]
