"""The list's own course: a full one is called, the silent are dropped, and the game starts."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from games.core import hooks, timers
from games.core.locked_game import LockedGame
from games.models import Signup
from games.play.seats.open_seats import seats_in_turbos
from games.play.start import dealing
from games.turbo import lists
from games.turbo.models import Turbos
from rules_engine.text.words import duration

CALL_TIMER = "turbo-call"
# Its subject is a user's id.
LAPSE_TIMER = "turbo-lapse"
TIME_TO_CONFIRM = timedelta(minutes=3)


def connect() -> None:
    hooks.moved.connect(keep_up)
    timers.register(CALL_TIMER, _end_call)
    timers.register(LAPSE_TIMER, _lapse)


def keep_up(locked: LockedGame, **_: Any) -> None:
    """After any change to the list, whoever made it: a ban too takes a name off."""
    game = locked.game
    if not (game.turbo and game.in_signup):
        return
    line = _still_in_line(locked)
    first, waiting = line[: game.seats], line[game.seats :]
    is_full = len(first) == game.seats
    is_called = game.timers.filter(kind=CALL_TIMER).exists()
    moved_up = [signup for signup in first if signup.backup]
    _set(moved_up, backup=False)
    _set([signup for signup in waiting if not signup.backup], backup=True, confirmed=False)
    if not is_full:
        _set([signup for signup in first if signup.confirmed], confirmed=False)
        timers.cancel(locked, CALL_TIMER)
    elif all(signup.confirmed for signup in first):
        _start(locked, first, waiting)
    elif moved_up or not is_called:
        _call(locked, moved_up if is_called else [s for s in first if not s.confirmed])


def drop(locked: LockedGame, user_ids: Sequence[int], why: str = "") -> None:
    locked.game.signups.filter(user__in=user_ids).delete()
    for user_id in user_ids:
        timers.cancel(locked, LAPSE_TIMER, user_id)
    if why:
        _tell(locked, user_ids, why)
    locked.changed()


def _still_in_line(locked: LockedGame) -> list[Signup]:
    line = list(locked.game.signups.select_related("user"))
    seated = set(seats_in_turbos().values_list("user", flat=True))
    gone = [s.user_id for s in line if s.user_id in seated or s.user.is_suspended]
    if gone:
        drop(locked, gone)
    return [signup for signup in line if signup.user_id not in gone]


def _set(signups: Sequence[Signup], **fields: bool) -> None:
    Signup.objects.filter(pk__in=[signup.pk for signup in signups]).update(**fields)


def _call(locked: LockedGame, called: Sequence[Signup]) -> None:
    """Whoever moves up gets the whole time, and so the others get more."""
    timers.start(locked, CALL_TIMER, TIME_TO_CONFIRM)
    within = duration(TIME_TO_CONFIRM / timedelta(hours=1))
    text = f"The turbo is full. Confirm within {within} to keep your seat."
    _tell(locked, [signup.user_id for signup in called], text)
    locked.changed()


def _end_call(locked: LockedGame, subject: str) -> None:
    silent = locked.game.signups.filter(backup=False, confirmed=False)
    why = "You did not confirm in time, so you are off the turbo list."
    drop(locked, list(silent.values_list("user", flat=True)), why)
    keep_up(locked)


def _lapse(locked: LockedGame, subject: str) -> None:
    signup = locked.game.signups.filter(user=int(subject)).first()
    if signup is None:
        return
    call = locked.game.timers.filter(kind=CALL_TIMER).first()
    if call and not signup.backup:
        # The list filled in time, so they see this call out.
        timers.start(locked, LAPSE_TIMER, call.due_at + timedelta(seconds=1), subject)
        return
    drop(locked, [signup.user_id], "Your time on the turbo list is up. Join again if you like.")
    keep_up(locked)


def _start(locked: LockedGame, players: Sequence[Signup], waiting: Sequence[Signup]) -> None:
    game = locked.game
    locked.user = None  # It is no act of whoever confirmed last.
    until = dict(game.timers.filter(kind=LAPSE_TIMER).values_list("subject", "due_at"))
    game.timers.all().delete()
    game.signups.filter(backup=True).delete()
    dealing.seat_players(locked, players, (), "")
    game.status, game.started_at = game.Status.RUNNING, locked.now
    dealing.deal(locked)
    if not (waiting and Turbos.chosen().offered):
        return
    # Nobody else can see the new list before this commits, which is as good as its lock.
    following = LockedGame(lists.current_or_new())
    for signup in waiting:
        # Not their luck, which the server knew before it chose this game's secret.
        following.game.signups.create(user=signup.user, created_at=signup.created_at)
        lapses = until.get(str(signup.user_id), locked.now)
        timers.start(following, LAPSE_TIMER, lapses, signup.user_id)
    text = f"{game} has begun without you, and you are on the list for the next."
    _tell(following, [signup.user_id for signup in waiting], text)
    keep_up(following)
    following.send_pushes()


def _tell(locked: LockedGame, user_ids: Sequence[int], text: str) -> None:
    hooks.news.send(None, locked=locked, users=user_ids, kind="start", text=text)
