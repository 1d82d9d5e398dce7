"""The site's setups as a host meets them: one entry for a line-up at all of its sizes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from games.core.refusals import FieldError
from games.models import Setup
from games.play.start.hosting import setup_in
from games.play.start.players_first import PlayersFirst, sizes_in_words
from rules_engine.library.setups import setups

# In the order shown. The rest are folded away.
USUAL = {
    "classic series": "The forum classic: an inspector and a doctor, and more roles as it grows.",
    "d6": "Ten town against three mafia. Dice choose the power roles, so nobody knows the line-up.",
    "newd3": "Seven town against two mafia, in one of nine line-ups. A good first game.",
    "cop series": "One cop and plain townies against the goons, with little to learn.",
    "tabletop series": "The party game's cast, with a rival gang from thirteen players.",
    "city series": "A third of the table is mafia, against a commissar, a doctor and a courtesan.",
}


@dataclass(frozen=True, slots=True)
class Family:
    # A lone setup's slug, or "classic series".
    key: str
    name: str
    line: str
    # Smallest first.
    members: list[Setup]

    @property
    def sizes(self) -> str:
        return sizes_in_words([member.seats for member in self.members])

    def sized(self, fewest: int, most: int) -> Setup | PlayersFirst:
        """The one member for that many players, or all of them as a series."""
        slugs = [member.slug for member in self.members if fewest <= member.seats <= most]
        rows = list(Setup.objects.filter(slug__in=slugs).order_by("seats"))
        if not rows:
            raise FieldError("players", f"{self.name} is for {self.sizes} players.")
        if len(rows) == 1:
            return rows[0]
        series = tuple(map(setup_in, rows))
        shown = series[-1].model_copy(update={"name": self.name, "description": self.line})
        return PlayersFirst(self.key, shown, rows[0].seats, rows[-1].seats, series)


def families(offered: Iterable[Setup]) -> list[Family]:
    """The usual ones first."""
    groups: dict[str, list[Setup]] = {}
    for setup in offered:
        stem = re.sub(r"-?\d+$", "", setup.slug)
        groups.setdefault(f"{stem} series" if setup.shipped else setup.slug, []).append(setup)
    found = [_family(key, members) for key, members in groups.items()]
    order = {key: place for place, key in enumerate(USUAL)}
    return sorted(found, key=lambda family: order.get(family.key, len(order)))


def alone(setup: Setup) -> Family:
    return _family(setup.slug, [setup])


def _family(key: str, members: list[Setup]) -> Family:
    members.sort(key=lambda member: member.seats)
    first = members[0]
    shipped = setups().get(first.slug) if first.shipped else None
    line = shipped.description if shipped else ""
    if len(members) == 1:
        return Family(first.slug, first.name, USUAL.get(first.slug, line), members)
    return Family(key, re.sub(r" \d+$", "", first.name), USUAL.get(key, line), members)
