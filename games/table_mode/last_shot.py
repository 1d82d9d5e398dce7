"""The wait for a dead player's last shot."""

from collections.abc import Sequence

import rules_engine as engine
from games.core.refusals import RefusedError
from games.table_mode import day, reports
from games.table_mode.tabletop import Tabletop, require
from rules_engine.abilities.last_shot import LAST_SHOT


def shooter(table: Tabletop) -> int | None:
    """Whom play waits for. Of several, they shoot in turn."""
    wait = table.state.wait
    return wait.shooters[0] if wait and wait.shooters and not table.state.ending else None


def is_known(table: Tabletop, seat: int) -> bool:
    """Whether the flip has shown the room who has the shot."""
    return table.state.seats[seat].flip == table.state.identity(seat)


def take(table: Tabletop, targets: Sequence[int]) -> None:
    """No targets is a pass."""
    require(table.place.stage == "play" and not table.place.report)
    seat, phase = shooter(table), table.state.phase
    if seat is None:
        raise RefusedError("Nobody has a last shot to take.")
    table.send(engine.Act(seat, LAST_SHOT, tuple(targets)))
    day.drop_void_hands(table)
    table.label = f"Last shot: {table.narrator.everyone(targets) or 'pass'}"
    report = table.place.report = reports.report(table, "Last shot", phase, eyes_open=True)
    if not targets:
        report.announce.insert(0, "No shot is fired.")
    if not is_known(table, seat):
        report.announce.insert(0, "Everyone, open your eyes.")
