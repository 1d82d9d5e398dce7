"""A seat changes hands. Its role, votes, orders and rooms are the seat's, so they stay put."""

from typing import Any, Literal

from games.access import informed_users
from games.actions import hooks, notices, offers
from games.actions.refusals import RefusedError
from games.actions.spoilers import count_spectators, spoil
from games.actions.write import Write
from games.models import Holder, Player, Signup
from games.queries.holders import replacement_text
from games.queries.seats import open_seats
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


def open_seat(write: Write, seat: int, reason: Reason) -> None:
    """Whoever asked to leave plays on until someone comes. Any other reason unseats them now."""
    player = write.players[seat]
    if player.bot or not write.game.running:
        return
    if player.open_since and (reason == "asked" or player.user_id is None):
        return
    if reason == "asked":
        _mark_open(write, player, reason)
        write.log({"type": "AskToLeave", "seat": seat})
        write.changed(only(seat))
        offers.tell_hosts(write, f"{player.name} asks to be replaced.")
    else:
        vacate(write, player, reason)
    offers.make_offers(write)


def vacate(write: Write, player: Player, reason: Reason) -> None:
    """The thread is not told why: “has seen secrets” or a ban is nobody else's business."""
    _unseat(write, player)
    _mark_open(write, player, reason)
    words = f"Opened {player.name}'s seat {_WHY[reason]}."
    write.log_host_act("OpenSeat", words, seat=player.seat, reason=reason)
    notices.announce(write, "", f"{player.name} has left the game, and the seat is open.")


def close_seat(write: Write, player: Player) -> None:
    player.open_reason, player.open_since = "", None
    player.save(update_fields=["open_reason", "open_since"])


def give_seat(write: Write, player: Player, user: User) -> None:
    """The caller has asked `why_cannot_sit`."""
    game, was = write.game, player.name
    _unseat(write, player)
    player.user = user
    if not game.anonymous:
        _rename(write, player, str(user))
    player.save(update_fields=["user", "name", "earlier_names"])
    close_seat(write, player)
    Holder.objects.create(
        player=player, user=user, name=player.name, since=write.now, came_in=str(game.phase)
    )
    game.spectators.filter(user=user).delete()
    count_spectators(write)
    offers.drop_backup(write, user.pk)
    offers.make_offers(write)
    Signup.objects.get_or_create(game=game, user=user, defaults={"created_at": write.now})

    text = replacement_text(was, player.name)
    write.log_host_act("Replace", text, seat=player.seat, user=user.pk)
    notices.announce(write, "A replacement", f"{text} Votes by and for the seat stand.")
    hooks.reseated.send(None, write=write, player=player, leaver=None, newcomer=user.pk)
    offers.tell(write, [user.pk], "You have a seat. Read your role card before you post.")
    offers.tell_hosts(write, text)


def require_in_play(write: Write, seat: int) -> Player:
    if not write.game.running:
        raise RefusedError("Seats change hands only while the game is running.")
    if not 0 <= seat < len(write.players) or write.game.practice:
        raise RefusedError("That seat cannot change hands.")
    player = write.players[seat]
    if not may_still_act(write.state, seat):
        raise RefusedError(f"{player.name} is out of the game, so the seat needs no player.")
    return player


def follow_step(write: Write, **_: Any) -> None:
    """A death can end the search for a player, and a repair can start one."""
    if write.game.running and write.game.informed_ids:
        back_in_play = set(write.game.informed_ids) - informed_users(write)
        for player in write.players:
            if player.user_id in back_in_play:
                open_seat(write, player.seat, "spoiled")
    if waiting := [player for player in write.players if player.open_since]:
        still_open = open_seats(write)
        for player in waiting:
            if player.user_id and player not in still_open:
                close_seat(write, player)
        offers.make_offers(write)


def _mark_open(write: Write, player: Player, reason: Reason) -> None:
    player.open_reason, player.open_since = reason, player.open_since or write.now
    player.save(update_fields=["open_reason", "open_since"])


def _unseat(write: Write, player: Player) -> None:
    game, leaver = write.game, player.user
    if not player.holders.exists():
        player.holders.create(user=leaver, name=player.name, since=game.started_at or write.now)
    player.holders.filter(until=None).update(until=write.now, left_in=str(game.phase))
    if leaver is None:
        return
    player.user = None
    player.save(update_fields=["user"])
    game.signups.filter(user=leaver).delete()
    if game.unlisted:
        # Or they would lose the thread, and their own notes with it.
        game.guests.get_or_create(user=leaver)
    if game.masked:
        # Among the informed they would be listed, and would post, under their own name.
        game.spectators.filter(user=leaver).delete()
    spoil(write, leaver)
    hooks.reseated.send(None, write=write, player=player, leaver=leaver.pk, newcomer=None)
    offers.tell(write, [leaver.pk], "You no longer hold a seat. Keep what you know to yourself.")


def _rename(write: Write, player: Player, wanted: str) -> None:
    # A seat may still bear the name of an account that has been deleted.
    taken = any(look_alike(wanted, other.name) for other in write.players if other is not player)
    name = f"{wanted} {player.seat + 1}" if taken else wanted
    if name != player.name:
        player.earlier_names, player.name = [*player.earlier_names, player.name], name
    write.forget_names()
