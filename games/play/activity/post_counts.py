"""Posts in the thread. No other room is counted, since that would tell who talks in secret."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Count, Q

from games.access import THREAD
from games.models import Game, Post


@dataclass(frozen=True, slots=True)
class PostCount:
    player_id: int
    author_id: int | None
    phase_id: int | None
    posts: int
    # Those that use up the cap, and those that count towards the minimum.
    made: int
    counted: int


def post_counts(game: Game, phase_ids: Collection[int] | None = None) -> list[PostCount]:
    posts = Post.objects.filter(room__game=game, room__key=THREAD, player__isnull=False)
    if phase_ids is not None:
        posts = posts.filter(phase__in=phase_ids)
    made = Q(vote_only=False)
    counts = made & Q(filler=False, hidden=False, phase__undone=False)
    rows = posts.order_by().values_list("player", "author", "phase")
    totals = {"a": Count("pk"), "b": Count("pk", filter=made), "c": Count("pk", filter=counts)}
    return [PostCount(*row) for row in rows.annotate(**totals)]
