"""What a player, or staff, can do to the list. `calling.keep_up` follows each of these moves."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from games.core import timers
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.models import Game
from games.play.seats.open_seats import seats_in_turbos
from games.play.seats.spoilers import count_spectators
from games.play.seats.suspensions import require_not_suspended
from games.turbo import calling, lists, rules
from games.turbo.models import Turbos
from mafiasite.accounts.models import User

LONGEST_WAIT = 90


def join(user: User, minutes: int) -> Game:
    """Joining again keeps one's place in line, and sets the time afresh."""
    if not 1 <= minutes <= LONGEST_WAIT:
        raise RefusedError(f"Choose how long you can wait: up to {LONGEST_WAIT} minutes.")
    while True:
        lists.current_or_new()
        with _the_list(user) as locked:
            if locked:
                _admit(locked, user, timedelta(minutes=minutes))
                return locked.game


def _admit(locked: LockedGame, user: User, wait: timedelta) -> None:
    game = locked.game
    if not Turbos.chosen().offered:
        raise RefusedError(lists.SWITCHED_OFF)
    require_not_suspended(locked, user)
    if seat := seats_in_turbos().filter(user=user).first():
        raise RefusedError(f"You are playing in {seat.game}. Join again once you are out of it.")
    game.signups.get_or_create(user=user, defaults={"backup": True, "created_at": locked.now})
    if game.spectators.filter(user=user).delete()[0]:
        count_spectators(locked)
    timers.start(locked, calling.LAPSE_TIMER, wait, user.pk)
    locked.changed()


def confirm(user: User, luck: str = "") -> Game:
    """Returns the game to go to. A second tap leads there too, even if the first began it."""
    with _the_list(user) as locked:
        if locked and (signup := locked.game.signups.filter(user=user).first()):
            if signup.backup or not locked.game.timers.filter(kind=calling.CALL_TIMER).exists():
                raise RefusedError("There is nothing to confirm just now. You are still in line.")
            signup.confirmed, signup.luck = True, luck or signup.luck
            signup.save(update_fields=["confirmed", "luck"])
            locked.changed()
            return locked.game
    if seat := seats_in_turbos().filter(user=user).first():
        return seat.game
    raise RefusedError("Too late: you are no longer on the turbo list. You can join it again.")


def leave(user: User) -> None:
    with _the_list(user) as locked:
        if locked:
            calling.drop(locked, [user.pk])
    if seat := seats_in_turbos().filter(user=user).first():
        raise RefusedError(f"Too late: {seat.game} has begun, and you have a seat in it.")


def follow_staff(staff: User) -> None:
    """Brings the list into line with what they have just chosen."""
    with _the_list(staff) as locked:
        if locked is None:
            return
        game, turbos, before = locked.game, Turbos.chosen(), locked.game.setup
        if not turbos.offered:
            everyone = list(game.signups.values_list("user", flat=True))
            calling.drop(locked, everyone, "Staff have switched turbos off, and cleared the list.")
        rules.set_up(game, turbos)
        game.save()
        if game.setup != before:
            # Nobody is dealt into another game than the one that they confirmed.
            game.signups.update(confirmed=False)
            timers.cancel(locked, calling.CALL_TIMER)
        locked.changed()


@contextmanager
def _the_list(user: User) -> Iterator[LockedGame | None]:
    while game := lists.current():
        with writing(Move(game.pk, user)) as locked:
            if locked.game.in_signup:  # Or it began while this waited for the lock.
                yield locked
                return
    yield None
