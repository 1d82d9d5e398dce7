"""Deadlines are rows, and one sweep settles those that are due."""

import logging

from django.db import Error, transaction
from django.utils import timezone

from games.actions import notices
from games.actions.outages import make_up_for_outage
from games.actions.record import attempt, record
from games.actions.write import Write
from games.models import Deadline, Game, Heartbeat
from rules_engine import Expire

logger = logging.getLogger(__name__)


def sweep(via: str = "web") -> None:
    """Safe to run anywhere, any number at once: a game to a transaction, skipping locked ones."""
    make_up_for_outage()
    now = timezone.now()
    if not Heartbeat.objects.filter(pk=1).update(swept_at=now, via=via):
        Heartbeat.objects.get_or_create(pk=1, defaults={"swept_at": now, "via": via})
    due = Deadline.objects.filter(due_at__lte=now, game__paused_at=None).order_by("due_at")
    for game_id in dict.fromkeys(due.values_list("game_id", flat=True)):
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


def settle(write: Write) -> None:
    """Read under the game's lock, so each deadline fires exactly once."""
    game = write.game
    if not game.running or game.paused_at:
        return
    while deadline := game.deadlines.filter(due_at__lte=write.now).order_by("due_at").first():
        command = Expire(deadline.clock)
        record(write, command, attempt(write, command))
    write.send_pushes()


def _halt(game_id: int, via: str) -> None:
    """One broken game must not fail again every second, nor hold up the others."""
    Game.objects.filter(pk=game_id, paused_at=None).update(paused_at=timezone.now())
    try:
        with transaction.atomic():
            write = Write(Game.objects.select_for_update().get(pk=game_id), via=via)
            write.log({"type": "Halt"})
            notices.announce(
                write,
                "The game is paused",
                "The site could not resolve this phase. Nothing is lost. The host should tell the"
                " site's operator, and resume the game once the fault is mended.",
            )
            write.send_pushes()
    except Exception:
        logger.exception("Game %s could not be told that it is paused", game_id)
