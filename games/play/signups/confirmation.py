"""The wait between the deal and the first phase, while players confirm their cards."""

from typing import Any

from django.db.models import F

from games.core import hooks, notices, timekeeping
from games.core.lock import Move, require_same_phase, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.play.signups.waiting import unconfirmed
from games.table import users_of


def confirm(move: Move) -> None:
    with writing(move) as locked:
        player = locked.viewer.player
        if player is None or not locked.game.confirming:
            raise RefusedError("You have no card to confirm.")
        if move.turn != locked.game.turn:
            raise RefusedError("The roles have been dealt again. Read your new card first.")
        require_same_phase(locked, move)
        player.confirmed_by_id = player.user_id  # One member confirms for a whole hydra.
        player.save(update_fields=["confirmed_by"])
        locked.log({"type": "Confirm", "seat": player.seat})
        locked.changed()
        if not unconfirmed(locked):
            begin(locked, "Everyone has confirmed.")


def follow_step(locked: LockedGame, **_: Any) -> None:
    """The wait also ends with the game, or with the removal of the last seat that held it up."""
    game = locked.game
    if game.confirming and game.finished:
        game.confirming = False
        game.save(update_fields=["confirming"])
    elif game.confirming and not unconfirmed(locked):
        begin(locked, "Everyone who is left has confirmed.")


def start_anyway(locked: LockedGame, who: str) -> None:
    locked.log_host_act("StartAnyway", "Started the clock before everyone had confirmed.")
    begin(locked, f"{who} starts the clock without waiting any longer.")


def begin(locked: LockedGame, why: str) -> None:
    game = locked.game
    waited = locked.now - (game.paused_at or locked.now)
    game.deadlines.update(due_at=F("due_at") + waited)
    game.timers.update(due_at=F("due_at") + waited)
    timekeeping.begin_afresh(locked)
    game.phases.update(started_at=locked.now)
    game.confirming, game.paused_at = False, None
    game.save(update_fields=["confirming", "paused_at"])
    heading = f"The game begins with {game.phase}"
    notices.announce(locked, heading, why, with_deadline=True)
    users = users_of(locked.players) + [h.user_id for h in locked.hosts]
    text = f"The game has begun with {game.phase}."
    hooks.news.send(None, locked=locked, users=users, kind="start", text=text)
