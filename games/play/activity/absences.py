"""A player says when they will be away. It has no reason, which would be a post in all but name."""

from datetime import timedelta

from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError
from games.models import Absence, Player
from games.play.activity.allowance import absence_left, may_be_away
from rules_engine.text.words import duration

_MINUTE = timedelta(minutes=1)


def declare(move: Move, hours: float, starts_in: float = 0) -> None:
    with writing(move) as locked:
        player = locked.viewer.player
        if player is None or not may_be_away(locked.viewer):
            raise RefusedError("Only a living player can be away, in a game that allows absences.")
        if _standing_absence(locked, player):
            raise RefusedError("You have an absence already. End it before you declare another.")
        left = absence_left(locked.viewer)
        if left < _MINUTE:
            raise FieldError("length", "You have used all the absence that this game allows.")
        # The page shows what is left to the nearest minute, and that much must be accepted.
        if timedelta(hours=hours) > left + _MINUTE / 2:
            most = duration(left / timedelta(hours=1))
            raise FieldError("length", f"You have {most} of absence left. Ask the host for more.")
        starts_at = locked.now + timedelta(hours=starts_in)
        ends_at = starts_at + min(timedelta(hours=hours), left)
        Absence.objects.create(
            player=player,
            holder_id=player.user_id or move.user.pk,
            starts_at=starts_at,
            ends_at=ends_at,
        )
        locked.changed()
        locked.log({"type": "Away", "seat": player.seat, "hours": hours, "starts_in": starts_in})


def end(move: Move) -> str:
    with writing(move) as locked:
        player = locked.viewer.player
        absence = player and locked.game.running and _standing_absence(locked, player)
        if not (player and absence):
            raise RefusedError("You have no absence to end.")
        if absence.starts_at < locked.now:
            absence.ends_at = locked.now
            absence.save(update_fields=["ends_at"])
        else:
            absence.delete()
        locked.changed()
        locked.log({"type": "Back", "seat": player.seat})
        return "Your absence is over. You keep the time that you did not use."


def _standing_absence(locked: LockedGame, player: Player) -> Absence | None:
    return player.absences.filter(holder=player.user_id, ends_at__gt=locked.now).first()
