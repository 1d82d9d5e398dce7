"""Someone whom staff have suspended keeps their seats, and joins no other game for a time."""

from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from mafiasite.accounts.models import User


def require_not_suspended(locked: LockedGame, user: User) -> None:
    """Every way into a seat or a queue asks this. Only they are told how long, and why."""
    if user.is_suspended and not locked.game.practice:
        own = user == locked.user
        raise RefusedError(user.suspension if own else "That person cannot join games at present.")
