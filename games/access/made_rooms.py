"""Rooms that a host has made, as `Game.made_rooms` stores them.

Access is only ever given to a whole room. So when someone joins who may not read what was said
before, the talk goes on in a new part, which is a room of its own with its own key.
"""

from dataclasses import asdict, dataclass
from typing import Any

from games.models import Game
from rules_engine import State

# When members may write, in the words of the host's form.
HOURS = {
    "always": "Day and night",
    "day": "By day only",
    "night": "At night only",
    "closed": "Closed for now",
}


@dataclass(frozen=True, slots=True)
class Part:
    key: str
    # The phase in which the next part took over.
    until: str = ""


@dataclass(frozen=True, slots=True)
class Member:
    seat: int
    # The place of the first part that they may read.
    first_part: int


@dataclass(frozen=True, slots=True)
class MadeRoom:
    title: str
    hours: str
    # Whether a member who is dead stays in it.
    with_dead: bool
    members: tuple[Member, ...]
    # Oldest first. Only the last can be written in.
    parts: tuple[Part, ...]

    @classmethod
    def load(cls, saved: dict[str, Any]) -> "MadeRoom":
        members = tuple(Member(**member) for member in saved["members"])
        parts = tuple(Part(**part) for part in saved["parts"])
        return cls(saved["title"], saved["hours"], saved["with_dead"], members, parts)

    def save(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def id(self) -> str:
        return self.parts[0].key

    @property
    def key(self) -> str:
        return self.parts[-1].key

    @property
    def hours_told(self) -> str:
        words = HOURS[self.hours].lower()
        return f"It is {words}." if self.hours == "closed" else f"It is open {words}."

    def present(self, state: State) -> list[Member]:
        """The dead come back once the game is over, as they do in a gang's chat."""
        everyone = self.with_dead or state.ending
        return [member for member in self.members if everyone or state.seats[member.seat].alive]

    def is_open(self, state: State) -> bool:
        if state.ending or self.hours == "closed":
            return False
        return state.phase.kind != {"day": "night", "night": "day"}.get(self.hours)


def made_rooms(game: Game) -> list[MadeRoom]:
    return [MadeRoom.load(saved) for saved in game.made_rooms]
