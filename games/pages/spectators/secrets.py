"""Everything, for an informed spectator or one of the dead who has chosen to see it."""

from typing import Any

from games.access import Viewer, line_key
from games.core.telling.history import history
from games.play.thread.rooms import OpenRoom
from rules_engine import Onlooker, view
from rules_engine.abilities import ABILITIES
from rules_engine.game.state import Order


def secrets_context(viewer: Viewer, rooms: dict[str, OpenRoom]) -> dict[str, Any]:
    if not viewer.informed:
        return {}
    table = viewer.table
    # One of the dead keeps their seat's eyes on every other page.
    seen = view(viewer.secrets, Onlooker.HOST)
    return {
        "informed": True,
        "cast": [
            (
                player,
                seat,
                [_in_words(viewer, order) for order in seen.orders if order.seat == player.seat],
                rooms[line_key(player.seat)],
            )
            for player, seat in zip(table.players, seen.seats, strict=True)
        ],
        "history": history(viewer)[::-1],
    }


def _in_words(viewer: Viewer, order: Order) -> tuple[str, str]:
    label = ABILITIES[order.ability].label_in(viewer.secrets.rules)
    return label, viewer.table.narrator.order(order)
