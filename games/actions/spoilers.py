"""Whoever has seen a game's secrets can never take a seat in it, nor talk to those who could."""

from games.actions import offers
from games.actions.write import Write
from games.models import Spectator, Spoiled
from mafiasite.accounts.models import User


def spoil(write: Write, user: User) -> None:
    """For good. It takes them out of the backup queue and the uninformed spectators' chat."""
    Spoiled.objects.get_or_create(game=write.game, user=user)
    offers.drop_backup(write, user.pk)
    write.game.spectators.filter(user=user, standing=Spectator.Standing.UNINFORMED).delete()
    count_spectators(write)


def count_spectators(write: Write) -> None:
    """Copies the gallery to the game's row, where `games.access` reads it."""
    game = write.game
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
