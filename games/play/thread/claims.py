"""The roles that players have claimed."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from games.access import THREAD
from games.models import Claim, Game, Post
from games.prepared import Prepared
from games.table import Table


@dataclass(frozen=True, slots=True)
class Claimed:
    role: str
    post_number: int


def standing(game: Game | int) -> QuerySet[Claim]:
    """Oldest first. A claim is its writer's own words, so it is hidden with its post."""
    hidden = Post.objects.filter(
        room__game=game, room__key=THREAD, number=OuterRef("post_number"), hidden=True
    )
    return Claim.objects.filter(~Exists(hidden), player__game=game)


def latest_claims(table: Table) -> dict[int, Claimed]:
    """By seat."""
    rows = [] if Claim in table.lacks else _claims(table.game.pk)
    return {seat: Claimed(role, number) for seat, role, number in rows}


@Prepared
def _claims(game_id: int) -> QuerySet[Claim, tuple[int, str, int]]:
    return standing(game_id).order_by("pk").values_list("player__seat", "role", "post_number")
