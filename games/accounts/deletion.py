"""Deleting an account. Its posts stay: the other players' game is made of them.

`games.play.seats.departures` opens its seats and hands on its games, as it does after a ban.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.core.lock import Move
from games.core.outages import make_up_for_outage
from games.core.refusals import RefusedError
from games.models import Game, Player
from games.play.clock import clock
from games.play.seats import departures
from games.practice.bot_play import end_practice
from games.practice.models import Practice
from games.table import Table
from mafiasite.accounts.models import User


@dataclass(frozen=True, slots=True)
class Consequences:
    playing: list[Game]
    # Each with whoever takes it over, if anyone does.
    hosting: list[tuple[Game, User | None]]
    # Practice games with other people in them. Their bots move in this user's name.
    drawn: list[Game]


def consequences(user: User) -> Consequences:
    real = Game.objects.filter(practice=False).exclude(status=Game.Status.FINISHED)
    heirs = [(game, departures.heir_of(Table(game), user)) for game in real.filter(owner=user)]
    shared = _practices(user).exclude(pk__in=_practised_alone(user))
    return Consequences(
        playing=[table.game for table in _seated(real, user)],
        hosting=[(game, heir.user if heir else None) for game, heir in heirs],
        drawn=list(shared.filter(status=Game.Status.RUNNING)),
    )


def _seated(games: QuerySet[Game], user: User) -> list[Table]:
    """Where their going opens a seat. A hydra plays on without them."""
    tables = map(Table, games.filter(players__user=user, players__alive=True))
    return [t for t in tables if (player := t.player_of(user.pk)) and len(player.user_ids) == 1]


def describe(user: User, **_: Any) -> dict[str, Consequences]:
    return {"games": consequences(user)}


def prepare(**_: Any) -> None:
    make_up_for_outage()  # It must not run once a game is locked.


def wind_up_games(user: User, **_: Any) -> None:
    # All at once and in order, so that two leavers cannot each hold what the other needs.
    theirs = Game.objects.filter(
        Q(hosts__user=user) | Q(signups__user=user) | Q(members__user=user)
    )
    list(Game.objects.filter(pk__in=theirs).select_for_update().order_by("pk").values("pk"))
    games = consequences(user)
    for game in games.drawn:
        with suppress(RefusedError):  # A deadline has just ended it.
            end_practice(Move.now(game, user))
    for game, heir in games.hosting:
        if heir is None and game.paused_at and not game.confirming:
            with suppress(RefusedError):
                clock.resume(Move.now(game, user))  # No host would be left to.
    _practised_alone(user).delete()


def _practices(user: User) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=Practice.objects.filter(user=user).values("game"))


def _practised_alone(user: User) -> QuerySet[Game]:
    others = Player.objects.filter(game=OuterRef("pk"), bot=False).exclude(user=user)
    return _practices(user).filter(~Exists(others))
