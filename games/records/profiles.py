"""A person's record. Only finished games are read, so no running game can show through it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.access import Viewer
from games.models import Game, Player
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine.views import Label, SeatView


@dataclass(frozen=True, slots=True)
class Played:
    game: Game
    seat: SeatView
    won: bool
    drawn: bool
    # The phase in which they replaced in; empty if they were dealt the seat.
    came_in: str = ""
    abandoned: bool = False


@dataclass(frozen=True, slots=True)
class RoleRecord:
    role: Label
    played: int
    won: int


def profile_context(person: User) -> dict[str, Any]:
    over = Game.Status.FINISHED
    seats = person.seats.filter(
        game__unlisted=False, game__practice=False, game__status=over
    ).select_related("game")
    held = person.held.filter(player__game__status=over, player__game__unlisted=False)
    came_in = dict(held.values_list("player_id", "came_in"))
    left = held.exclude(until=None).select_related("player__game").defer("player__game__state")
    played = [
        _played(player, came_in.get(player.pk, ""))
        for player in seats.order_by("-game__finished_at", "-game_id")
    ]
    counted = [game for game in played if not game.abandoned]
    hosted = Game.objects.filter(
        unlisted=False, practice=False, status=over, hosts__user=person
    ).defer("state")
    return {
        "person": person,
        "played": played,
        "left": list(left.order_by("-until")),
        "wins": sum(game.won for game in played),
        "counted": len(counted),
        "roles": _by_role(counted),
        "hosted": list(hosted.order_by("-finished_at", "-pk")),
    }


def _played(player: Player, came_in: str = "") -> Played:
    view = Viewer(Table(player.game), None).view
    ending = view.ending
    won = ending is not None and player.seat in ending.winners
    abandoned = ending is not None and ending.kind == "abandoned"
    drawn = ending is not None and ending.kind == "draw"
    return Played(player.game, view.seats[player.seat], won, drawn, came_in, abandoned)


def _by_role(played: Sequence[Played]) -> list[RoleRecord]:
    """By the role dealt, so that a promotion does not count a game twice."""
    dealt = Counter(game.seat.dealt for game in played if game.seat.dealt)
    won = Counter(game.seat.dealt for game in played if game.won)
    records = (RoleRecord(role, times, won[role]) for role, times in dealt.items())
    return sorted(records, key=lambda record: (-record.played, record.role.text))
