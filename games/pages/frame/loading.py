"""A game as a page loads it: all that every page needs, in two queries."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.functional import cached_property

from games.models import Deadline, Game, Host, Player
from games.play.thread.claims import seats_with_claims
from games.prepared import Prepared
from games.table import Table
from rules_engine.game.state import PHASE_CLOCK


@dataclass(frozen=True, slots=True)
class Claimed:
    role: str
    post_number: int


class PageTable(Table):
    """Never written to, so what it has read stays true."""

    # The phase's deadline, if it came with the game.
    due_at: datetime | None = None

    @cached_property
    def players(self) -> list[Player]:
        players = seats_with_claims(self.game.pk)
        for player in players:
            player.game = self.game
        return players


@Prepared
def _hosts_at(slug: str) -> QuerySet[Any]:
    """Each with the game, and the `due_at` of its phase."""
    deadline = Deadline.objects.filter(game=OuterRef("game"), clock=PHASE_CLOCK)
    hosts = Host.objects.filter(game__slug=slug).select_related("game", "user")
    return hosts.annotate(due_at=Subquery(deadline.values("due_at"))).order_by("pk")


def table_at(slug: str) -> PageTable | None:
    hosts = _hosts_at(slug)
    game = hosts[0].game if hosts else Game.objects.filter(slug=slug).first()
    if game is None:
        return None
    table = PageTable(game)
    table.hosts, table.due_at = hosts, hosts[0].due_at if hosts else None
    return table


def latest_claims(table: Table) -> dict[int, Claimed]:
    loaded = isinstance(table, PageTable)
    players: list[Any] = table.players if loaded else seats_with_claims(table.game.pk)
    return {
        player.seat: Claimed(role=player.claim_role, post_number=player.claim_post)
        for player in players
        if player.claim_post
    }


def deadlines_of(table: Table, clocks: Collection[str]) -> dict[str, datetime]:
    if isinstance(table, PageTable) and table.due_at and list(clocks) == [PHASE_CLOCK]:
        return {PHASE_CLOCK: table.due_at}
    return dict(table.game.deadlines.filter(clock__in=clocks).values_list("clock", "due_at"))
