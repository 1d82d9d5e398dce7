"""The roles that players have claimed."""

from django.db.models import Exists, OuterRef, QuerySet

from games.access import THREAD
from games.models import Claim, Game, Post


def standing(game: Game) -> QuerySet[Claim]:
    """Oldest first. A claim is its writer's own words, so it is hidden with its post."""
    hidden = Post.objects.filter(
        room__game=game, room__key=THREAD, number=OuterRef("post_number"), hidden=True
    )
    return Claim.objects.filter(~Exists(hidden), player__game=game)
