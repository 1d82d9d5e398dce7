"""One role's words, read under the heading and the colour that the post gave them."""

import re
from dataclasses import dataclass

from games.workshop.role_lists.cells import THIRD_PARTY, side_named, singulars
from rules_engine.library.guesses import read_name
from rules_engine.library.own_sides import titled
from rules_engine.library.role_book import RoleBook

_SAYS_TOWN = re.compile(r"(?i)\b(town\w*|vt|villager|citizen|innocent)\b")
_LONE_KILLER = re.compile(r"(?i)\b(serial[ -]?killer|sk)\b")
_ON_ITS_OWN = re.compile(r"(?i)\b((third|3rd)[ -]party|neutral|independent)\b")


@dataclass(frozen=True, slots=True)
class Named:
    """A role's id, or else why the host has to say which role is meant."""

    id: str = ""
    doubt: str = ""
    # The ids of roles that may be meant, the likeliest first.
    offers: tuple[str, ...] = ()


class Names:
    def __init__(self, book: RoleBook) -> None:
        self.book, self._ids = book, dict[str, str]()

    def id_of(self, name: str) -> str:
        if name not in self._ids:
            self._ids[name] = self.book.readable([name]).get(name, "")
        return self._ids[name]

    def singular(self, name: str) -> str:
        """As it can be read, or nothing."""
        return next(filter(self.id_of, [name, *singulars(name)]), "")

    def side_in(self, name: str) -> str:
        """The side that its own words name, whether or not they make a role."""
        words = name.split()[:12]
        runs = [" ".join(words[n : n + size]) for size in (2, 1) for n in range(len(words))]
        if _LONE_KILLER.search(name):
            return "serial_killer"
        if _ON_ITS_OWN.search(name):
            return THIRD_PARTY
        sides = (side for run in runs if (side := side_named(self.book, run)) != THIRD_PARTY)
        return next(filter(None, sides), "town" if _SAYS_TOWN.search(name) else "")

    def read(self, name: str, heading: str, *, red: bool) -> Named:
        """`heading` is the side that it stands under, if any."""
        stated = self.side_in(name)
        sided = f"{titled(heading)} {name}" if heading and not stated else name
        id_ = self.id_of(name)
        if not id_:
            return Named(id_) if (id_ := self.id_of(sided)) else Named(doubt="unknown")
        side = self.book.find(id_)[1].side
        kind = self.book.sides[side].kind
        if stated or heading == side or (heading == THIRD_PARTY and kind != "town"):
            return Named(id_)
        if not heading:
            if red and kind == "town":
                doubt = "It is red in the post, but names no side."
                return Named(doubt=doubt, offers=self._readable(f"Mafia {name}", name))
            return Named(id_)
        # A "Roleblocker" is town and a "Goon" is mafia only for want of a side.
        movable = kind == "town" or (side == "mafia" and heading != "town")
        if heading != THIRD_PARTY and movable and (moved := self.id_of(sided)):
            return Named(moved)
        doubt = (
            f"It stands under {titled(heading)}, but that role's side is"
            f" {self.book.sides[side].name}."
        )
        return Named(doubt=doubt, offers=self._readable(name, sided))

    def nearest(self, name: str, heading: str) -> tuple[str, ...]:
        """Too slow to ask of every line."""
        if heading not in ("", THIRD_PARTY) and not self.side_in(name):
            name = f"{titled(heading)} {name}"
        return self._readable(*read_name(self.book, name).nearest)

    def _readable(self, *names: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(self.id_of, names))))
