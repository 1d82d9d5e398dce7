"""Things that the site does to a game at a set time, such as letting an offer lapse.

A timer fires once, under the game's lock and in time order with its deadlines. Like them, it stands
still in a pause and gets back the time of an outage. The game's end drops every timer.
"""

import pkgutil
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from importlib import import_module

from games import actions
from games.actions.write import Write
from games.models import Timer

# Takes the locked game and the timer's subject. There is no user.
Handler = Callable[[Write, str], None]

_HANDLERS: dict[str, Handler] = {}


def handler(kind: str) -> Callable[[Handler], Handler]:
    """Marks the function, in any module of `games.actions`, that a kind of timer calls."""

    def register(function: Handler) -> Handler:
        _HANDLERS[kind] = function
        return function

    return register


def start(
    write: Write,
    kind: str,
    when: datetime | timedelta,
    subject: str | int = "",
    *,
    ends_with_phase: bool = False,
) -> datetime:
    """Replaces any timer of this kind and subject. Returns when it is due, as things stand."""
    # In a pause the clocks stand at the moment it began; resuming moves them all on.
    due_at = when if isinstance(when, datetime) else (write.game.paused_at or write.now) + when
    fields = {"due_at": due_at, "ends_with_phase": ends_with_phase}
    write.game.timers.update_or_create(kind=kind, subject=str(subject), defaults=fields)
    return due_at


def cancel(write: Write, kind: str, subject: str | int | None = None) -> None:
    """With no subject, every timer of the kind."""
    rows = write.game.timers.filter(kind=kind)
    (rows if subject is None else rows.filter(subject=str(subject))).delete()


def fire(write: Write, timer: Timer) -> None:
    _import_handlers()
    timer.delete()
    _HANDLERS[timer.kind](write, timer.subject)


@cache
def _import_handlers() -> None:
    """A worker serves no pages, so it may not have imported the module that set the timer."""
    for module in pkgutil.iter_modules(actions.__path__, f"{actions.__name__}."):
        import_module(module.name)
