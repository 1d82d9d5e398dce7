"""A game that starts by itself: when its last seat is taken, or at a set time."""

import logging
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import dateformat

from games.core import hooks, timers
from games.core.faults import DATABASE_DOWN
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.core.timers import START_TIMER
from games.models import Game
from games.play.seats.members import Standing
from games.play.signups.admission import require_owner_in_signup, tell_those_who_joined
from games.play.start.hosting import begin_game
from rules_engine.rules.short_days import is_live

logger = logging.getLogger(__name__)

FAULT = "That is a fault in the site. Tell whoever runs it."
# So that the last to join can form a hydra. It is the same with or without an open invitation,
# which an anonymous game must not show.
FOR_HYDRAS, FOR_HYDRAS_LIVE = timedelta(hours=2), timedelta(minutes=5)
# The start timer's subject: the host's set time, or the end of that wait.
_SET, _HYDRAS = "", "hydras"


def starts_at(game: Game) -> datetime | None:
    """The time that the host has set."""
    return _due(game, _SET)


def waits_for_hydras_until(game: Game) -> datetime | None:
    """If the table is still full then."""
    return _due(game, _HYDRAS) if game.starts_when_full else None


def plan_start(move: Move, *, at: datetime | None, when_full: bool) -> None:
    """With both, it starts at that time, or as soon after it as the table is full."""
    with writing(move) as locked:
        require_owner_in_signup(locked)
        game = locked.game
        if (at, when_full) == (starts_at(game), game.starts_when_full):
            return
        if game.assigns_roles and (at or when_full):
            raise RefusedError("You assign the roles by hand, so only you can start this game.")
        if when_full and not at and _is_full(game):
            raise RefusedError("The table is full already. Start the game from the dashboard.")
        game.starts_when_full = when_full
        game.save(update_fields=["starts_when_full"])
        timers.cancel(locked, START_TIMER)
        if at:
            timers.start(locked, START_TIMER, at, _SET)
        text = _in_words(at, when_full=when_full)
        locked.log_host_act("PlanStart", text)
        tell_those_who_joined(locked, "", text)
        locked.changed()


def follow_last_seat(locked: LockedGame, **_: Any) -> None:
    """In the joiner's own transaction, so that nobody can leave between the two."""
    game = locked.game
    if not game.starts_when_full or starts_at(game):
        return
    if game.hydras and not game.awaits_setup:
        _wait_for_hydras(locked)
    else:
        _start_full(locked)


def reach_time(locked: LockedGame, subject: str) -> None:
    if not locked.game.in_signup:
        return
    if subject == _HYDRAS:
        if _is_full(locked.game):
            _start_full(locked)
    elif why := _start(locked):
        will_fill = locked.game.starts_when_full and not _is_full(locked.game)
        then = "starts once it is full" if will_fill else "waits for its host"
        text = f"The game could not start at its set time, and now {then}."
        tell_those_who_joined(locked, "", text)
        _tell_hosts(locked, text, why)


def _due(game: Game, subject: str) -> datetime | None:
    timer = game.timers.filter(kind=START_TIMER, subject=subject)
    return timer.values_list("due_at", flat=True).first()


def _is_full(game: Game) -> bool:
    return game.signups.filter(backup=False).count() >= game.seats


def _wait_for_hydras(locked: LockedGame) -> None:
    wait = FOR_HYDRAS_LIVE if is_live(locked.dealer.rules.options) else FOR_HYDRAS
    at = timers.start(locked, START_TIMER, wait, _HYDRAS)
    text = f"The table is full. The game starts on {_in_utc(at)}, and hydras can form until then."
    tell_those_who_joined(locked, "", text)
    invited = locked.game.members.filter(standing=Standing.INVITED).values_list("user", flat=True)
    hooks.news.send(None, locked=locked, users=invited, kind="seat", text=text)
    hooks.needs_host.send(None, locked=locked, text=text)


def _start_full(locked: LockedGame) -> None:
    if why := _start(locked):
        _tell_hosts(locked, "The table is full, but the game could not start by itself.", why)


def _start(locked: LockedGame) -> str:
    """Returns why it could not. Tried on a copy, so that a failure leaves `locked` as it was."""
    locked.send_pushes()
    copy = LockedGame(Game.objects.get(pk=locked.game.pk), via=locked.via)
    if not (copy.game.owner and copy.game.owner.is_active):
        return "It has no host."
    try:
        with transaction.atomic():
            begin_game(copy)
            hooks.moved.send(None, locked=copy)
            copy.send_pushes()
    except RefusedError as refusal:
        return str(refusal)
    except DATABASE_DOWN:
        raise
    except Exception:
        logger.exception("Game %s could not start by itself", locked.game.pk)
        return FAULT
    locked.reload()
    return ""


def _tell_hosts(locked: LockedGame, text: str, why: str) -> None:
    hooks.needs_host.send(None, locked=locked, text=f"{text} {why}")
    locked.changed()


def _in_words(at: datetime | None, *, when_full: bool) -> str:
    if at is None:
        how = "by itself as soon as it is full" if when_full else "when the host starts it"
        return f"The game now starts {how}."
    later = ", or as soon after that as it is full" if when_full else ", if it has its players"
    return f"The game now starts on {_in_utc(at)}{later}."


def _in_utc(at: datetime) -> str:
    return dateformat.format(at.astimezone(UTC), "D j M, H:i T")
