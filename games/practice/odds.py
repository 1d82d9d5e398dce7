"""Asking for a setup's odds. `runner` plays the games, away from any request."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.core.refusals import RefusedError
from games.play.start.setups import BUDGET
from games.practice.models import OddsRun
from games.practice.quotas import JUST_NOW, take_turn, wait_for
from mafiasite.accounts.models import User
from rules_engine.bots import BOTS
from rules_engine.library.checked import read_dealer
from rules_engine.odds import exact_odds
from rules_engine.odds.figures import save_odds
from rules_engine.text.words import duration, listed

USUAL_GAMES = 1000
MOST_GAMES = 5000
TIME_LIMIT = timedelta(minutes=2)
RUNS_AN_HOUR = 20
RUNS_KEPT = 30


def start_odds(
    user: User, source: str, *, bots: str = "", games: int = USUAL_GAMES, setup_key: str = ""
) -> OddsRun:
    """With no `bots`, the odds are exact if they can be, and otherwise sensible bots play.

    Raises `UnplayableError` for a bad setup, and `RefusedError` at a limit.
    """
    if bots and bots not in BOTS:
        raise RefusedError(f"Choose {listed(BOTS, 'or')} bots.")
    if not 1 <= games <= MOST_GAMES:
        raise RefusedError(f"Choose from 1 to {MOST_GAMES:,} games.")
    if again := _just_asked(user, source, bots, games):
        return again
    _require_room(user)
    dealer = read_dealer(source.encode(), budget=BUDGET)
    run = OddsRun(
        user=user,
        source=source,
        setup_key=setup_key,
        name=dealer.setup.name[:80],
        seats=dealer.seats,
        in_rounds=dealer.rules.options.rounds,
        bots=bots or "sensible",
        games=games,
        status=OddsRun.Status.WAITING,
        created_at=timezone.now(),
    )
    if not bots and (odds := exact_odds(dealer)):
        run.bots, run.games, run.odds = odds.bots, 0, save_odds(odds)
        run.status = OddsRun.Status.DONE
    with transaction.atomic():
        take_turn(user)
        if again := _just_asked(user, source, bots, games):
            return again
        _require_room(user)
        run.save(force_insert=True)
        old = list(user.odds_runs.values_list("pk", flat=True)[RUNS_KEPT:])
        user.odds_runs.filter(pk__in=old).delete()
    return run


def finish(run: OddsRun, cut_short: str = "") -> None:
    unfinished = OddsRun.objects.filter(pk=run.pk).exclude(status=OddsRun.Status.DONE)
    unfinished.update(status=OddsRun.Status.DONE, cut_short=cut_short)


def ahead_of(run: OddsRun) -> int:
    others = OddsRun.objects.filter(created_at__lt=run.created_at)
    return others.filter(status__in=[OddsRun.Status.WAITING, OddsRun.Status.RUNNING]).count()


def _just_asked(user: User, source: str, bots: str, games: int) -> OddsRun | None:
    asked = Q(bots=bots or "sensible", games=games)
    if not bots:
        asked |= Q(games=0)
    recent = user.odds_runs.filter(created_at__gt=timezone.now() - JUST_NOW, cut_short="")
    return recent.filter(asked, source=source).first()


def _require_room(user: User) -> None:
    if busy := user.odds_runs.exclude(status=OddsRun.Status.DONE).defer("source").first():
        longest = duration((1 + ahead_of(busy)) * TIME_LIMIT / timedelta(hours=1))
        raise RefusedError(
            f"The odds of {busy.name} are still being worked out, and you can have one run at a"
            f" time. Stop it, or try again when it ends, within {longest}."
        )
    if wait := wait_for(user.odds_runs.all(), RUNS_AN_HOUR, timedelta(hours=1)):
        raise RefusedError(
            f"You can ask for odds {RUNS_AN_HOUR} times an hour. Try again in {wait}."
        )
