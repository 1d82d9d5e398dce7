"""Whoever has seen a game's secrets can never take a seat in it, nor talk to those who could."""

from games.core.locked_game import LockedGame
from games.models import Spectator, Spoiled
from games.play.seats import offers
from mafiasite.accounts.models import User


def spoil(locked: LockedGame, user: User) -> None:
    """For good. It takes them out of the backup queue and the uninformed spectators' chat."""
    Spoiled.objects.get_or_create(game=locked.game, user=user)
    offers.drop_backup(locked, user.pk)
    locked.game.spectators.filter(user=user, standing=Spectator.Standing.UNINFORMED).delete()
    count_spectators(locked)


def count_spectators(locked: LockedGame) -> None:
    """Copies the gallery to the game's row, where `games.access` reads it."""
    game = locked.game
    spoiled = set(game.spoiled.values_list("user_id", flat=True))
    rows = dict(game.spectators.values_list("user_id", "standing"))
    informed = [pk for pk, standing in rows.items() if standing == Spectator.Standing.INFORMED]
    uninformed = [pk for pk in rows if pk not in spoiled and pk not in informed]
    # A chat that has opened stays, though everyone leaves it.
    if uninformed or game.spectator_ids is not None:
        game.spectator_ids = uninformed
    if informed or game.informed_ids is not None:
        game.informed_ids = informed
    game.save(update_fields=["spectator_ids", "informed_ids"])
