"""The list is a game in sign-up with no owner, so it has a game's lock, timers, page and seal.

Its players are the first in line, and its backups are those who wait for the next one.
"""

import secrets

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.core.refusals import RefusedError
from games.models import Game
from games.play.start import dealing
from games.turbo import rules
from games.turbo.models import Turbos

SWITCHED_OFF = "Turbos are switched off on this site."


def _open() -> QuerySet[Game]:
    return Game.objects.filter(turbo=True, status=Game.Status.SIGNUP)


def current() -> Game | None:
    return _open().first()


def with_user(user_id: int) -> Game | None:
    return _open().filter(signups__user=user_id).first()


def current_or_new() -> Game:
    turbos = Turbos.chosen()
    if not turbos.offered:
        raise RefusedError(SWITCHED_OFF)
    for clashes in range(3):
        if game := current():
            return game
        number = Game.objects.filter(turbo=True).count() + 1
        slug = f"turbo-{number}-{secrets.token_hex(3)}" if clashes else f"turbo-{number}"
        game = Game(turbo=True, slug=slug, title=f"Turbo {number}", created_at=timezone.now())
        rules.set_up(game, turbos)
        try:
            with transaction.atomic():
                game.save()
                dealing.seal(game)
        except IntegrityError:
            continue  # Someone else has just opened the list, or the address is taken.
        return game
    raise RefusedError("The list could not be opened. Please try again.")
