"""Who may know something."""

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache


class Onlooker(Enum):
    SPECTATOR = "spectator"
    HOST = "host"


Viewer = int | Onlooker


@dataclass(frozen=True, slots=True)
class Audience:
    """Hosts are part of every audience."""

    public: bool
    seats: tuple[int, ...] = ()

    def includes(self, viewer: Viewer) -> bool:
        return self.public or viewer is Onlooker.HOST or viewer in self.seats


PUBLIC = Audience(public=True)
HOSTS = Audience(public=False)


@lru_cache(maxsize=1024, typed=True)
def only(*seats: int) -> Audience:
    return Audience(public=False, seats=tuple(sorted(seats)))


@dataclass(frozen=True, slots=True)
class Chat:
    id: str
    title: str
    # Those who may read it now. Death ends that until the game is over.
    members: tuple[int, ...]
    open: bool
