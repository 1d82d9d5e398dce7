"""Once a game is over, each seat can name another as its best player."""

from collections import Counter
from dataclasses import dataclass

from games.access import Viewer
from games.core.lock import Move, writing
from games.core.refusals import RefusedError
from games.models import Game, Player
from games.records.models import Praise

# So that no one person can hand out the title.
FEWEST = 2


@dataclass(frozen=True, slots=True)
class Acclaim:
    best: list[Player]
    named_by: int
    # For a player: whom they can name, and whom they have.
    choices: list[Player]
    chosen: int | None


def is_open(game: Game) -> bool:
    return game.finished and not game.practice


def acclaim_for(viewer: Viewer) -> Acclaim | None:
    if not is_open(viewer.game):
        return None
    named, players, own = _named(viewer.game), viewer.table.players, viewer.player
    best = _most_named(named)
    return Acclaim(
        best=[player for player in players if player.seat in best],
        named_by=max(best.values(), default=0),
        choices=[player for player in players if own and player != own],
        chosen=named.get(own.seat) if own else None,
    )


def best_seats(game: Game) -> set[int]:
    return set(_most_named(_named(game)))


def name_best(move: Move, seat: int | None) -> str:
    """No seat takes back an earlier choice."""
    with writing(move) as locked:
        own = locked.viewer.player
        if not is_open(locked.game):
            raise RefusedError("The best player is named once a real game is over.")
        if own is None:
            raise RefusedError("Only those who played this game to its end can name its best.")
        if seat == own.seat:
            raise RefusedError("Name someone other than yourself.")
        if seat is not None and not 0 <= seat < len(locked.players):
            raise RefusedError("There is no such player in this game.")
        locked.log({"type": "NameBest"})
        if seat is None:
            Praise.objects.filter(by=own).delete()
            return "You have named nobody."
        Praise.objects.update_or_create(by=own, defaults={"best": locked.players[seat]})
        return f"You have named {locked.names[seat]} as the best player."


def _named(game: Game) -> dict[int, int]:
    return dict(Praise.objects.filter(by__game=game).values_list("by__seat", "best__seat"))


def _most_named(named: dict[int, int]) -> dict[int, int]:
    counts = Counter(named.values())
    most = max([FEWEST, *counts.values()])
    return {seat: count for seat, count in counts.items() if count == most}
