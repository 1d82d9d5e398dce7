"""Deadlines are rows, and one sweep settles those that are due."""

import logging
import time
from datetime import datetime, timedelta

from django.db import Error, transaction
from django.utils import timezone

from games.core import arrivals, timers
from games.core.dawn import reach_deadline
from games.core.faults import DATABASE_DOWN, halt
from games.core.locked_game import LockedGame
from games.core.outages import SHORT_OUTAGE, beat
from games.models import Deadline, Game, Timer
from mafiasite.accounts.models import User

logger = logging.getLogger(__name__)

BEAT = timedelta(seconds=1)


def sweep(via: str = "web") -> None:
    """Safe to run anywhere, any number at once: a game to a transaction, skipping locked ones."""
    up_at = beat(via)
    if due := _due_games(up_at):
        time.sleep(arrivals.news_delay().total_seconds())  # Or they would wait for the next sweep.
    for game_id in due:
        # A long queue of games is no outage.
        if abs(timezone.now() - up_at) >= BEAT:
            up_at = beat(via)
        try:
            with transaction.atomic():
                unlocked = Game.objects.select_for_update(skip_locked=True)
                if game := unlocked.filter(pk=game_id).first():
                    locked = LockedGame(game, via=via)
                    # Otherwise the database has stalled, and that time is given back first.
                    if abs(locked.now - up_at) < SHORT_OUTAGE:
                        settle(locked)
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


def _due_times(game_id: int) -> list[datetime]:
    deadlines = Deadline.objects.filter(game=game_id).values_list("due_at")
    others = Timer.objects.filter(game=game_id).values_list("due_at")
    return [at for (at,) in deadlines.union(others, all=True)]


def settle(locked: LockedGame) -> bool:
    """Fires what fell due before this write arrived. Under the game's lock, so exactly once.

    Returns False if it had to stop short, at a time that some earlier move is still waiting from.
    """
    game, settled = locked.game, True
    while not game.paused_at and (due := _due_times(game.pk)):
        if min(due) > locked.arrived_at:
            break
        until = min(locked.arrived_at, arrivals.all_in_until(locked))
        deadline = game.deadlines.filter(due_at__lte=until).order_by("due_at").first()
        sooner = game.timers.filter(due_at__lte=deadline.due_at if deadline else until)
        if timer := sooner.order_by("due_at", "kind", "subject").first():
            timers.fire(locked, timer)
        elif deadline and game.running:
            reach_deadline(locked, deadline.clock)
        else:
            settled = deadline is not None
            break
    locked.send_pushes()
    return settled


def missed_by(locked: LockedGame, user: User) -> datetime | None:
    """The first deadline that this person's move came after, and that is yet to be settled.

    Another seat's clock is left out, as timers are: being kept waiting would show that it had run.
    """
    seats = [player.seat for player in locked.players if user.pk in player.user_ids]
    for deadline in locked.game.deadlines.filter(due_at__lte=locked.arrived_at).order_by("due_at"):
        if locked.state.clocks[deadline.clock].seat in (None, *seats):
            return deadline.due_at
    return None
