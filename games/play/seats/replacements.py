"""A seat changes hands. Its role, votes, orders and rooms are the seat's, so they stay put."""

from typing import Any, Literal

from games.access import informed_users
from games.core import hooks, notices
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.models import Holder, Player, Signup
from games.play.seats import members, offers
from games.play.seats.holders import replacement_text
from games.play.seats.open_seats import open_seats
from games.play.seats.spoilers import count_spectators
from mafiasite.accounts.models import User
from mafiasite.accounts.names import look_alike
from rules_engine import may_still_act
from rules_engine.game.audience import only

Reason = Literal["asked", "inactive", "account", "spoiled", "host"]

_WHY = {
    "inactive": "for inactivity",
    "account": "because its player's account was closed",
    "spoiled": "because its player has seen secrets",
    "host": "by the host's decision",
}


def open_seat(locked: LockedGame, seat: int, reason: Reason) -> None:
    """Whoever asked to leave plays on until someone comes. Any other reason unseats them now."""
    player = locked.players[seat]
    if player.bot or not locked.game.running:
        return
    if player.open_since and (reason == "asked" or player.user_id is None):
        return
    if reason == "asked":
        _mark_open(locked, player, reason)
        locked.log({"type": "AskToLeave", "seat": seat})
        locked.changed(only(seat))
        offers.tell_hosts(locked, f"{player.name} asks to be replaced.")
    else:
        vacate(locked, player, reason)
    offers.make_offers(locked)


def vacate(locked: LockedGame, player: Player, reason: Reason) -> None:
    """The thread is not told why: “has seen secrets” or a ban is nobody else's business."""
    _unseat(locked, player)
    _mark_open(locked, player, reason)
    words = f"Opened {player.name}'s seat {_WHY[reason]}."
    locked.log_host_act("OpenSeat", words, seat=player.seat, reason=reason)
    notices.announce(locked, "", f"{player.name} has left the game, and the seat is open.")


def close_seat(locked: LockedGame, player: Player) -> None:
    player.open_reason, player.open_since = "", None
    player.save(update_fields=["open_reason", "open_since"])


def give_seat(locked: LockedGame, player: Player, user: User) -> None:
    """The caller has asked `why_cannot_sit`."""
    game, was = locked.game, player.name
    _unseat(locked, player)
    player.user = user
    if not game.anonymous:
        _rename(locked, player, str(user))
    player.save(update_fields=["user", "name", "earlier_names"])
    close_seat(locked, player)
    Holder.objects.create(
        player=player, user=user, name=player.name, since=locked.now, came_in=str(game.phase)
    )
    game.spectators.filter(user=user).delete()
    count_spectators(locked)
    offers.drop_backup(locked, user.pk)
    offers.make_offers(locked)
    Signup.objects.get_or_create(game=game, user=user, defaults={"created_at": locked.now})

    text = replacement_text(was, player.name)
    locked.log_host_act("Replace", text, seat=player.seat, user=user.pk)
    notices.announce(locked, "A replacement", f"{text} Votes by and for the seat stand.")
    hooks.reseated.send(None, locked=locked, player=player, leaver=None, newcomer=user.pk)
    offers.tell(locked, [user.pk], "You have a seat. Read your role card before you post.")
    offers.tell_hosts(locked, text)


def require_in_play(locked: LockedGame, seat: int) -> Player:
    if not locked.game.running:
        raise RefusedError("Seats change hands only while the game is running.")
    if not 0 <= seat < len(locked.players) or locked.game.practice:
        raise RefusedError("That seat cannot change hands.")
    player = locked.players[seat]
    if not may_still_act(locked.state, seat):
        raise RefusedError(f"{player.name} is out of the game, so the seat needs no player.")
    return player


def follow_step(locked: LockedGame, **_: Any) -> None:
    """A death can end the search for a player, and a repair can start one."""
    if locked.game.running and locked.game.informed_ids:
        back_in_play = set(locked.game.informed_ids) - informed_users(locked)
        for player in locked.players:
            if back_in_play.intersection(player.user_ids):
                open_seat(locked, player.seat, "spoiled")
    if waiting := [player for player in locked.players if player.open_since]:
        still_open = open_seats(locked)
        for player in waiting:
            if player.user_id and player not in still_open:
                close_seat(locked, player)
        offers.make_offers(locked)


def _mark_open(locked: LockedGame, player: Player, reason: Reason) -> None:
    player.open_reason, player.open_since = reason, player.open_since or locked.now
    player.save(update_fields=["open_reason", "open_since"])


def _unseat(locked: LockedGame, player: Player) -> None:
    game = locked.game
    if not player.holders.exists():
        since = game.started_at or locked.now
        player.holders.create(user_id=player.user_id, name=player.name, since=since)
    player.holders.filter(until=None).update(until=locked.now, left_in=str(game.phase))
    if leavers := members.unseat_all(locked, player):
        player.user = None
        player.save(update_fields=["user"])
    for leaver in leavers:
        members.let_go(locked, player, leaver)


def _rename(locked: LockedGame, player: Player, wanted: str) -> None:
    # A seat may still bear the name of an account that has been deleted.
    taken = any(look_alike(wanted, other.name) for other in locked.players if other is not player)
    name = f"{wanted} {player.seat + 1}" if taken else wanted
    if name != player.name:
        player.earlier_names, player.name = [*player.earlier_names, player.name], name
    locked.forget_names()
