"""The list as one reader sees it."""

from typing import Any

from django.contrib.auth.models import AnonymousUser

from games.core.telling.fair_deal import commitment_of
from games.models import Game
from games.play.seats.open_seats import seats_in_turbos
from games.turbo import lists, rules
from games.turbo.calling import CALL_TIMER, LAPSE_TIMER
from games.turbo.joining import LONGEST_WAIT
from games.turbo.models import Turbos
from mafiasite.accounts.models import User

WAITS = (15, 30, 45, 60, LONGEST_WAIT)
RUNNING_SHOWN = 3


def line(game: Game, user: User | AnonymousUser) -> dict[str, Any]:
    signups = list(game.signups.select_related("user"))
    due = {(timer.kind, timer.subject): timer.due_at for timer in game.timers.all()}
    first = [signup for signup in signups if not signup.backup]
    return {
        "list": game,
        "commitment": commitment_of(game) if (CALL_TIMER, "") in due else "",
        "first": first,
        "waiting": len(signups) - len(first),
        "confirmed": sum(signup.confirmed for signup in first),
        "mine": next((signup for signup in signups if signup.user_id == user.pk), None),
        "call_ends": due.get((CALL_TIMER, "")),
        "lapses": due.get((LAPSE_TIMER, str(user.pk))),
    }


def panel(user: User | AnonymousUser, game: Game | None = None) -> dict[str, Any]:
    """`game` is the list, where its own page asks."""
    turbos = Turbos.chosen()
    running = Game.objects.filter(turbo=True, status=Game.Status.RUNNING).only("slug", "title")
    shown: dict[str, Any] = {
        "offered": turbos.offered,
        "running": [] if game else list(running.order_by("-pk")[:RUNNING_SHOWN]),
        "waits": WAITS,
    }
    if not turbos.offered:
        return shown
    if user.is_authenticated:
        shown["seat"] = seats_in_turbos().filter(user=user.pk).first()
    if game := game or lists.current():
        return shown | line(game, user) | {"setup": game.setup_name, "seats": game.seats}
    dealer, _ = rules.in_force(turbos)
    return shown | {"setup": dealer.setup.name, "seats": dealer.seats}
