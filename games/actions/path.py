"""The one write path: lock, read the time, settle what is overdue, apply, push after commit."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from django.db import transaction

from games.actions import counting
from games.actions.deadlines import settle
from games.actions.outages import make_up_for_outage
from games.actions.refusals import RefusedError, RepeatedError
from games.actions.write import Write
from games.models import Game, Receipt
from mafiasite.accounts.models import User


@dataclass(frozen=True, slots=True)
class Move:
    """Who asks something of a game, and what their page showed when they did."""

    game_id: int
    user: User
    # Sending the same key again does nothing. Empty for callers that never retry.
    key: str = ""
    # `Game.turn` as it was then.
    turn: str = ""

    @classmethod
    def now(cls, game: Game, user: User, key: str = "") -> Self:
        return cls(game.pk, user, key, game.turn)


@contextmanager
def writing(move: Move) -> Iterator[Write]:
    """Holds the game's row lock. A refusal undoes the move, but not the deadlines it settled."""
    make_up_for_outage()
    refusal = None
    with transaction.atomic():
        game = Game.objects.select_for_update().filter(pk=move.game_id).first()
        if game is None:
            raise RefusedError("That game has been deleted.")
        write = Write(game)
        settle(write)
        write.user = move.user
        try:
            with transaction.atomic():
                if move.key and not Receipt.objects.get_or_create(game=game, key=move.key)[1]:
                    raise RepeatedError("That had already gone through, so it was not repeated.")
                yield write
                counting.keep_up(write)
                write.send_pushes()
        except RefusedError as error:
            refusal = error
    if refusal:
        raise refusal


def require_same_phase(write: Write, move: Move) -> None:
    """A move meant for one phase, or one of its votes, must never land in another."""
    game = write.game
    if game.finished:
        raise RefusedError("Too late: the game is over.")
    if game.running and move.turn != game.turn:
        if move.turn.partition("-")[0] == str(game.phase_id):
            raise RefusedError("Too late: that vote has closed, and another has begun.")
        raise RefusedError(f"Too late: that phase has ended, and it is now {game.phase}.")
