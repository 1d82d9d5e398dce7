"""Who has held each seat."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from games.models import Holder, Player
from games.table import Table


@dataclass(frozen=True, slots=True)
class Spell:
    """One person's time in a seat."""

    # What the seat was called meanwhile.
    name: str
    # Empty while an anonymous game hides it, and once the account is gone.
    username: str
    since: datetime
    until: datetime | None = None
    came_in: str = ""
    left_in: str = ""

    @property
    def when(self) -> str:
        parts = (("from", self.came_in), ("until", self.left_in))
        return " ".join(f"{word} {phase}" for word, phase in parts if phase)


def spells(table: Table) -> dict[int, list[Spell]]:
    """By seat, oldest first, and only for seats that have changed hands."""
    found: defaultdict[int, list[Spell]] = defaultdict(list)
    for row in Holder.objects.filter(player__game=table.game).select_related("player", "user"):
        username = row.user.username if row.user and not table.game.masked else ""
        spell = Spell(row.name, username, row.since, row.until, row.came_in, row.left_in)
        found[row.player.seat].append(spell)
    return dict(found)


def with_earlier_names(player: Player) -> str:
    earlier = ", ".join(player.earlier_names)
    return f"{player.name} (was {earlier})" if earlier else player.name


def replacement_text(was: str, now: str) -> str:
    return f"{was} has a new player." if was == now else f"{now} replaces {was}."
