"""The one write path: lock, settle what was due when the move arrived, apply, commit, push."""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from django.db import connection, transaction
from django.utils import timezone

from games.core import arrivals, hooks, receipts
from games.core.deadlines import missed_by, settle
from games.core.faults import ResolutionError, halt, resolving
from games.core.locked_game import LockedGame
from games.core.outages import SHORT_OUTAGE, make_up_for_outage
from games.core.refusals import RefusedError
from games.models import Game
from mafiasite.accounts.models import User

logger = logging.getLogger(__name__)

FAILED = "That did not go through, because of a fault in the site. Tell whoever runs it."
HALTED = (
    "That did not go through: the site could not resolve this phase. The game is paused, and"
    " whoever runs it has been told. Send it again when the game goes on."
)
# After this a writer waits at the database itself, or their timeouts would add up.
TURNSTILE_SECONDS = 1

_turnstile = threading.Lock()


@dataclass(frozen=True, slots=True)
class Move:
    """Who asks something of a game, and what their page showed when they did."""

    game_id: int
    user: User
    # Sending the same key again does nothing. Empty for callers that never retry.
    key: str = ""
    # `Game.turn` as it was then.
    turn: str = ""
    filling: receipts.Filling = field(default=receipts.Filling(), kw_only=True)

    @classmethod
    def now(cls, game: Game, user: User, key: str = "") -> Self:
        return cls(game.pk, user, key, game.turn)


@contextmanager
def writing(move: Move) -> Iterator[LockedGame]:
    """Holds the game's row lock. A refusal undoes the move, but not the deadlines it settled."""
    refusal: RefusedError | ResolutionError | None = None
    try:
        with _settled(move) as locked:
            locked.user = move.user
            receipts.withdraw(locked.game, move.filling)
            try:
                with transaction.atomic():
                    locked.receipt = receipts.new_receipt(locked.game, move.key, move.filling)
                    yield locked
                    if move.key and locked.game.pk:  # Or the move has deleted the game.
                        locked.receipt.save()
                    hooks.moved.send(None, locked=locked)
                    locked.send_pushes()
            except (RefusedError, ResolutionError) as error:
                refusal = error
        if refusal:
            raise refusal
    except ResolutionError as fault:
        logger.exception("Game %s could not be resolved", move.game_id)
        raise RefusedError(HALTED if halt(move.game_id, "web") else FAILED) from fault


@contextmanager
def _settled(move: Move) -> Iterator[LockedGame]:
    """A move that came after a deadline lets those that came before it go first."""
    arrived_at = arrivals.of_this_request()
    if arrived_at is None and not connection.in_atomic_block:
        arrivals.give_way()
    while True:
        with _locked(move.game_id) as locked:
            locked.arrived_at = min(locked.now, arrived_at or locked.now)
            missed = _settle(locked, move.user)
            if missed is None:
                yield locked
                return
        arrivals.wait_for_those_before(locked, missed)


@contextmanager
def _locked(game_id: int) -> Iterator[LockedGame]:
    """A long wait for the lock may itself have been an outage, so it then looks once more."""
    for looked_twice in (False, True):
        looked_at = timezone.now()
        make_up_for_outage()
        with _transaction_in_turn():
            game = Game.objects.select_for_update().filter(pk=game_id).first()
            if game is None:
                raise RefusedError("That game has been deleted.")
            locked = LockedGame(game)
            if looked_twice or abs(locked.now - looked_at) < SHORT_OUTAGE:
                yield locked
                return


@contextmanager
def _transaction_in_turn() -> Iterator[None]:
    """SQLite has waiters sleep and try again, so a run of writes, like the bots', would starve one.

    A writer holds the turnstile while it waits, and that run's next write then goes behind it.
    """
    with ExitStack() as stack:
        queues = connection.vendor == "sqlite" and not connection.in_atomic_block
        held = queues and _turnstile.acquire(timeout=TURNSTILE_SECONDS)
        try:
            stack.enter_context(transaction.atomic())
        finally:
            if held:
                _turnstile.release()
        yield


def _settle(locked: LockedGame, user: User) -> datetime | None:
    try:
        with resolving():
            return None if settle(locked) else missed_by(locked, user)
    except RefusedError as refusal:  # No fault of the mover's: the game refuses its own deadline.
        raise ResolutionError from refusal


def require_same_phase(locked: LockedGame, move: Move) -> None:
    """A move meant for one phase, or one of its votes, must never land in another."""
    game = locked.game
    if game.finished:
        raise RefusedError("Too late: the game is over.")
    if game.running and move.turn != game.turn:
        if move.turn.partition("-")[0] == str(game.phase_id):
            if locked.state.wait:
                raise RefusedError("Too late: play is now waiting for a dead player's last shot.")
            raise RefusedError("Too late: that vote has closed, and another has begun.")
        raise RefusedError(f"Too late: that phase has ended, and it is now {game.phase}.")


def require_latest(locked: LockedGame, move: Move, ability: str = "") -> None:
    """A vote or an order that was long on its way must not undo one that was made after it."""
    player = locked.viewer.player
    # All of a hydra's members choose in the name of its first.
    choice = f"{player.user_id if player else move.user.pk} {ability}"
    pressed_at = locked.arrived_at - move.filling.waited
    if move.filling.waited and receipts.chosen_since(locked.game, choice, pressed_at):
        what = "order" if ability else "vote"
        who = "Your hydra" if player and len(player.user_ids) > 1 else "You"
        raise RefusedError(
            f"{who} sent another {what} while this was on its way, and that one stands."
            " Send this again if you still want it."
        )
    locked.receipt.choice, locked.receipt.pressed_at = choice, pressed_at
