"""Throwing in a deal, and dealing the same seats again."""

from collections.abc import Mapping

from games.access import SIGNUP, THREAD
from games.core import hooks, notices
from games.core.lock import Move, require_same_phase, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.core.telling.fair_deal import logged_draws
from games.models import Claim, Post, Scene
from games.play.signups.waiting import why_no_redeal
from games.play.start import dealing
from rules_engine.saves import save_record


def redeal(move: Move, reason: str, picks: Mapping[str, str | None] | None = None) -> None:
    """`picks` are for a host who assigns the roles, as in `dealing.deal`."""
    with writing(move) as locked:
        game = locked.game
        if why := why_no_redeal(locked.viewer):
            raise RefusedError(why)
        require_same_phase(locked, move)
        roles = locked.state.rules.roles
        game.redeals.create(
            at=locked.now,
            reason=reason,
            roles=[roles[seat.dealt].name for seat in locked.state.seats],
            draws=[save_record(drew) for drew in logged_draws(game)],
        )
        game.redealt += 1
        _clear_the_table(locked)
        locked.log_host_act("Redeal", f"Threw in deal {game.redealt} and dealt again: {reason}")
        notices.announce(
            locked,
            "A redeal",
            f"The host throws in deal {game.redealt}: “{reason}” Every card, vote, claim, order"
            " and private room from before this post is void.",
        )
        hooks.redealt.send(None, locked=locked)
        dealing.deal(locked, picks=picks)


def _clear_the_table(locked: LockedGame) -> None:
    """The thread stays, as talk from before the game. All that hung on the phase goes with it."""
    game = locked.game
    game.rooms.exclude(key__in=[SIGNUP, THREAD]).delete()
    Post.objects.filter(room__game=game).update(phase=None, counted="", tone="")
    Claim.objects.filter(player__game=game).delete()
    # Written by someone who knew the old cards.
    game.scenes.exclude(kind=Scene.Kind.DAWN).delete()
    for entry in game.log.all():
        if entry.events:
            # Kept, but where no story of the game will find them.
            entry.command, entry.events = entry.command | {"void_events": entry.events}, []
            entry.save(update_fields=["command", "events"])
    game.log.update(phase=None)
    game.phase, game.held_turn, game.conversations, game.made_rooms = None, "", [], []
    game.save()
    game.phases.all().delete()
    game.deadlines.all().delete()
    game.timers.filter(ends_with_phase=True).delete()
