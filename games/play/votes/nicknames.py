"""A seat's nicknames, and what a voter has said that they mean by a name."""

from typing import Any

from django.core.exceptions import ValidationError

from games.access import THREAD, Viewer
from games.access.rights import keeps_order
from games.core import notices
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError, own_seat
from games.models import Player
from games.table import Table
from mafiasite.accounts.names import is_reserved, look_alike, normalize_name, validate_name
from rules_engine.names import name_in, resolve_vote, same_name

MAX_NICKNAMES = 3
MAX_LENGTH = 20
MAX_ANSWERS = 50


def why_cannot_name(viewer: Viewer) -> str | None:
    """Everyone sees a nickname at once, so choosing one is a way of speaking."""
    if not viewer.game.running:
        return "Nicknames can be changed only while the game is running."
    if keeps_order(viewer):
        return None
    if viewer.player is None:
        return "You have no seat in this game."
    if viewer.game.masked:
        return "In an anonymous game only the host gives nicknames."
    if not viewer.player.alive or viewer.why_cannot_post(THREAD) or viewer.view.emoji_only:
        return "You can change your nicknames only while you can speak in the thread."
    return None


def give(move: Move, seat: int, typed: str) -> None:
    """A host who gives a seat the nickname that its player chose vouches for it."""
    name = normalize_name(typed)
    with writing(move) as locked:
        player, by_host = _require_seat(locked, seat), keeps_order(locked.viewer)
        if why := _why_unfit(name) or _why_taken(locked, player, name):
            raise FieldError("nickname", why)
        others = [each for each in player.nicknames if not same_name(each[0], name)]
        if any(vouched or not by_host for n, vouched in player.nicknames if same_name(n, name)):
            raise FieldError("nickname", f"{player.name} has that nickname already.")
        # Counted apart, so that a player cannot leave the host no room.
        if sum(vouched == by_host for _, vouched in others) >= MAX_NICKNAMES:
            why = f"You can give a seat {MAX_NICKNAMES} nicknames at most. Remove one first."
            raise FieldError("nickname", why)
        _store(locked, player, [*others, [name, by_host]])
        if by_host:
            locked.log_host_act("Nickname", f"Gave {player.name} the nickname “{name}”.", seat=seat)
            notices.announce(locked, "", f"A vote for “{name}” now means {player.name}.")


def remove(move: Move, seat: int, name: str) -> str:
    with writing(move) as locked:
        player = _require_seat(locked, seat)
        by_host = dict(player.nicknames).get(name)
        if by_host is None:
            raise RefusedError(f"{player.name} no longer has that nickname.")
        if by_host and not keeps_order(locked.viewer):
            raise RefusedError("The host gave that nickname, so only the host can remove it.")
        _store(locked, player, [each for each in player.nicknames if each[0] != name])
        if keeps_order(locked.viewer):
            locked.log_host_act(
                "Nickname", f"Removed {player.name}'s nickname “{name}”.", seat=seat
            )
        if by_host:
            notices.announce(locked, "", f"“{name}” is no longer a nickname of {player.name}.")
        return f"“{name}” is removed."


def remember(voter: Player, name: str, seat: int) -> None:
    """Under the game's lock."""
    others = [each for each in voter.vote_answers if not same_name(each[0], name)]
    voter.vote_answers = [*others, [name, seat]][-MAX_ANSWERS:]
    voter.save(update_fields=["vote_answers"])


def forget(move: Move, name: str) -> str:
    with writing(move) as locked:
        voter = locked.players[own_seat(locked.viewer)]
        voter.vote_answers = [each for each in voter.vote_answers if each[0] != name]
        voter.save(update_fields=["vote_answers"])
        return "That answer is forgotten. You will be asked again."


def follow_seat(locked: LockedGame, player: Player, newcomer: int | None, **_: Any) -> None:
    """A seat keeps its nicknames, but not its last holder's answers.

    A newcomer's name takes over any nickname or answer that could be meant for it.
    """

    def is_claimed(name: str, seat: int) -> bool:
        names = dict.fromkeys(player.member_names, player.name)
        return seat != player.seat and resolve_vote(name, [player.name], names).kind == "player"

    player.vote_answers = []
    player.save(update_fields=["vote_answers"])
    for each in locked.players if newcomer and not locked.game.anonymous else ():
        nicknames = [n for n in each.nicknames if not is_claimed(n[0], each.seat)]
        answers = [answer for answer in each.vote_answers if not is_claimed(*answer)]
        if (nicknames, answers) != (each.nicknames, each.vote_answers):
            each.nicknames, each.vote_answers = nicknames, answers
            each.save(update_fields=["nicknames", "vote_answers"])


def _require_seat(locked: LockedGame, seat: int) -> Player:
    if why := why_cannot_name(locked.viewer):
        raise RefusedError(why)
    if not 0 <= seat < len(locked.players):
        raise RefusedError("Choose a player first.")
    if not keeps_order(locked.viewer) and seat != own_seat(locked.viewer):
        raise RefusedError("You can change only your own nicknames.")
    return locked.players[seat]


def _store(locked: LockedGame, player: Player, nicknames: list[Any]) -> None:
    player.nicknames = nicknames
    player.save(update_fields=["nicknames"])
    locked.changed()


def _why_unfit(name: str) -> str | None:
    if not 2 <= len(name) <= MAX_LENGTH:
        return f"A nickname has from 2 to {MAX_LENGTH} characters."
    try:
        validate_name(name)
    except ValidationError as error:
        return error.messages[0]
    if is_reserved(name) or not same_name(name_in(name), name):
        return f"“{name}” reads as ordinary words in a vote, so it cannot be a nickname."
    return None


def _why_taken(table: Table, player: Player, name: str) -> str | None:
    """Only names that everyone can see are compared, never the accounts behind aliases."""
    rivals = {host.user.username: "a host" for host in table.hosts}
    for other in table.players:
        if other is not player:
            nicknames = (nickname for nickname, _ in other.nicknames)
            names = [other.name, *other.earlier_names, *other.member_names, *nicknames]
            rivals |= dict.fromkeys([*names, *other.new_names], other.name)
    match = resolve_vote(name, rivals)
    clashes = [match.name, *match.candidates, *(n for n in rivals if look_alike(n, name))]
    clash = next(filter(None, clashes), None)
    return f"“{name}” could be taken for {rivals[clash]}." if clash else None
