"""Large tables, and the passing of a day's play time."""

from datetime import timedelta

from django.db.models import F

from games.core.deadlines import sweep
from games.models import Game, LogEntry, Phase, Timer
from tests.support.cast import NAMES, TOWN, Cast


def crowd(seats, **options):
    """The usual cast comes first, and the last fifth are the mafia."""
    names = [*NAMES, *(f"Guest{n}" for n in range(len(NAMES), seats))]
    roles = [TOWN] * (seats - seats // 5) + ["mafia_goon"] * (seats // 5)
    return Cast(roles, names=names, opening="day", **options)


def later(cast, **length):
    """Moves all that the game has timed into the past, and sweeps."""
    by = timedelta(**length)
    cast.let_pass(**length)
    Timer.objects.filter(game=cast.id).update(due_at=F("due_at") - by)
    LogEntry.objects.filter(game=cast.id).update(at=F("at") - by)
    Phase.objects.filter(game=cast.id).update(
        started_at=F("started_at") - by, ended_at=F("ended_at") - by
    )
    Game.objects.filter(pk=cast.id).update(paused_at=F("paused_at") - by)
    sweep()
