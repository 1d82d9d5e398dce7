"""Deadlines are rows, and one sweep settles those that are due."""

import logging
from datetime import datetime, timedelta

from django.db import Error, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.actions import timers
from games.actions.dawn import reach_deadline
from games.actions.faults import DATABASE_DOWN, halt
from games.actions.outages import SHORT_OUTAGE, beat
from games.actions.write import Write
from games.models import Deadline, Game, Timer
from games.prepared import Prepared

logger = logging.getLogger(__name__)

BEAT = timedelta(seconds=1)


def sweep(via: str = "web") -> None:
    """Safe to run anywhere, any number at once: a game to a transaction, skipping locked ones."""
    up_at = beat(via)
    for game_id in _due_games(up_at):
        # A long queue of games is no outage.
        if timezone.now() - up_at >= BEAT:
            up_at = beat(via)
        try:
            with transaction.atomic():
                unlocked = Game.objects.select_for_update(skip_locked=True)
                if game := unlocked.filter(pk=game_id).first():
                    write = Write(game, via=via)
                    # Otherwise the database has stalled, and that time is given back first.
                    if write.now - up_at < SHORT_OUTAGE:
                        settle(write)
        except DATABASE_DOWN:
            logger.exception("Game %s hit a database error, and will be tried again", game_id)
            up_at = beat(via)  # Ends this sweep, if no game could fare better.
        except Exception as error:
            in_database = isinstance(error.__cause__, Error) or isinstance(error, Error)
            what = "hit a database error" if in_database else "could not be resolved"
            logger.exception("Game %s %s, and has been paused", game_id, what)
            halt(game_id, via)


def _due_games(now: datetime) -> list[int]:
    """The longest overdue first. One query, over two indexes."""
    due = {"due_at__lte": now, "game__paused_at": None}
    deadlines = Deadline.objects.filter(**due).values_list("game_id", "due_at")
    others = Timer.objects.filter(**due).values_list("game_id", "due_at")
    rows = deadlines.union(others, all=True).order_by("due_at")
    return list(dict.fromkeys(game_id for game_id, _ in rows))


@Prepared
def _due_times(game_id: int) -> QuerySet[Deadline, tuple[datetime]]:
    deadlines = Deadline.objects.filter(game=game_id).values_list("due_at")
    return deadlines.union(Timer.objects.filter(game=game_id).values_list("due_at"), all=True)


def settle(write: Write) -> None:
    """Read under the game's lock, so each deadline fires exactly once."""
    game = write.game
    while not game.paused_at and any(due <= write.now for (due,) in _due_times(game.pk)):
        deadline = game.deadlines.filter(due_at__lte=write.now).order_by("due_at").first()
        due = game.timers.filter(due_at__lte=deadline.due_at if deadline else write.now)
        if timer := due.order_by("due_at", "kind", "subject").first():
            timers.fire(write, timer)
        elif deadline and game.running:
            reach_deadline(write, deadline.clock)
        else:
            break
    write.send_pushes()
