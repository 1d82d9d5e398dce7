"""A game's phases by the names that addresses use, such as "day-2"."""

from dataclasses import dataclass

from django.db.models import Min

from games.access import THREAD
from games.models import Game, Phase, Post

# Posts made once the game is over belong to no phase.
AFTER = "after"
AFTER_TITLE = "After the game"


@dataclass(frozen=True, slots=True)
class PhaseName:
    kind: str
    number: int

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.number}"

    @property
    def title(self) -> str:
        return str(Phase(kind=self.kind, number=self.number))


def names_by_id(game: Game) -> dict[int, PhaseName]:
    rows = game.phases.values_list("pk", "kind", "number")
    return {pk: PhaseName(kind, number) for pk, kind, number in rows}


def phase_names(game: Game) -> list[PhaseName]:
    """In order, and each once: a reopened phase has a second row."""
    return list(dict.fromkeys(names_by_id(game).values()))


def ids_of(game: Game, key: str) -> list[int]:
    return [pk for pk, name in names_by_id(game).items() if name.key == key]


def first_post(game: Game, name: PhaseName) -> int | None:
    posts = Post.objects.filter(room__game=game, room__key=THREAD, phase__in=ids_of(game, name.key))
    number: int | None = posts.aggregate(first=Min("number"))["first"]
    return number
