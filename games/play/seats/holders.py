"""Who has held each seat."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from django.utils.functional import cached_property

from games.access import THREAD
from games.models import Holder, Player, Post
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


class NamesThen:
    """What each seat was called at an earlier time. In an anonymous game, always its alias."""

    def __init__(self, table: Table) -> None:
        self._table = table
        renamed = any(player.earlier_names for player in table.players)
        # When a newcomer came, the seat and its name until then. The latest is first.
        self._changes = [
            (after.since, seat, before.name)
            for seat, held in (spells(table) if renamed else {}).items()
            for before, after in reversed(list(pairwise(held)))
        ]

    def at(self, moment: datetime) -> list[str]:
        return self._undoing([moment < since for since, _, _ in self._changes])

    def at_post(self, number: int) -> list[str]:
        return self._undoing([number < notice for notice in self._notices])

    @cached_property
    def _notices(self) -> list[int]:
        """The post in the thread that told of each change."""
        thread = Post.objects.filter(room__game=self._table.game, room__key=THREAD)
        numbers = thread.values_list("number", flat=True)
        return [numbers.filter(created_at__lte=since).last() or 0 for since, _, _ in self._changes]

    def _undoing(self, still_to_come: list[bool]) -> list[str]:
        names = list(self._table.names)
        for (_, seat, name), later in zip(self._changes, still_to_come, strict=True):
            if later:
                names[seat] = name
        return names


def with_earlier_names(player: Player) -> str:
    earlier = ", ".join(player.earlier_names)
    return f"{player.name} (was {earlier})" if earlier else player.name


def replacement_text(was: str, now: str) -> str:
    return f"{was} has a new player." if was == now else f"{now} replaces {was}."
