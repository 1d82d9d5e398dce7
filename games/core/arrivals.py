"""Moves that have reached the server and are not yet stored. A deadline waits for those before it.

The server notes each one as soon as it has the whole request, so what a move says is fixed by the
time that it is judged at.
"""

import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.core import shared_numbers
from games.models import Offer
from games.table import Table, users_of

# The longest that a move is waited for. A database that stalls for 20 seconds is an outage instead.
PATIENCE = timedelta(seconds=30)
# How long the news of a move is given to reach the other processes.
NEWS_DELAY = timedelta(milliseconds=250)
LOOK_SECONDS = 0.05
# A move that has taken longer than this is no quick one, and is not given way to.
QUICK = timedelta(milliseconds=250)

# On the noticeboard, a move is its millisecond followed by a hash of its game and its sender.
_SENDER_BITS = 20
_SENDERS = 1 << _SENDER_BITS
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)

_arrived_at: ContextVar[datetime | None] = ContextVar("arrived_at", default=None)


@contextmanager
def waiting(slug: str, user_id: int | None, since: datetime) -> Iterator[None]:
    """Holds that game's later deadlines. With no user, the sender is not yet known."""
    with shared_numbers.pinned(_ticks(since) << _SENDER_BITS | _sender(slug, user_id)):
        yield


@contextmanager
def judged_at(moment: datetime | None) -> Iterator[None]:
    """For every write that this request makes. With no time, each is judged as it gets the lock."""
    # As the noticeboard has it, or a move could be waiting for itself.
    token = _arrived_at.set(_EPOCH + _ticks(moment) * _MILLISECOND if moment else None)
    try:
        yield
    finally:
        _arrived_at.reset(token)


def of_this_request() -> datetime | None:
    return _arrived_at.get()


def give_way() -> None:
    """For a write that is nobody's move, like a bot's: it would slow those under way."""
    lowest = _ticks(timezone.now() - QUICK) << _SENDER_BITS
    shared_numbers.outwait_own(lowest, QUICK.total_seconds())


def news_delay() -> timedelta:
    """Without Redis there is one process, which needs no telling."""
    return NEWS_DELAY if settings.REDIS_URL else timedelta()


def all_in_until(table: Table) -> datetime:
    """Every move that reached this game before the time returned has been dealt with."""
    now = timezone.now()
    until = now - news_delay()
    moves = [divmod(number, _SENDERS) for number in shared_numbers.read()]
    recent = range(_ticks(now - PATIENCE), _ticks(until) + 1)
    if not (moves := [(ticks, sender) for ticks, sender in moves if ticks in recent]):
        return until
    senders = {_sender(table.game.slug, user_id) for user_id in _worth_waiting_for(table)}
    times = [_EPOCH + ticks * _MILLISECOND for ticks, sender in moves if sender in senders]
    return min([until, *times])


def wait_for_those_before(table: Table, deadline: datetime) -> None:
    """Never while holding the game's lock, which they need."""
    give_up = time.monotonic() + PATIENCE.total_seconds()
    while all_in_until(table) < deadline <= timezone.now() and time.monotonic() < give_up:
        if getattr(connection, "pool", None):
            connection.close()  # They may be waiting for this very connection.
        time.sleep(LOOK_SECONDS)


def _worth_waiting_for(table: Table) -> set[int | None]:
    """A stranger has no move to make, so nothing that they send holds a game up."""
    offered = Offer.objects.filter(player__game=table.game).values_list("user", flat=True)
    return {None, *users_of(table.players), *(h.user_id for h in table.hosts), *offered}


def _sender(slug: str, user_id: int | None) -> int:
    return zlib.crc32(f"{slug} {user_id}".encode()) % _SENDERS


def _ticks(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND
