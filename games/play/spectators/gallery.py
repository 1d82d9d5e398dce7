"""What spectators and the dead may do and see, and a viewer's private conversations."""

from collections.abc import Iterator
from typing import Any

from games.access import Viewer
from games.models import Offer, Player
from games.play.thread.rooms import OpenRoom
from rules_engine import may_still_act


def may_see_secrets(viewer: Viewer) -> bool:
    """A dead player who could choose to, and has not yet."""
    if viewer.player is None or not viewer.game.running or viewer.informed:
        return False
    state = viewer.table.state
    return state.house.dead_see_secrets and not may_still_act(state, viewer.player.seat)


def pen_pals(viewer: Viewer) -> list[Player]:
    """Those to whom the viewer can send a private message."""
    me, table = viewer.player, viewer.table
    if not (me and me.alive and viewer.game.running and table.state.house.private_messages):
        return []
    return [player for player in table.players if player.alive and player.seat != me.seat]


def conversations_context(viewer: Viewer, rooms: dict[str, OpenRoom]) -> dict[str, Any]:
    """Those with something unread first. A player's own go by the other's name alone."""
    mine = viewer.player.seat if viewer.player else None
    found = []
    for room in rooms.values():
        if pair := room.rule.between:
            others = [viewer.table.names[seat] for seat in pair if seat != mine]
            found.append((" and ".join(others), room))
    found.sort(key=lambda each: (not each[1].unread, each[0].casefold()))
    return {"conversations": found}


def gallery_tabs(viewer: Viewer, rooms: dict[str, OpenRoom]) -> Iterator[tuple[str, str, int]]:
    """Each one's route, title and unread count. All conversations share a tab."""
    game = viewer.game
    if game.in_signup:
        if not (game.practice or viewer.sees_secrets):
            yield "place", "Spectate", 0
        return
    conversations = [room for room in rooms.values() if room.rule.between]
    inside = viewer.player or viewer.sees_secrets or viewer.informed
    if conversations or (inside and game.running and viewer.table.state.house.private_messages):
        yield "messages", "Messages", sum(room.unread for room in conversations)
    if game.running and (viewer.informed or may_see_secrets(viewer)):
        yield "secrets", "Secrets", 0
    if game.running and not (game.practice or viewer.player or viewer.sees_secrets):
        yield "place", _place_title(viewer), 0


def _place_title(viewer: Viewer) -> str:
    if viewer.informed:
        return "Take part"
    players = viewer.table.players
    # Only a seat that is open and not advertised can be on offer, so most pages need not look.
    kept = [player.pk for player in players if player.open_since and not player.advertised]
    if kept and viewer.user and Offer.objects.filter(player__in=kept, user=viewer.user).exists():
        return "Seat offered to you"
    return "Take a seat" if any(player.advertised for player in players) else "Take part"
