"""Things that the site does to a game at a set time, such as letting an offer lapse.

A timer fires once, under the game's lock and in time order with its deadlines. Like them, it stands
still in a pause and gets back the time of an outage. The game's end drops every timer.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from games.core.locked_game import LockedGame
from games.models import Timer

# Takes the locked game and the timer's subject. There is no user.
Handler = Callable[[LockedGame, str], None]

# A game's set start. It is a time of day that people have planned for, not a length.
START_TIMER = "start"

_HANDLERS: dict[str, Handler] = {}


def register(kind: str, handler: Handler) -> None:
    """Stored timers bear their kind, so never rename one. `games.signals` lists them."""
    _HANDLERS[kind] = handler


def start(
    locked: LockedGame,
    kind: str,
    when: datetime | timedelta,
    subject: str | int = "",
    *,
    ends_with_phase: bool = False,
) -> datetime:
    """Replaces any timer of this kind and subject. Returns when it is due, as things stand."""
    # In a pause the clocks stand at the moment it began; resuming moves them all on.
    due_at = when if isinstance(when, datetime) else (locked.game.paused_at or locked.now) + when
    fields = {"due_at": due_at, "ends_with_phase": ends_with_phase}
    locked.game.timers.update_or_create(kind=kind, subject=str(subject), defaults=fields)
    return due_at


def cancel(locked: LockedGame, kind: str, subject: str | int | None = None) -> None:
    """With no subject, every timer of the kind."""
    rows = locked.game.timers.filter(kind=kind)
    (rows if subject is None else rows.filter(subject=str(subject))).delete()


def fire(locked: LockedGame, timer: Timer) -> None:
    timer.delete()
    _HANDLERS[timer.kind](locked, timer.subject)
