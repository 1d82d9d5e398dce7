"""Deadlines are rows, and one sweep settles those that are due."""

import logging
from datetime import datetime

from django.db import Error, transaction
from django.utils import timezone

from games.actions import hooks, notices, timers
from games.actions.dawn import reach_deadline
from games.actions.outages import make_up_for_outage
from games.actions.write import Write
from games.models import Deadline, Game, Heartbeat, Timer

logger = logging.getLogger(__name__)


def sweep(via: str = "web") -> None:
    """Safe to run anywhere, any number at once: a game to a transaction, skipping locked ones."""
    make_up_for_outage()
    now = timezone.now()
    if not Heartbeat.objects.filter(pk=1).update(swept_at=now, via=via):
        Heartbeat.objects.get_or_create(pk=1, defaults={"swept_at": now, "via": via})
    for game_id in _due_games(now):
        try:
            with transaction.atomic():
                unlocked = Game.objects.select_for_update(skip_locked=True)
                if game := unlocked.filter(pk=game_id).first():
                    settle(Write(game, via=via))
        except Error:
            logger.exception("Game %s hit a database error, and will be tried again", game_id)
        except Exception:
            logger.exception("Game %s could not be resolved, and has been paused", game_id)
            _halt(game_id, via)


def _due_games(now: datetime) -> list[int]:
    """The longest overdue first. One query, over two indexes."""
    due = {"due_at__lte": now, "game__paused_at": None}
    deadlines = Deadline.objects.filter(**due).values_list("game_id", "due_at")
    others = Timer.objects.filter(**due).values_list("game_id", "due_at")
    rows = deadlines.union(others, all=True).order_by("due_at")
    return list(dict.fromkeys(game_id for game_id, _ in rows))


def settle(write: Write) -> None:
    """Read under the game's lock, so each deadline fires exactly once."""
    game = write.game
    while not game.paused_at:
        deadline = game.deadlines.filter(due_at__lte=write.now).order_by("due_at").first()
        due = game.timers.filter(due_at__lte=deadline.due_at if deadline else write.now)
        if timer := due.order_by("due_at", "kind", "subject").first():
            timers.fire(write, timer)
        elif deadline and game.running:
            reach_deadline(write, deadline.clock)
        else:
            break
    write.send_pushes()


def _halt(game_id: int, via: str) -> None:
    """One broken game must not fail again every second, nor hold up the others."""
    running = Game.objects.filter(pk=game_id, status=Game.Status.RUNNING)
    if not running.exists():
        # Only a running game can be resumed, so any other loses the timer at fault instead.
        waiting = Timer.objects.filter(game=game_id).order_by("due_at", "kind", "subject")
        if timer := waiting.first():
            timer.delete()
        return
    running.filter(paused_at=None).update(paused_at=timezone.now())
    # Apart from the notice, which needs the game's state: that may be what is at fault.
    with transaction.atomic():
        write = Write(Game.objects.select_for_update().get(pk=game_id), via=via)
        write.log({"type": "Halt"})
        text = "A fault in the site has halted the game. It waits for you to resume it."
        hooks.needs_host.send(None, write=write, text=text)
    try:
        with transaction.atomic():
            write = Write(Game.objects.select_for_update().get(pk=game_id), via=via)
            notices.announce(
                write,
                "The game is paused",
                "The site could not resolve this phase. Nothing is lost. The host should tell the"
                " site's operator, and resume the game once the fault is mended.",
            )
            write.send_pushes()
    except Exception:
        logger.exception("Game %s could not be told that it is paused", game_id)
