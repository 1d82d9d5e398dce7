"""Posts a player a day. The thread only: any other count would tell who talks in secret."""

from collections import Counter
from dataclasses import dataclass, field

from games.access import Viewer
from games.models import Player
from games.play.activity.standings import post_counts
from games.reading.phases import AFTER, AFTER_TITLE, names_by_id
from games.table import post_minimum


@dataclass(frozen=True, slots=True)
class Activity:
    titles: list[str]
    # Each player, their posts by phase key, and their total.
    rows: list[tuple[Player, list[tuple[str, int]], int]]
    # Where a minimum holds, how many count towards it, by player id and phase key.
    counted: dict[tuple[int, str], int] = field(default_factory=dict)

    @property
    def table(self) -> list[tuple[Player, list[tuple[str, int, int]], int]]:
        """The rows, with how many of each cell's posts count."""
        return [
            (player, [(key, n, self.counted.get((player.pk, key), n)) for key, n in cells], total)
            for player, cells, total in self.rows
        ]


def activity_of(viewer: Viewer) -> Activity:
    phases, minimum = names_by_id(viewer.game), post_minimum(viewer.table)
    counts: Counter[tuple[int, str]] = Counter()
    counted: Counter[tuple[int, str]] = Counter()
    for row in post_counts(viewer.game):
        key = phases[row.phase_id].key if row.phase_id else AFTER
        counts[row.player_id, key] += row.posts
        if minimum and row.phase_id:
            counted[row.player_id, key] += row.counted
    spoken = {key for _, key in counts}
    columns = {p.key: p.title for p in phases.values() if p.kind != "night" or p.key in spoken}
    if AFTER in spoken:
        columns[AFTER] = AFTER_TITLE
    rows = []
    for player in viewer.table.players:
        cells = [(key, counts[player.pk, key]) for key in columns]
        rows.append((player, cells, sum(count for _, count in cells)))
    return Activity(list(columns.values()), rows, counted)
