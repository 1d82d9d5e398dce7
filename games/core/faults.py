"""Tells a database that is away, which is waited for, from a game that is broken."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, transaction

from games.core import hooks, notices
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.models import Game, HostReport

logger = logging.getLogger(__name__)

# Any other error of the database's, such as a broken constraint, would only happen again.
DATABASE_DOWN = (OperationalError, InterfaceError)

_STAFF_ARE_TOLD = "The site's staff have been told, and you are free to join another turbo."
_HOST_SHOULD_TELL = (
    "The host should tell the site's operator, and resume the game once the fault is mended."
)


class ResolutionError(Exception):
    """The game's rules could not be carried out. Its cause is the fault."""


@contextmanager
def resolving() -> Iterator[None]:
    try:
        yield
    except (*DATABASE_DOWN, RefusedError, ResolutionError):
        raise
    except Exception as error:
        raise ResolutionError from error


def halt(game_id: int, via: str) -> bool:
    """One broken game must not fail again every second. Returns whether it now stands paused."""
    with transaction.atomic():
        game = Game.objects.select_for_update().filter(pk=game_id).first()
        if game is None:
            return False
        locked = LockedGame(game, via=via)
        if not game.running:
            # Only a running game can be resumed, so any other loses the timer at fault instead.
            due = game.timers.filter(due_at__lte=locked.now).order_by("due_at", "kind", "subject")
            if timer := due.first():
                timer.delete()
            return False
        if game.paused_at:
            return True
        game.paused_at = locked.now
        game.save(update_fields=["paused_at"])
        locked.log({"type": "Halt"})
        if game.turbo:
            text = "A fault in the site has halted this turbo. Resume it, or delete it."
            HostReport.objects.create(game=game, text=text, created_at=locked.now)
        # Each apart, since the notice needs the game's state, and that may be what is at fault.
        with _if_possible(locked):
            text = "A fault in the site has halted the game. It waits for you to resume it."
            hooks.needs_host.send(None, locked=locked, text=text)
            locked.send_pushes()
        with _if_possible(locked):
            notices.announce(
                locked,
                "The game is paused",
                "The site could not resolve this phase. Nothing is lost. "
                + (_STAFF_ARE_TOLD if game.turbo else _HOST_SHOULD_TELL),
            )
            locked.send_pushes()
    return True


@contextmanager
def _if_possible(locked: LockedGame) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except DATABASE_DOWN:
        raise
    except Exception:
        logger.exception("Game %s could not be told that it is paused", locked.game.pk)
