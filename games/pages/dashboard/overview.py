"""The host's dashboard. One who does not see the secrets gets only what is public."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from games.access import Viewer, line_key
from games.core.telling.crowds import is_large
from games.core.telling.history import history
from games.core.telling.tally import SeatRow, seat_rows
from games.models import Player
from games.pages.dashboard.all_tasks import all_host_tasks
from games.pages.dashboard.player_summary import PlayerSummary, player_summary
from games.pages.frame.context import visible_deadlines
from games.pages.frame.your_move import order_text
from games.play.activity.standings import Standing
from games.play.clock.outlook import Outlook
from games.play.clock.round_story import untold_round
from games.play.seats.open_seats import named_spectators
from games.play.signups.waiting import named_signups
from games.play.thread.rooms import OpenRoom
from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.game.commands import Edge
from rules_engine.game.state import GRACE_CLOCK
from rules_engine.offers import night_offers
from rules_engine.variants.thread_attacks import edge_text, edges


@dataclass(frozen=True, slots=True)
class DeskRow:
    seat: SeatRow
    lovers: list[str]
    # Each night ability's label, with its order; empty while none has been sent.
    orders: list[tuple[str, str]]
    line: OpenRoom
    # For attacks in the thread, in words.
    edges: list[str]


@dataclass(frozen=True, slots=True)
class SeatAtDesk:
    player: Player
    seat: SeatRow
    # None at night.
    standing: Standing | None
    vote: str
    secrets: DeskRow | None


def desk_context(viewer: Viewer, rooms: dict[str, OpenRoom]) -> dict[str, Any]:
    context = {"host_tasks": all_host_tasks(viewer), **_secrets(viewer)}
    if viewer.game.in_signup:
        gallery = named_spectators(viewer.table) if viewer.moderates else []
        return context | {"roster": named_signups(viewer.game), "gallery": gallery}
    # A large table's seats and history have pages of their own.
    whole = not is_large(viewer.game)
    seen = player_summary(viewer, with_standings=whole)
    seats = desk_seats(viewer, seen, rooms) if whole else []
    if viewer.sees_secrets:
        context |= {"history": history(viewer)[::-1]} if whole else {"sides": _sides(viewer)}
    if viewer.runs_clock and viewer.game.running:
        context["outlook"] = Outlook(viewer.table)
    context["in_rounds"] = viewer.table.house.rounds
    return context | {"summary": seen, "desk_seats": seats, "moderates": viewer.moderates}


def _sides(viewer: Viewer) -> list[tuple[str, int, int]]:
    """Each with how many of it are alive, and how many it has."""
    state = viewer.secrets
    alive = Counter(seat.side for seat in state.seats if seat.alive)
    sizes = Counter(seat.side for seat in state.seats).most_common()
    return [(state.rules.sides[side].name, alive[side], size) for side, size in sizes]


def desk_seats(viewer: Viewer, seen: PlayerSummary, rooms: dict[str, OpenRoom]) -> list[SeatAtDesk]:
    """The living first."""
    secrets = []
    if viewer.sees_secrets:
        held = edges(viewer.secrets)
        secrets = [_row(viewer, seat, rooms, held.get(seat.seat, {})) for seat in seat_rows(viewer)]
    rows = [
        SeatAtDesk(
            player,
            seat,
            seen.standings[seat.seat] if seen.standings and seat.alive else None,
            seen.votes.get(seat.seat, ""),
            secrets[seat.seat] if secrets else None,
        )
        for player, seat in zip(
            viewer.table.players, seat_rows(Viewer(viewer.table, None)), strict=True
        )
    ]
    return sorted(rows, key=lambda row: not row.seat.alive)


def _secrets(viewer: Viewer) -> dict[str, Any]:
    if viewer.game.in_signup:
        return {
            "warnings": viewer.table.dealer.warnings if viewer.owns or viewer.sees_secrets else []
        }
    if not viewer.sees_secrets:
        return {}
    view, state = viewer.view, viewer.secrets
    return {
        "sees_roles": True,
        "at_night": _at_night(viewer),
        "kill_label": ABILITIES[GANG_KILL].label_in(state.rules),
        "kills": [order_text(viewer, kill) for kill in view.kills],
        "secret_deadlines": _secret_deadlines(viewer),
        "tiebreaker": viewer.table.names[state.deaths[-1]] if state.tied else "",
        "untold": untold_round(viewer),
        "unseen": view.unseen,
    }


def _at_night(viewer: Viewer) -> bool:
    return viewer.view.phase.has_orders and not viewer.view.ending


def _row(
    viewer: Viewer, seat: SeatRow, rooms: dict[str, OpenRoom], held: dict[Edge, int]
) -> DeskRow:
    table = viewer.table
    sent = {order.ability: order for order in viewer.view.orders if order.seat == seat.seat}
    orders = [
        (offer.label, table.narrator.order(sent[offer.ability]) if offer.ability in sent else "")
        for offer in (night_offers(viewer.secrets, seat.seat) if _at_night(viewer) else [])
        if offer.ability != GANG_KILL or offer.ability in sent
    ]
    lovers = [table.names[partner] for partner in viewer.secrets.partners(seat.seat)]
    words = [edge_text(edge, amount) for edge, amount in held.items()]
    return DeskRow(seat, lovers, orders, rooms[line_key(seat.seat)], words)


def _secret_deadlines(viewer: Viewer) -> list[tuple[str, datetime]]:
    found = []
    for name, due_at in visible_deadlines(viewer).items():
        clock = viewer.secrets.clocks[name]
        if name == GRACE_CLOCK:
            found.append(("All orders are in, so the night ends early", due_at))
        elif clock.seat is not None and clock.ability:
            label = ABILITIES[clock.ability].label
            found.append((f"{viewer.table.names[clock.seat]} must answer “{label}”", due_at))
    return found
