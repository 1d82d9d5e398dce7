"""Everything, for an informed spectator or one of the dead who has chosen to see it."""

from collections.abc import Mapping
from itertools import starmap
from typing import Any

from games.access import Viewer, line_key
from games.core.telling.crowds import edge_facts
from games.core.telling.history import history
from games.models import Player
from games.pages.frame.seat_search import find_seats
from games.play.thread.rooms import OpenRoom
from rules_engine import Onlooker, view
from rules_engine.abilities import ABILITIES
from rules_engine.game.state import Order
from rules_engine.variants.thread_attacks import edge_text, edges


def secrets_context(
    viewer: Viewer, rooms: dict[str, OpenRoom], asked: Mapping[str, Any]
) -> dict[str, Any]:
    if not viewer.informed:
        return {}
    table = viewer.table
    # One of the dead keeps their seat's eyes on every other page.
    seen = view(viewer.secrets, Onlooker.HOST)
    state = viewer.secrets
    held = edges(state)

    def badges(seat: int) -> list[str]:
        return [*seen.seats[seat].statuses, *starmap(edge_text, held.get(seat, {}).items())]

    def facts(player: Player) -> list[str]:
        seat, side = seen.seats[player.seat], state.rules.sides[state.side(player.seat)]
        own = edge_facts(held.get(player.seat, {}))
        return [seat.role.text if seat.role else "", side.name, *seat.statuses, *own]

    found = find_seats(viewer, asked, table.players, lambda player: player.seat, facts)
    return {
        "informed": True,
        "found": found,
        "cast": [
            (
                player,
                seen.seats[player.seat],
                badges(player.seat),
                [_in_words(viewer, order) for order in seen.orders if order.seat == player.seat],
                rooms[line_key(player.seat)],
            )
            for player in found.page
        ],
        "history": history(viewer)[::-1],
    }


def _in_words(viewer: Viewer, order: Order) -> tuple[str, str]:
    label = ABILITIES[order.ability].label_in(viewer.secrets.rules)
    return label, viewer.table.narrator.order(order)
