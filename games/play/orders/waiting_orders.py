"""Free-text orders in games of the first release, which do nothing until a host rules on them."""

from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse

from games.access import Viewer, line_key
from games.core.host_tasks import HostTask
from games.models import LogEntry, Post
from games.table import Table
from rules_engine.abilities.by_hand import ByHand
from rules_engine.abilities.ruled import how_ruled
from rules_engine.game.state import Order, Phase
from rules_engine.offers import sent_order


@dataclass(frozen=True, slots=True)
class Unanswered:
    order: Order
    phase: Phase


def unanswered(table: Table) -> list[Unanswered]:
    """A result or a host's private post for the seat answers all that it sent before."""
    if not table.game.running or ByHand.id not in table.state.rules.abilities:
        return []
    log = table.game.log.filter(Q(command__ability=ByHand.id) | Q(command__type="Tell"))
    latest: dict[tuple[int, Phase], LogEntry] = {}
    for entry in log.select_related("phase").defer("events", "phase__last_state"):
        seat = entry.command["seat"]
        if entry.command["type"] == "Tell":
            latest = {key: sent for key, sent in latest.items() if key[0] != seat}
        elif entry.command["type"] == "Act" and entry.phase:
            latest[seat, Phase(entry.phase.kind, entry.phase.number)] = entry  # type: ignore[arg-type]
    return [
        Unanswered(
            Order(seat, ByHand.id, tuple(sent.command["targets"]), text=sent.command["text"]), phase
        )
        for (seat, phase), sent in latest.items()
        if _counts(table, seat, phase) and not _was_written_to(table, seat, sent)
    ]


def _counts(table: Table, seat: int, phase: Phase) -> bool:
    """Not if it was taken back, cancelled or blocked."""
    state = table.state
    if how_ruled(state, Order(seat, ByHand.id)):
        return False
    if phase == state.phase:
        order = sent_order(state, seat, ByHand.id)
        return bool(order and order.targets)
    uses = state.seats[seat].uses
    return any(use.made and (use.ability, use.phase) == (ByHand.id, phase) for use in uses)


def _was_written_to(table: Table, seat: int, since: LogEntry) -> bool:
    line = Post.objects.filter(room__game=table.game, room__key=line_key(seat))
    return line.filter(kind=Post.Kind.HOST, created_at__gt=since.at).exists()


def host_tasks(viewer: Viewer) -> list[HostTask]:
    table, found = viewer.table, []
    for each in unanswered(table) if viewer.moderates else ():
        order, late = each.order, each.phase != table.state.phase
        sent = f"{table.names[order.seat]}'s order: {table.narrator.order(order)}."
        when = f"{each.phase.title} has ended with no ruling on" if late else "You rule by hand on"
        url = reverse("host_repair_seat", args=[viewer.game.slug, order.seat])
        found.append(HostTask(f"{when} {sent}", url, "Send a result", urgent=True))
    return found
