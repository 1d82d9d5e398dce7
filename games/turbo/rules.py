"""What a turbo is played with. Nothing in it may wait for a host, or be known to staff alone."""

import logging
from functools import cache, lru_cache
from typing import Any

from games.core.refusals import RefusedError
from games.models import Game, Setup
from games.play.start.hosting import dealer_for, setup_in
from games.turbo.models import Turbos
from rules_engine import Dealer, setup_sources
from rules_engine.rules.short_days import TURBO, fitted

logger = logging.getLogger(__name__)

USUAL_SETUP = "cop9"

_NO_HOST: dict[str, Any] = {
    "leaderless": True,
    "endings": "automatic",
    # Staff can read the site's setups.
    "role_list": "open",
    "dead_see_secrets": False,
}


def checked(row: Setup) -> tuple[Dealer, dict[str, Any]]:
    """With the game's own house rules. Refuses a setup that needs a host."""
    return _checked(row.source)


# The lobby asks, whenever there is no list.
@lru_cache(maxsize=4)
def _checked(source: str) -> tuple[Dealer, dict[str, Any]]:
    setup = setup_in(Setup(source=source))
    options: dict[str, Any] = TURBO | _NO_HOST | {"extra_hours": {}}
    # Even if the setup names them itself: it was written for longer days.
    options |= fitted(dealer_for(setup, options).rules.options)
    dealer = dealer_for(setup, options)
    if dealer.rules.has_ruled_powers or any(role.goal for role in dealer.rules.roles.values()):
        raise RefusedError("It has a power or a goal that a host must rule on.")
    return dealer, options


@cache
def _usual() -> Setup:
    return Setup(source=setup_sources()[USUAL_SETUP])


def in_force(turbos: Turbos) -> tuple[Dealer, dict[str, Any]]:
    try:
        return checked(turbos.setup or _usual())
    except RefusedError as refusal:  # Staff have edited it since they chose it.
        logger.warning("Turbos cannot be played with %s: %s", turbos.setup, refusal)
        return checked(_usual())


def set_up(game: Game, turbos: Turbos) -> None:
    dealer, options = in_force(turbos)
    game.options = dict(options)
    game.setup, game.seats = dealer.setup.model_dump(mode="json"), dealer.seats
