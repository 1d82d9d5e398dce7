"""Short games with a chosen end. Ann is the mafia in each."""

from games.core.lock import writing
from games.core.steps import attempt, store_step
from games.models import Game
from games.records.models import Part, Record
from rules_engine import Modkill
from rules_engine.game.commands import Declare
from tests.support.cast import TOWN, Cast

SMALL = ["mafia_goon", *[TOWN] * 4]


def small(roles=SMALL, setup="small", **columns):
    cast = Cast(roles)
    Game.objects.filter(pk=cast.id).update(setup_slug=setup, **columns)
    return cast


def step(cast, *commands):
    with writing(cast.move("Gwen")) as locked:
        for command in commands:
            store_step(locked, command, attempt(locked, command))
    return cast


def won_by(side, cast=None):
    """By the rules' own judgement."""
    losers = [0] if side == "town" else [2, 3, 4]
    cast = step(cast or small(), *(Modkill(seat, may_win=True) for seat in losers))
    assert cast.game.finished
    return cast


def declare(cast, *names):
    return step(cast, Declare(tuple(map(cast.seat, names))))


def record(name):
    return Record.objects.filter(user__username=name).first() or Record()


def ratings(name):
    return record(name).town_rating, record(name).mafia_rating


def parts(name):
    found = Part.objects.filter(user__username=name).order_by("result", "kind")
    return list(found.values_list("kind", "outcome", "rated_as"))
