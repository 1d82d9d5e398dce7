"""The roles that players have claimed."""

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from games.access import THREAD
from games.models import Claim, Game, Player, Post
from games.prepared import Prepared


def standing(game: Game | int) -> QuerySet[Claim]:
    """Oldest first. A claim is its writer's own words, so it is hidden with its post."""
    hidden = Post.objects.filter(
        room__game=game, room__key=THREAD, number=OuterRef("post_number"), hidden=True
    )
    return Claim.objects.filter(~Exists(hidden), player__game=game)


@Prepared
def seats_with_claims(game_id: int) -> QuerySet[Player]:
    """Each has the `claim_role` and `claim_post` of its latest claim, or None."""
    latest = standing(game_id).filter(player=OuterRef("pk")).order_by("-pk")
    return Player.objects.filter(game=game_id).annotate(
        claim_role=Subquery(latest.values("role")[:1]),
        claim_post=Subquery(latest.values("post_number")[:1]),
    )
