"""Times the sweep among many running games: `many_games fill|idle|due GAMES`."""

import json
import sys
import time
from collections.abc import Callable
from copy import copy
from statistics import median

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from benchmarks.inside.tables import analyse, seat_a_game
from games.core.deadlines import sweep
from games.inbox.models import Reminder
from games.inbox.reminders import remind
from games.models import Deadline, Game, Host, Phase, Player, Room, SavedRules


def multiply(games: int) -> None:
    """Copies one real game's rows: starting 10,000 through the actions would take an hour."""
    first = seat_a_game(0)
    copies = [copy(first) for _ in range(games - 1)]
    for number, game in enumerate(copies):
        game.pk, game.slug, game.phase = None, f"copy-{number}", None
    Game.objects.bulk_create(copies, batch_size=500)
    for model in (Phase, Host, Player, Room, Deadline, SavedRules):
        originals, rows = list(model.objects.filter(game=first)), []
        for game in copies:
            for row in map(copy, originals):
                row.pk, row.game = model._meta.pk.get_default(), game
                rows.append(row)
                if isinstance(row, Phase):
                    game.phase = row
        model.objects.bulk_create(rows, batch_size=2000)
    lead = Reminder.objects.get().lead
    unwound = Deadline.objects.exclude(game=first)
    Reminder.objects.bulk_create(Reminder(deadline=each, lead=lead) for each in unwound)
    Game.objects.bulk_update(copies, ["phase"], batch_size=500)
    analyse()


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def warm_up() -> None:
    """Or loading the templates would count, and make the few games look slower than they are."""
    with transaction.atomic():
        Deadline.objects.filter(game=Game.objects.first()).update(due_at=timezone.now())
        sweep()
        transaction.set_rollback(True)


def main(kind: str, games: int) -> None:
    if kind == "fill":
        multiply(games)
        print("{}")
    elif kind == "idle":
        seconds = median(timed(sweep) for _ in range(300))
        reminders = median(timed(remind) for _ in range(20))
        print(json.dumps({"seconds": seconds, "reminders": reminders}))
    else:
        sweep()  # Or the time since the last would count as an outage.
        begun = Phase.objects.count() // games
        warm_up()
        Deadline.objects.update(due_at=timezone.now())
        seconds = timed(sweep)
        sweep()
        once = Game.objects.annotate(begun=Count("phases")).filter(begun=begun + 1).count()
        print(json.dumps({"seconds": seconds, "once": once}))


main(sys.argv[1], int(sys.argv[2]))
