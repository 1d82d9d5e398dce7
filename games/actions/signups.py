"""Joining and leaving. The game's lock decides who gets the last seat."""

from games.actions import notices
from games.actions.hosting import require_owner_in_signup
from games.actions.path import Move, writing
from games.actions.refusals import RefusedError
from games.actions.write import Write
from games.models import Signup


def join(move: Move, *, backup: bool = False) -> None:
    with writing(move) as write:
        game, user = write.game, move.user
        if write.viewer.sees_secrets or game.spoiled.filter(user=user).exists():
            raise RefusedError("Whoever can see the roles cannot hold a seat in the same game.")
        if not game.in_signup:
            raise RefusedError("Sign-ups have closed, and the game has begun.")
        place = "a backup" if backup else "a player"
        if game.signups.filter(user=user, backup=backup).exists():
            raise RefusedError(f"You have already joined as {place}.")
        if not backup and game.signups.filter(backup=False).count() >= game.seats:
            raise RefusedError("Every seat is taken. You can still join as a backup.")
        Signup.objects.update_or_create(
            game=game, user=user, defaults={"backup": backup, "created_at": write.now}
        )
        write.log({"type": "Join", "backup": backup})
        notices.announce(write, "", f"{user.username} joins as {place}.")


def leave(move: Move) -> None:
    with writing(move) as write:
        if write.viewer.player:
            raise RefusedError(
                "The game has begun, so your seat stays. Tell the host if you must go."
            )
        signup = write.game.signups.filter(user=move.user).first()
        if signup is None:
            raise RefusedError("You have not joined this game.")
        _strike(write, signup, f"{move.user.username} leaves.")


def remove(move: Move, name: str) -> None:
    with writing(move) as write:
        require_owner_in_signup(write)
        signup = write.game.signups.filter(user__username=name).first()
        if signup is None:
            raise RefusedError("That player has already left.")
        _strike(write, signup, f"The host takes {name} off the list.")


def _strike(write: Write, signup: Signup, notice: str) -> None:
    write.log({"type": "Leave", "user": signup.user_id})
    signup.delete()
    if write.game.in_signup:
        notices.announce(write, "", notice)
