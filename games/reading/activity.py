"""Posts a player a day. The thread only: any other count would tell who talks in secret."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count

from games.access import THREAD, Viewer
from games.models import Player, Post
from games.reading.phases import AFTER, AFTER_TITLE, names_by_id


@dataclass(frozen=True, slots=True)
class Activity:
    titles: list[str]
    # Each player, their posts by phase key, and their total.
    rows: list[tuple[Player, list[tuple[str, int]], int]]


def activity_of(viewer: Viewer) -> Activity:
    posts = Post.objects.filter(room__game=viewer.game, room__key=THREAD, player__isnull=False)
    found = list(posts.order_by().values_list("player", "phase").annotate(Count("pk")))
    phases = names_by_id(viewer.game)
    counts: Counter[tuple[int, str]] = Counter()
    for player_id, phase_id, count in found:
        counts[player_id, phases[phase_id].key if phase_id else AFTER] += count
    spoken = {key for _, key in counts}
    columns = {p.key: p.title for p in phases.values() if p.kind != "night" or p.key in spoken}
    if AFTER in spoken:
        columns[AFTER] = AFTER_TITLE
    rows = []
    for player in viewer.table.players:
        cells = [(key, counts[player.pk, key]) for key in columns]
        rows.append((player, cells, sum(count for _, count in cells)))
    return Activity(list(columns.values()), rows)
