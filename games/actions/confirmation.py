"""The wait between the deal and the first phase, while players confirm their cards."""

from typing import Any

from django.db.models import F

from games.actions import hooks, notices, timekeeping
from games.actions.path import Move, require_same_phase, writing
from games.actions.refusals import RefusedError
from games.actions.write import Write
from games.queries.entry import unconfirmed


def confirm(move: Move) -> None:
    with writing(move) as write:
        player = write.viewer.player
        if player is None or not write.game.confirming:
            raise RefusedError("You have no card to confirm.")
        if move.turn != write.game.turn:
            raise RefusedError("The roles have been dealt again. Read your new card first.")
        require_same_phase(write, move)
        player.confirmed_by = move.user
        player.save(update_fields=["confirmed_by"])
        write.log({"type": "Confirm", "seat": player.seat})
        write.changed()
        if not unconfirmed(write):
            begin(write, "Everyone has confirmed.")


def follow_step(write: Write, **_: Any) -> None:
    """The wait also ends with the game, or with the removal of the last seat that held it up."""
    game = write.game
    if game.confirming and game.finished:
        game.confirming = False
        game.save(update_fields=["confirming"])
    elif game.confirming and not unconfirmed(write):
        begin(write, "Everyone who is left has confirmed.")


def start_anyway(write: Write, who: str) -> None:
    write.log_host_act("StartAnyway", "Started the clock before everyone had confirmed.")
    begin(write, f"{who} starts the clock without waiting any longer.")


def begin(write: Write, why: str) -> None:
    game = write.game
    waited = write.now - (game.paused_at or write.now)
    game.deadlines.update(due_at=F("due_at") + waited)
    game.timers.update(due_at=F("due_at") + waited)
    timekeeping.begin_afresh(write)
    game.phases.update(started_at=write.now)
    game.confirming, game.paused_at = False, None
    game.save(update_fields=["confirming", "paused_at"])
    heading = f"The game begins with {game.phase}"
    notices.announce(write, heading, why, with_deadline=True)
    users = [player.user_id for player in write.players] + [h.user_id for h in write.hosts]
    text = f"The game has begun with {game.phase}."
    hooks.news.send(None, write=write, users=users, kind="start", text=text)
