"""A game as a page loads it. Every page makes these queries, so their SQL is written once."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.functional import cached_property

from games.models import Absence, Claim, Deadline, Game, Host, HostOffer, Player
from games.prepared import Prepared
from games.table import Table

# Rows that every page shows and most games have none of, with the way to their game.
_RARE: dict[Any, str] = {HostOffer: "game", Claim: "player__game", Absence: "player__game"}


class _PageTable(Table):
    """Its people are loaded on first use, since a move reads them only once it has the lock."""

    @cached_property
    def hosts(self) -> list[Host]:
        hosts = _hosts(self.game.pk)
        for host in hosts:
            host.game = self.game
        return hosts

    @cached_property
    def players(self) -> list[Player]:
        players = _players(self.game.pk)
        for player in players:
            player.game = self.game
        return players


def table_at(slug: str) -> Table | None:
    game = _game.first(slug)
    if game is None:
        return None
    table = _PageTable(game)
    table.lacks = {kind for kind in _RARE if not getattr(game, f"any_{kind.__name__}")}
    return table


@Prepared
def _game(slug: str) -> QuerySet[Game]:
    found = {
        f"any_{kind.__name__}": Exists(kind.objects.filter(**{game: OuterRef("pk")}))
        for kind, game in _RARE.items()
    }
    return Game.objects.filter(slug=slug).annotate(**found)


@Prepared
def _hosts(game_id: int) -> QuerySet[Host]:
    return Host.objects.filter(game=game_id).select_related("user").order_by("pk")


@Prepared
def _players(game_id: int) -> QuerySet[Player]:
    return Player.objects.filter(game=game_id)


@Prepared
def deadlines_of(game_id: int) -> QuerySet[Deadline]:
    """The secret ones too."""
    return Deadline.objects.filter(game=game_id)
